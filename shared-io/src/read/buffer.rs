//! A window over the input that knows its line number.

use crate::error::{Error, Result};
use std::cell::OnceCell;
use std::io::{ErrorKind, Read};

/// Reads start small, since touching memory is much of what a short run costs.
const MIN_READ: usize = 1 << 13;
const MAX_READ: usize = 1 << 16;
/// Room before and after the window, so that loading many bytes at once needs no special case.
pub const MARGIN: usize = 32;
pub const PADDING: usize = 64;

pub struct Buffer<'a> {
    source: Box<dyn Read + 'a>,
    /// The margin, which ends in the last byte that has left the window; the window; the padding,
    /// which starts with a zero, at which every scan stops.
    pub bytes: Vec<u8>,
    text: OnceCell<String>,
    /// `bytes[start..next]` was taken last, and `bytes[next..end]` has arrived and is unread.
    pub start: usize,
    pub next: usize,
    pub end: usize,
    /// `at_end` has seen only separators from `next` up to here.
    pub blank_to: usize,
    /// Once set, the source is not asked again: a terminal would wait for a second Ctrl-D.
    pub has_ended: bool,
    /// How many line ends have left the window.
    past_lines: u64,
}

impl<'a> Buffer<'a> {
    /// Starts on a made-up line end, so that the first line begins like every other.
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let mut bytes = vec![0; MARGIN + 1 + PADDING];
        bytes[MARGIN] = b'\n';
        Self {
            source,
            bytes,
            text: OnceCell::new(),
            start: MARGIN,
            next: MARGIN,
            end: MARGIN + 1,
            blank_to: 0,
            has_ended: false,
            past_lines: 0,
        }
    }

    /// The unread byte at `ahead`. It waits for no later byte.
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.next + ahead >= self.end {
            if self.has_ended {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.bytes[self.next + ahead]))
    }

    /// The start of `bytes`, or nothing if that is no UTF-8. One check is much faster than one for each token.
    #[inline(always)]
    pub fn text(&self) -> &str {
        let copy = || self.bytes[..self.end.min(2 * MAX_READ)].to_vec();
        self.text
            .get_or_init(|| String::from_utf8(copy()).unwrap_or_default())
    }

    pub fn error(&self, message: &str) -> Error {
        self.error_at(self.next, message)
    }

    /// An error on the line of the byte before `place`.
    pub fn error_at(&self, place: usize, message: &str) -> Error {
        // A last CR has no byte after it yet to be counted at.
        let ends_in_cr = self.bytes[place - 1] == b'\r';
        let line = self.line_ends_before(place) + u64::from(ends_in_cr);
        Error(format!("line {}: {message}", line.max(1)))
    }

    /// Counts LF, CRLF and CR, each CR at the byte that follows it.
    #[inline(never)]
    fn line_ends_before(&self, place: usize) -> u64 {
        // A chunk's count fits a byte, so the compiler can add 16 lanes at once.
        const CHUNK: usize = 224;
        let mut lines = self.past_lines;
        for start in (MARGIN..place).step_by(CHUNK) {
            let chunk = &self.bytes[start - 1..place.min(start + CHUNK)];
            let mut count = 0;
            for index in 1..chunk.len() {
                count += u8::from((chunk[index - 1] == b'\r') | (chunk[index] == b'\n'));
            }
            lines += u64::from(count);
        }
        lines
    }

    /// Drops what has been read, and reads once. The window outgrows a read only for a long token.
    #[cold]
    fn refill(&mut self) -> Result<()> {
        let room = (2 * self.end).clamp(MIN_READ, MAX_READ);
        self.past_lines = self.line_ends_before(self.next);
        self.bytes.copy_within(self.next - MARGIN..self.end, 0);
        self.end -= self.next - MARGIN;
        self.next = MARGIN;
        self.blank_to = 0;
        self.text.take();
        if self.bytes.len() < self.end + room + PADDING {
            self.bytes.resize(self.end + room + PADDING, 0);
        }
        let read = self.source.read(&mut self.bytes[self.end..][..room]);
        self.has_ended = matches!(read, Ok(0));
        self.end += room.min(*read.as_ref().unwrap_or(&0));
        self.bytes[self.end] = 0;
        match read {
            Err(cause) if cause.kind() != ErrorKind::Interrupted => {
                Err(Error(format!("cannot read the input: {cause}")))
            }
            _ => Ok(()),
        }
    }
}
