//! A window over the input that knows its line number.

use crate::error::{Error, Result};
use std::io::{ErrorKind, Read};

/// The most input that the window holds.
const CAPACITY: usize = 1 << 16;
/// It starts this small, since touching memory is much of what a short run costs.
const FIRST_CAPACITY: usize = 1 << 13;
/// Room before the input, so that the scanner can load backwards from any byte of it.
pub const MARGIN: usize = 32;
/// Room after the input, so that the scanner can load a whole block from any byte of it.
pub const PADDING: usize = 64;
pub const CTRL_Z: u8 = 0x1A;

pub struct Buffer<'a> {
    source: Box<dyn Read + 'a>,
    /// The margin, which ends in the last byte that has left the window; the window; the padding.
    bytes: Vec<u8>,
    /// `bytes[next..end]` has arrived and is unread.
    next: usize,
    end: usize,
    /// Once set, the source is not asked again: a terminal would wait for a second Ctrl-D.
    has_ended: bool,
    /// `at_end` has seen only separators from `next` up to here.
    blank_to: usize,
    /// Where `at_end` last had to drop separators up to.
    skipped_to: usize,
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
            next: MARGIN,
            end: MARGIN + 1,
            has_ended: false,
            blank_to: 0,
            skipped_to: 0,
            past_lines: 0,
        }
    }

    /// All bytes, also those that are no input. `position` and `end` are places in them.
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline(always)]
    pub fn position(&self) -> usize {
        self.next
    }

    pub fn end(&self) -> usize {
        self.end
    }

    #[inline(always)]
    pub fn move_to(&mut self, position: usize) {
        self.next = position;
    }

    pub fn advance(&mut self, count: usize) {
        self.next += count;
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.next..self.end]
    }

    /// From now on, only what has arrived counts as input.
    pub fn stop_waiting(&mut self) {
        self.has_ended = true;
    }

    /// The unread byte at `ahead`, which is less than `CAPACITY`. Waits for no later byte.
    #[inline(never)]
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.next + ahead >= self.end {
            if self.has_ended {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.bytes[self.next + ahead]))
    }

    /// The length of the separator at `ahead`, or 0 if there is none.
    pub fn separator_at(&mut self, ahead: usize) -> Result<usize> {
        let rare = match self.peek(ahead)? {
            Some(b' ' | b'\t'..=b'\r') => return Ok(1),
            Some(CTRL_Z) => {
                return Ok(matches!(self.peek(ahead + 1)?, None | Some(b'\r' | b'\n')).into())
            }
            Some(0xC2) => NON_BREAKING_SPACE,
            Some(0xEF) => BYTE_ORDER_MARK,
            _ => return Ok(0),
        };
        for (offset, byte) in rare.bytes().enumerate() {
            if self.peek(ahead + offset)? != Some(byte) {
                return Ok(0);
            }
        }
        Ok(rare.len())
    }

    /// Whether only separators are left.
    pub fn at_end(&mut self) -> Result<bool> {
        loop {
            // The window is fixed, so a run of separators that fills it has to go.
            if self.blank_to + BYTE_ORDER_MARK.len() >= self.next + CAPACITY {
                (self.next, self.skipped_to) = (self.blank_to, self.blank_to);
            }
            // Going on from the last call keeps a loop over many blank lines linear.
            let ahead = self.blank_to.saturating_sub(self.next);
            match self.separator_at(ahead)? {
                0 => return Ok(self.peek(ahead)?.is_none()),
                length => self.blank_to = self.next + ahead + length,
            }
        }
    }

    /// Whether `at_end` has dropped the white space right before this place.
    pub fn has_lost_lines(&self) -> bool {
        self.skipped_to == self.next
    }

    /// The line of the byte before `place`, counted from 1.
    pub fn line_before(&self, place: usize) -> u64 {
        // A last CR has no byte after it yet to be counted at.
        let ends_in_cr = self.bytes[place - 1] == b'\r';
        (self.past_lines + count_line_ends(&self.bytes[MARGIN - 1..place]) + u64::from(ends_in_cr))
            .max(1)
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let (used, capacity) = (self.next - MARGIN, self.bytes.len() - MARGIN - PADDING);
        if self.end == MARGIN + capacity {
            self.bytes.resize(
                MARGIN + (2 * capacity).clamp(FIRST_CAPACITY, CAPACITY) + PADDING,
                0,
            );
        }
        self.past_lines += count_line_ends(&self.bytes[MARGIN - 1..self.next]);
        // The byte before `next` moves too: it may be the CR of a CRLF.
        self.bytes.copy_within(self.next - 1..self.end, MARGIN - 1);
        for place in [
            &mut self.next,
            &mut self.end,
            &mut self.blank_to,
            &mut self.skipped_to,
        ] {
            *place = place.saturating_sub(used);
        }
        let room = self.end..self.bytes.len() - PADDING;
        match self.source.read(&mut self.bytes[room]) {
            Ok(0) => self.has_ended = true,
            Ok(count) => self.end += count,
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Err(cause) => return Err(Error::new(format!("cannot read the input: {cause}"))),
        }
        Ok(())
    }
}

const NON_BREAKING_SPACE: &str = "\u{a0}";
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Counts LF, CRLF and CR after the first byte, each CR at the byte that follows it.
#[inline(never)]
fn count_line_ends(bytes: &[u8]) -> u64 {
    // A chunk's count fits a byte, so the compiler can add 16 lanes at once.
    const CHUNK: usize = 224;
    let (mut lines, mut rest) = (0, bytes);
    while let [_, after @ ..] = rest {
        let length = after.len().min(CHUNK);
        let mut count = 0u8;
        for index in 0..length {
            count += u8::from((rest[index] == b'\r') | (after[index] == b'\n'));
        }
        lines += u64::from(count);
        rest = &rest[length.max(1)..];
    }
    lines
}
