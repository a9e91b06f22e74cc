//! Notices when files change, by looking at them now and then. That works on every file system,
//! and with editors that save by renaming.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Instant;

const MAX_DEPTH: usize = 20;
/// A look is followed by a rest this many times as long, so that it takes 1% of a processor.
const REST_PER_LOOK: u32 = 100;
const SOURCE_EXTENSIONS: [&str; 9] = ["rs", "toml", "c", "cc", "cpp", "h", "hpp", "py", "sh"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watched {
    /// A file, or a folder with all that it holds.
    All(PathBuf),
    /// The source files and manifests under a folder.
    Sources(PathBuf),
}

/// When a file was last changed or moved, in seconds and nanoseconds; its identity; and its size.
type State = ((i64, i64), u64, u64);

pub struct Poller {
    places: Vec<Watched>,
    files: BTreeMap<PathBuf, State>,
    next_look: Instant,
}

impl Poller {
    pub fn new(mut places: Vec<Watched>) -> Self {
        places.sort();
        places.dedup();
        Self {
            files: look(&places),
            places,
            next_look: Instant::now(),
        }
    }

    /// The files that are there, the latest change first.
    pub fn newest_first(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = self.files.keys().cloned().collect();
        files.sort_by_key(|file| std::cmp::Reverse(self.files[file]));
        files
    }

    /// The files that have come, gone or changed since the last look, the latest first.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        let start = Instant::now();
        if start < self.next_look {
            return Vec::new();
        }
        let old = std::mem::replace(&mut self.files, look(&self.places));
        self.next_look = start + start.elapsed() * REST_PER_LOOK;
        if old == self.files {
            return Vec::new();
        }
        let mut changed = self.newest_first();
        changed.retain(|file| old.get(file) != self.files.get(file));
        changed.extend(
            old.into_keys()
                .filter(|file| !self.files.contains_key(file)),
        );
        changed
    }
}

fn look(places: &[Watched]) -> BTreeMap<PathBuf, State> {
    let mut files = BTreeMap::new();
    for place in places {
        match place {
            Watched::All(path) => add(path, false, 0, &mut files),
            Watched::Sources(path) => add(path, true, 0, &mut files),
        }
    }
    files
}

fn add(path: &Path, sources_only: bool, depth: usize, files: &mut BTreeMap<PathBuf, State>) {
    let Ok(file) = path.metadata() else { return };
    if !file.is_dir() {
        let is_source = SOURCE_EXTENSIONS
            .iter()
            .any(|known| path.extension().is_some_and(|found| found == *known));
        if is_source || !sources_only {
            files.insert(
                path.to_owned(),
                ((file.ctime(), file.ctime_nsec()), file.ino(), file.len()),
            );
        }
        return;
    }
    for entry in fs::read_dir(path)
        .into_iter()
        .flatten()
        .flatten()
        .take_while(|_| depth < MAX_DEPTH)
    {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_editors = name.starts_with(['.', '#']) || name.ends_with('~');
        let is_skipped = sources_only && matches!(&*name, "target" | "testdata");
        if !is_editors && !is_skipped {
            add(&entry.path(), sources_only, depth + 1, files);
        }
    }
}
