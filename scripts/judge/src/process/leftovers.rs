//! Clears up after runs that were killed.

use super::sys;
use crate::base::files::Scratch;
use std::fs;
use std::path::Path;

/// Where in a workspace the tool makes scratch folders.
const PLACES: [&str; 4] = ["", "target/judge", "target/judge/stamps", "target/submit"];

/// Removes the scratch folders whose process is gone.
pub fn sweep(workspace_root: &Path) {
    let places = PLACES.iter().map(|place| workspace_root.join(place));
    let folders = places.chain([std::env::temp_dir()]).flat_map(fs::read_dir);
    for entry in folders.flatten().flatten() {
        if Scratch::owner(&entry.file_name().to_string_lossy()).is_some_and(sys::is_gone) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
