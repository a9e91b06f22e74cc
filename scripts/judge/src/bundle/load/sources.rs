//! Reads the files of a bundle, within a limit, and remembers which they were.

use crate::base::error::Result;
use crate::base::stamps::Stamps;
use crate::base::text::shown;
use crate::bundle::syntax::tree::Token;
use std::io::Read;
use std::path::Path;

/// The most source, counted each time that a file is inlined, that goes into one bundle.
const MAX_SOURCE: usize = 32 << 20;
/// What a file counts for at least, so that modules that multiply meet the limit quickly.
const MIN_FILE_COST: usize = 1 << 10;

#[derive(Default)]
pub struct Sources {
    pub inputs: Stamps,
    bytes_read: usize,
}

impl Sources {
    pub fn read_bytes(&mut self, path: &Path, cause: &Token) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let room = MAX_SOURCE.saturating_sub(self.bytes_read) as u64;
        std::fs::File::open(path)
            .and_then(|file| {
                bytes.reserve(file.metadata()?.len().min(room) as usize + 1);
                file.take(room + 1).read_to_end(&mut bytes)
            })
            .map_err(|error| cause.fault(format!("cannot read {}: {error}", shown(path))))?;
        self.bytes_read += bytes.len().max(MIN_FILE_COST);
        if self.bytes_read > MAX_SOURCE {
            let (path, limit) = (shown(path), MAX_SOURCE >> 20);
            return Err(cause.fault(format!(
                "{path} takes the sources past the limit of {limit} MiB"
            )));
        }
        self.inputs.add_as_read(path, &bytes);
        Ok(bytes)
    }

    pub fn read_text(&mut self, path: &Path, cause: &Token) -> Result<String> {
        String::from_utf8(self.read_bytes(path, cause)?).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
            cause.fault(format!(
                "{}:{line}: this is not UTF-8; save the file as UTF-8",
                shown(path)
            ))
        })
    }
}
