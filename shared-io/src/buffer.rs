//! A fixed window over the input that knows its line number.

use crate::{Error, Result};
use std::io::{ErrorKind, Read};

/// Bytes kept before the input, so that the scanner can load backwards from a token's end.
pub const MARGIN: usize = 32;
/// The most input that the window holds.
pub const CAPACITY: usize = 1 << 16;

pub type Bytes = [u8; MARGIN + CAPACITY];

pub struct Buffer<'a> {
    source: Box<dyn Read + 'a>,
    pub bytes: Box<Bytes>,
    /// `bytes[next..end]` has arrived and is unread.
    pub next: usize,
    pub end: usize,
    /// Once set, the source is not asked again: a terminal would wait for a second Ctrl-D.
    pub ended: bool,
    /// How many bytes, and line ends among them, have left the window.
    pub dropped: u64,
    dropped_lines: u64,
}

impl<'a> Buffer<'a> {
    /// Starts on a made-up line end, so that the first line begins like every other.
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let mut bytes: Box<Bytes> = vec![0; MARGIN + CAPACITY].try_into().unwrap();
        bytes[MARGIN] = b'\n';
        Self {
            source,
            bytes,
            next: MARGIN,
            end: MARGIN + 1,
            ended: false,
            dropped: 0,
            dropped_lines: 0,
        }
    }

    /// The unread byte at `ahead`, which is less than `CAPACITY`. Waits for no later byte.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.next + ahead >= self.end {
            if self.ended {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.bytes[self.next + ahead]))
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let used = self.next - MARGIN;
        self.dropped_lines = self.line_number();
        self.dropped += used as u64;
        // The byte before `next` moves too: it may be the CR of a CRLF.
        self.bytes.copy_within(self.next - 1..self.end, MARGIN - 1);
        self.next -= used;
        self.end -= used;
        match self.source.read(&mut self.bytes[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.end += count,
            Err(e) if e.kind() == ErrorKind::Interrupted => {}
            Err(e) => return Err(Error::new(format_args!("cannot read the input: {e}"))),
        }
        Ok(())
    }

    /// Counts LF, CRLF and CR. Runs once for each refill or error, never for a token.
    pub fn line_number(&self) -> u64 {
        let mut lines = self.dropped_lines;
        let before = self.bytes[MARGIN - 1..].chunks(192);
        // A chunk's count fits a byte, which lets the compiler add 16 lanes at once.
        for (chunk, before) in self.bytes[MARGIN..self.next].chunks(192).zip(before) {
            let ends = |(&a, &b)| u8::from((b == b'\r') | (b == b'\n') & (a != b'\r'));
            lines += u64::from(before.iter().zip(chunk).map(ends).fold(0, u8::wrapping_add));
        }
        lines
    }
}
