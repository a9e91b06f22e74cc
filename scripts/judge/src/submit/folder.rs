//! Keeps `target/submit`, in which every bundle is current.
//!
//! Each bundle's sources are stamped, so that any run can remove those that have gone stale.

use crate::base::error::{Error, Result};
use crate::base::files::{create_folder, replace};
use crate::base::stamps::Stamps;
use crate::base::text::shown;
use crate::bundle::steps::{is_bundle, Bundle};
use std::fs;
use std::path::{Path, PathBuf};

pub struct SubmitFolder {
    workspace_root: PathBuf,
    bundles: PathBuf,
    stamps: PathBuf,
}

impl SubmitFolder {
    pub fn of(workspace_root: &Path) -> Self {
        Self {
            workspace_root: workspace_root.to_owned(),
            bundles: workspace_root.join("target/submit"),
            stamps: workspace_root.join("target/judge/stamps"),
        }
    }

    /// Gives the bundle's file, or `None` if a source has changed since it was made.
    pub fn publish(&self, problem: &str, bundle: &Bundle) -> Result<Option<PathBuf>> {
        if !bundle.inputs.hold(&mut Stamps::default()) {
            return Ok(None);
        }
        let name = format!("{problem}.rs");
        let file = self.bundles.join(&name);
        if fs::read(&file).is_ok_and(|old| !old.is_empty() && !is_bundle(&old)) {
            let file = shown(file);
            return Err(Error::setup(format!(
                "{file} does not end as a bundle does; move it away, or delete it"
            )));
        }
        for (folder, content) in [
            (&self.stamps, &bundle.inputs.to_text()),
            (&self.bundles, &bundle.text),
        ] {
            let file = folder.join(&name);
            if !fs::read(&file).is_ok_and(|old| old == content.as_bytes()) {
                create_folder(folder)?;
                replace(&file, content.as_bytes())?;
            }
        }
        Ok(Some(file))
    }

    pub fn withdraw(&self, problem: &str) {
        let file = self.bundles.join(format!("{problem}.rs"));
        if fs::read(&file).is_ok_and(|content| is_bundle(&content)) {
            let _ = fs::remove_file(file);
        }
    }

    pub fn remove_stale(&self) {
        let mut now = Stamps::default();
        for entry in fs::read_dir(&self.bundles).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let problem = name.trim_end_matches(".rs");
            let is_stale = match Stamps::load(&self.stamps.join(&name)) {
                Some(stamps) => !stamps.hold(&mut now),
                // A file that is named for no problem is the user's, even if it is a bundle's copy.
                None => self.workspace_root.join(problem).is_dir(),
            };
            if is_stale {
                self.withdraw(problem);
            }
        }
    }
}
