//! Tells whether what cargo has built came from the sources as they are now.
//!
//! Cargo goes by modification times, which `mv` and `cp -p` keep. So each of its artifacts gets a
//! record of its sources' paths and content, and is trusted only while that record holds.

use crate::base::stamps::{changed_at, Stamps};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct Artifact<'a> {
    pub file: &'a Path,
    pub workspace_root: &'a Path,
}

impl Artifact<'_> {
    pub fn is_current(&self) -> bool {
        let written_at = |file: &Path| file.metadata().and_then(|file| file.modified()).ok();
        // A record that is older than the artifact is of an earlier build.
        written_at(&self.record()) >= written_at(self.file)
            && self
                .sources()
                .is_some_and(|now| Stamps::load(&self.record()) == Some(now))
    }

    /// Records nothing if a source has changed since the build started.
    pub fn vouch_for(&self, build_start: SystemTime) {
        let is_settled = |source: &PathBuf| {
            source
                .metadata()
                .is_ok_and(|file| changed_at(&file) < build_start)
        };
        if let Some(sources) = self.sources().filter(|all| all.files().all(is_settled)) {
            // Without a record, the only loss is a later compilation.
            let _ = fs::write(self.record(), sources.to_text());
        }
    }

    fn record(&self) -> PathBuf {
        self.file.with_extension("sources")
    }

    /// Gives the files in the rule `ARTIFACT: SOURCE...` that is written beside each artifact.
    fn sources(&self) -> Option<Stamps> {
        let mut name = self.file.file_stem()?.to_str()?;
        if self.file.extension().is_some() {
            name = name.strip_prefix("lib")?;
        }
        let rules = fs::read_to_string(self.file.with_file_name(format!("{name}.d"))).ok()?;
        let (_, list) = rules.lines().next()?.split_once(": ")?;
        let mut sources = Stamps::default();
        for path in list.replace("\\ ", "\0").split(' ') {
            sources.add(&self.workspace_root.join(path.replace('\0', " ")));
        }
        Some(sources)
    }
}
