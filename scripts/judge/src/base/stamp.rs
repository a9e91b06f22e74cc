//! Tells whether a file has changed. It goes by content, since `mv` and `cp -p` keep old times.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};

pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

pub struct Stamp {
    pub path: PathBuf,
    digest: String,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self::with_content(path, &std::fs::read(path).unwrap_or_default())
    }

    pub fn with_content(path: &Path, content: &[u8]) -> Self {
        Self {
            path: path.to_owned(),
            digest: digest(content),
        }
    }

    pub fn to_line(&self) -> String {
        format!("{} {}\n", self.digest, self.path.display())
    }

    pub fn still_holds(line: &str) -> bool {
        line.split_once(' ')
            .is_some_and(|(digest, path)| Self::of(Path::new(path)).digest == digest)
    }
}
