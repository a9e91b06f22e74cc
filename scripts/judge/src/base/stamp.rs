//! Tells whether a file has changed since it was read.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

pub struct Stamp {
    pub path: PathBuf,
    state: String,
}

impl Stamp {
    /// Take it before reading, so that an edit in between counts as a change.
    pub fn of(path: &Path) -> Self {
        let state = path
            .metadata()
            .map(|file| format!("{}:{}.{}", file.len(), file.ctime(), file.ctime_nsec()));
        Self {
            path: path.to_owned(),
            state: state.unwrap_or_default(),
        }
    }

    pub fn to_line(&self) -> String {
        format!("{} {}", self.state, self.path.display())
    }

    pub fn still_holds(line: &str) -> bool {
        line.split_once(' ')
            .is_some_and(|(state, path)| Self::of(Path::new(path)).state == state)
    }
}
