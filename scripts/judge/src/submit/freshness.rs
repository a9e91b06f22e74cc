//! Tells whether what cargo has built came from the sources as they are now.
//!
//! Cargo goes by modification times, which `mv` and `cp -p` keep. So each of its artifacts gets a
//! record of its sources' paths and content, and is trusted only while that record holds.

use crate::base::stamp::Stamp;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub struct Artifact<'a> {
    pub file: &'a Path,
    pub workspace_root: &'a Path,
}

impl Artifact<'_> {
    pub fn is_current(&self) -> bool {
        let now = self.sources().and_then(|sources| self.describe(&sources));
        now.is_some() && now == fs::read_to_string(self.record()).ok()
    }

    /// Records nothing if a source has changed since the build started.
    pub fn vouch_for(&self, build_start: SystemTime) {
        let Some(sources) = self.sources() else {
            return;
        };
        let description = self.describe(&sources);
        let changed_at = |file: fs::Metadata| {
            SystemTime::UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
        };
        let is_settled = |source: &PathBuf| {
            source
                .metadata()
                .is_ok_and(|file| changed_at(file) < build_start)
        };
        if let Some(description) = description.filter(|_| sources.iter().all(is_settled)) {
            // Without a record, the only loss is a later compilation.
            let _ = fs::write(self.record(), description);
        }
    }

    fn record(&self) -> PathBuf {
        self.file.with_extension("sources")
    }

    fn describe(&self, sources: &[PathBuf]) -> Option<String> {
        let built_at = self.file.metadata().ok()?.modified().ok()?;
        Some(
            sources
                .iter()
                .fold(format!("{built_at:?}\n"), |text, source| {
                    text + &Stamp::of(source).to_line()
                }),
        )
    }

    /// The files in the rule `ARTIFACT: SOURCE...` that is written beside each artifact.
    fn sources(&self) -> Option<Vec<PathBuf>> {
        let mut name = self.file.file_stem()?.to_str()?;
        if self.file.extension().is_some() {
            name = name.strip_prefix("lib")?;
        }
        let rules = fs::read_to_string(self.file.with_file_name(format!("{name}.d"))).ok()?;
        let list = rules
            .lines()
            .next()?
            .split_once(": ")?
            .1
            .replace("\\ ", "\0");
        Some(
            list.split(' ')
                .map(|path| self.workspace_root.join(path.replace('\0', " ")))
                .collect(),
        )
    }
}
