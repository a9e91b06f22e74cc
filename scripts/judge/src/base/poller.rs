//! Notices when files change, by looking at them now and then. That works on every file system,
//! and with editors that save by renaming.

use super::stamps::{changed_at, Stamps};
use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const MAX_DEPTH: usize = 20;
/// A look is followed by a rest this many times as long, so that it takes 1% of a processor.
const REST_PER_LOOK: u32 = 100;
/// Among thousands of files the rest is cut to this, since a save has to be answered soon.
const MAX_REST: Duration = Duration::from_millis(500);
const SOURCE_EXTENSIONS: [&str; 9] = ["rs", "toml", "c", "cc", "cpp", "h", "hpp", "py", "sh"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watched {
    /// A file, or a folder with all that it holds.
    All(PathBuf),
    /// The source files and manifests under a folder.
    Sources(PathBuf),
}

impl Watched {
    pub fn path(&self) -> &Path {
        let (Self::All(path) | Self::Sources(path)) = self;
        path
    }
}

pub struct Poller {
    places: Vec<Watched>,
    stamps: Stamps,
    next_look: Instant,
}

impl Poller {
    /// Also gives the files that are there now, the latest first.
    pub fn new(mut places: Vec<Watched>) -> (Self, Vec<PathBuf>) {
        places.sort();
        places.dedup();
        let mut poller = Self {
            places,
            stamps: Stamps::default(),
            next_look: Instant::now(),
        };
        let files = poller.changes();
        (poller, files)
    }

    /// Gives the files that have come, gone or changed since the last look, the latest first.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        let start = Instant::now();
        if start < self.next_look {
            return Vec::new();
        }
        let old = std::mem::take(&mut self.stamps);
        for place in &self.places {
            let sources_only = matches!(place, Watched::Sources(_));
            add(place.path(), sources_only, 0, &mut self.stamps);
        }
        self.next_look = Instant::now() + MAX_REST.min(start.elapsed() * REST_PER_LOOK);
        if old == self.stamps {
            return Vec::new();
        }
        let (new, gone) = (self.stamps.since(&old), old.since(&self.stamps));
        let mut changed = Vec::from_iter(new.chain(gone).cloned());
        changed.sort_by_cached_key(|file| Reverse(file.metadata().ok().as_ref().map(changed_at)));
        changed
    }
}

fn add(path: &Path, sources_only: bool, depth: usize, stamps: &mut Stamps) {
    let Ok(file) = path.metadata() else { return };
    if !file.is_dir() {
        let extension = path.extension().unwrap_or_default();
        if !sources_only || SOURCE_EXTENSIONS.iter().any(|known| extension == *known) {
            stamps.add_at_a_glance(path.to_owned(), &file);
        }
        return;
    }
    let entries = fs::read_dir(path).into_iter().flatten().flatten();
    for entry in entries.take_while(|_| depth < MAX_DEPTH) {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_editors = name.starts_with(['.', '#']) || name.ends_with('~');
        let is_skipped = sources_only && matches!(&*name, "target" | "testdata");
        if !is_editors && !is_skipped {
            add(&entry.path(), sources_only, depth + 1, stamps);
        }
    }
}
