//! Runs for a problem that has files in place of stdin or stdout.

use crate::base::error::{Context, Result};
use crate::base::files::Scratch;
use crate::problem::settings::NamedFiles;
use std::fs;
use std::path::{Path, PathBuf};

/// The folder of one such run. No earlier run's output lies in it.
pub struct RunFolder {
    pub path: Scratch,
    output: Option<PathBuf>,
}

impl RunFolder {
    /// `None` for a problem that has no named file.
    pub fn new(files: &NamedFiles, input: &Path, parent: &Path) -> Result<Option<Self>> {
        if !files.has_any() {
            return Ok(None);
        }
        let path = Scratch::inside(parent)?;
        if let Some(name) = &files.input {
            fs::copy(input, path.join(name)).cannot("copy", input)?;
        }
        let output = files.output.as_ref().map(|name| path.join(name));
        Ok(Some(Self { path, output }))
    }

    /// Moves the output file to `place`. Gives false if the run should have written one, and did not.
    pub fn take_output(&self, place: &Path) -> bool {
        let take = |file: &PathBuf| file.is_file() && fs::rename(file, place).is_ok();
        self.output.iter().all(take)
    }
}
