//! `target/submit`, which holds current bundles only.
//!
//! Each bundle has a stamp that lists its sources with their digests. A run that checks
//! one problem also removes the other problems' bundles whose sources have changed.

use crate::base::error::Result;
use crate::base::files::{create_folder, replace};
use crate::base::stamp::Stamp;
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

    pub fn path(&self, problem: &str) -> PathBuf {
        self.bundles.join(format!("{problem}.rs"))
    }

    pub fn publish(&self, problem: &str, bundle: &Bundle) -> Result<()> {
        let stamp: String = bundle.inputs.iter().map(|input| input.to_line()).collect();
        for (folder, content) in [(&self.stamps, &stamp), (&self.bundles, &bundle.text)] {
            let file = folder.join(format!("{problem}.rs"));
            if !fs::read(&file).is_ok_and(|old| old == content.as_bytes()) {
                create_folder(folder)?;
                replace(&file, content.as_bytes())?;
            }
        }
        Ok(())
    }

    pub fn withdraw(&self, problem: &str) {
        let _ = fs::remove_file(self.path(problem));
    }

    pub fn remove_stale(&self) {
        let mut verdicts = std::collections::HashMap::new();
        for entry in fs::read_dir(&self.bundles).into_iter().flatten().flatten() {
            let stamp = fs::read_to_string(self.stamps.join(entry.file_name()));
            let mut is_current = |line: &str| {
                *verdicts
                    .entry(line.to_owned())
                    .or_insert_with(|| Stamp::still_holds(line))
            };
            let is_bundle = entry
                .path()
                .extension()
                .is_some_and(|extension| extension == "rs");
            if is_bundle && !stamp.is_ok_and(|stamp| stamp.lines().all(&mut is_current)) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}
