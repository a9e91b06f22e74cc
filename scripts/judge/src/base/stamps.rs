//! Stamps of files, which tell later whether those files have changed.

use std::collections::hash_map::DefaultHasher;
use std::collections::BTreeMap;
use std::fs;
use std::hash::{Hash, Hasher};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Unlike [`digest`], this is not generic, so it is optimised wherever it is called from.
pub fn digest_of_bytes(bytes: &[u8]) -> u64 {
    digest(bytes)
}

/// Says when a file was last written or moved. Unlike its modification time, nothing sets this back.
pub fn changed_at(file: &fs::Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(file.ctime() as u64, file.ctime_nsec() as u32)
}

/// Files, each with a digest of its content, since `mv` and `cp -p` keep old times.
#[derive(Default, Hash, PartialEq)]
pub struct Stamps(BTreeMap<PathBuf, u64>);

impl Stamps {
    /// Gives the file's digest, from when it was first added.
    pub fn add(&mut self, file: &Path) -> u64 {
        let stamp = self.0.entry(file.to_owned());
        *stamp.or_insert_with(|| digest(fs::read(file).unwrap_or_default()))
    }

    /// Stamps a file by the `content` that was read from it, and not by what it holds by now.
    pub fn add_as_read(&mut self, file: &Path, content: &[u8]) {
        self.0.entry(file.to_owned()).or_insert(digest(content));
    }

    /// Stamps a file without reading it, where files are too many. Such a stamp changes at every
    /// save.
    pub fn add_at_a_glance(&mut self, file: PathBuf, seen: &fs::Metadata) {
        self.0
            .insert(file, digest((changed_at(seen), seen.ino(), seen.len())));
    }

    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.keys()
    }

    /// Says whether the files are as they were. `now` is a cache of digests, so that a file is read
    /// only once.
    pub fn hold(&self, now: &mut Self) -> bool {
        self.0.iter().all(|(file, &stamp)| now.add(file) == stamp)
    }

    /// Gives the files that are new or have changed since `old`.
    pub fn since<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = &'a PathBuf> {
        self.files()
            .filter(|&file| self.0.get(file) != old.0.get(file))
    }

    pub fn to_text(&self) -> String {
        let line = |(file, stamp): (&PathBuf, _)| format!("{stamp:016x} {}\n", file.display());
        self.0.iter().map(line).collect()
    }

    /// Reads a file of [`Self::to_text`].
    pub fn load(record: &Path) -> Option<Self> {
        let entry = |line: &str| {
            let (stamp, file) = line.split_once(' ')?;
            Some((file.into(), u64::from_str_radix(stamp, 16).ok()?))
        };
        let text = fs::read_to_string(record).ok()?;
        text.lines().map(entry).collect::<Option<_>>().map(Self)
    }
}
