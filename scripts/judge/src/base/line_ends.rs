//! Reads a text file as if no editor had touched it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const CTRL_Z: u8 = 0x1A;

/// Drops a byte-order mark and Ctrl-Z, and turns CRLF and CR into LF.
pub struct Normalised<R> {
    source: io::Chain<io::Cursor<Vec<u8>>, R>,
    after_cr: bool,
}

impl Normalised<File> {
    pub fn open(path: &Path) -> io::Result<Self> {
        Self::new(File::open(path)?)
    }
}

impl<R: Read> Normalised<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(3).read_to_end(&mut start)?;
        match start[..] {
            [0xEF, 0xBB, 0xBF] => start.clear(),
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    "it is UTF-16; save it as UTF-8",
                ));
            }
            _ => {}
        }
        let source = io::Cursor::new(start).chain(source);
        Ok(Self {
            source,
            after_cr: false,
        })
    }
}

impl<R: Read> Read for Normalised<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.source.read(buffer)?;
            let read = &buffer[..length];
            if length == 0 || !self.after_cr && !read.contains(&b'\r') && !read.contains(&CTRL_Z) {
                return Ok(length);
            }
            let mut kept = 0;
            for index in 0..length {
                let byte = buffer[index];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(byte != CTRL_Z && !(self.after_cr && byte == b'\n'));
                self.after_cr = byte == b'\r';
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
