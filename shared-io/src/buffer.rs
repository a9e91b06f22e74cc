//! A fixed window over the input that knows its line number.

use super::*;

/// Bytes kept before the input, so that the scanner can load backwards from a token's end.
pub const MARGIN: usize = 32;
/// The most input that the window holds, and the most output that the writer does.
pub const CAPACITY: usize = 1 << 16;
/// The longest string or line, in bytes.
pub const MAX_TEXT: usize = 64 << 20;
pub const CTRL_Z: u8 = 0x1A;

pub struct Buffer<'a> {
    source: Box<dyn io::Read + 'a>,
    pub bytes: Box<[u8; MARGIN + CAPACITY]>,
    /// `bytes[next..end]` has arrived and is unread.
    pub next: usize,
    pub end: usize,
    /// Once set, the source is not asked again: a terminal would wait for a second Ctrl-D.
    pub ended: bool,
    /// `at_end` has seen only blanks from `next` up to here.
    blank_to: usize,
    /// Where `at_end` last had to drop blanks up to.
    pub skipped_to: usize,
    /// How many line ends have left the window.
    past_lines: u64,
}

impl<'a> Buffer<'a> {
    /// Starts on a made-up line end, so that the first line begins like every other.
    pub fn new(source: Box<dyn io::Read + 'a>) -> Self {
        let mut bytes = Box::new([0; MARGIN + CAPACITY]);
        bytes[MARGIN] = b'\n';
        let (next, end) = (MARGIN, MARGIN + 1);
        Self {
            source,
            bytes,
            next,
            end,
            ended: false,
            blank_to: 0,
            skipped_to: 0,
            past_lines: 0,
        }
    }

    /// The unread byte at `ahead`, which is less than `CAPACITY`. Waits for no later byte.
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.next + ahead >= self.end {
            if self.ended {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.bytes[self.next + ahead]))
    }

    /// The length of the separator at `ahead`, or 0 if there is none.
    #[inline(always)]
    pub fn blank_at(&mut self, ahead: usize) -> Result<usize> {
        let mut peek = |index| self.peek(ahead + index);
        Ok(match peek(0)? {
            Some(b' ' | b'\t'..=b'\r') => 1,
            Some(CTRL_Z) if matches!(peek(1)?, None | Some(b'\r' | b'\n')) => 1,
            // A non-breaking space, and a byte-order mark.
            Some(0xC2) if peek(1)? == Some(0xA0) => 2,
            Some(0xEF) if peek(1)? == Some(0xBB) && peek(2)? == Some(0xBF) => 3,
            _ => 0,
        })
    }

    /// Whether only separators are left.
    pub fn at_end(&mut self) -> Result<bool> {
        loop {
            // The window is fixed, so a run of blanks that fills it has to go.
            if self.blank_to > self.next + CAPACITY - 4 {
                (self.next, self.skipped_to) = (self.blank_to, self.blank_to);
            }
            // Going on from the last call keeps a loop over many blank lines linear.
            let ahead = self.blank_to.saturating_sub(self.next);
            match self.blank_at(ahead)? {
                0 => return Ok(self.peek(ahead)?.is_none()),
                length => self.blank_to = self.next + ahead + length,
            }
        }
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        let used = self.next - MARGIN;
        self.past_lines = self.line_ends(self.next);
        // The byte before `next` moves too: it may be the CR of a CRLF.
        self.bytes.copy_within(self.next - 1..self.end, MARGIN - 1);
        for index in [
            &mut self.next,
            &mut self.end,
            &mut self.blank_to,
            &mut self.skipped_to,
        ] {
            *index = index.saturating_sub(used);
        }
        match self.source.read(&mut self.bytes[self.end..]) {
            Ok(0) => self.ended = true,
            Ok(count) => self.end += count,
            Err(e) if e.kind() == io::ErrorKind::Interrupted => {}
            Err(e) => return Err(Error(format!("cannot read the input: {e}"))),
        }
        Ok(())
    }

    /// Counts LF, CRLF and CR before `end`, each CR at the byte after it. Runs for a refill or an error, never for a
    /// token.
    pub fn line_ends(&self, end: usize) -> u64 {
        let (mut rest, mut lines) = (&self.bytes[MARGIN - 1..end], self.past_lines);
        let is_end = |(a, b): (&u8, &u8)| ((*a == b'\r') | (*b == b'\n')) as u8;
        let count = |bytes: &[u8]| bytes.iter().zip(&bytes[1..]).map(is_end).sum::<u8>() as u64;
        // A chunk has a fixed size and its count fits a byte, so the compiler adds 16 lanes at once, unrolled.
        while rest.len() > 224 {
            lines += count(&rest[..225]);
            rest = &rest[224..];
        }
        lines + count(rest)
    }
}
