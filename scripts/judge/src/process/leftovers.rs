//! Clears up after runs that were killed.

use super::sys;
use crate::base::files::Scratch;
use std::fs;
use std::path::Path;

/// Removes the scratch folders whose process is gone.
pub fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if Scratch::owner(&entry.file_name().to_string_lossy()).is_some_and(sys::is_gone) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
