//! `target/submit`, which holds current bundles only.
//!
//! Each bundle's sources are stamped, so that any run can remove those that have gone stale.

use crate::base::error::Result;
use crate::base::files::{create_folder, replace};
use crate::base::stamps::Stamps;
use crate::bundle::steps::Bundle;
use std::fs;
use std::path::{Path, PathBuf};

pub struct SubmitFolder {
    bundles: PathBuf,
    stamps: PathBuf,
}

impl SubmitFolder {
    pub fn of(workspace_root: &Path) -> Self {
        Self {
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
        Ok(Some(self.bundles.join(name)))
    }

    pub fn withdraw(&self, problem: &str) {
        let _ = fs::remove_file(self.bundles.join(format!("{problem}.rs")));
    }

    pub fn remove_stale(&self) {
        let mut now = Stamps::default();
        for entry in fs::read_dir(&self.bundles).into_iter().flatten().flatten() {
            let stamps = Stamps::load(&self.stamps.join(entry.file_name()));
            let is_bundle = entry.path().extension() == Some("rs".as_ref());
            if is_bundle && !stamps.is_some_and(|stamps| stamps.hold(&mut now)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
