//! A window over the input that ends at white space, and knows its line number.

use std::io::{self, ErrorKind, Read};

/// An error is the line of text that the user gets.
pub type Result<T> = std::result::Result<T, String>;

/// Adds what has arrived of the input, or nothing at its end. A window does not own its supply,
/// which may be tied to one thread.
pub type Supply<'a> = &'a mut dyn FnMut(&mut Vec<u8>) -> io::Result<()>;

/// The most that is read at once. Touching memory is much of what a short run costs. It is no power
/// of two, since some processors copy slowly between buffers that lie a multiple of 4 KiB apart.
#[cfg(not(feature = "simd"))]
pub const CAPACITY: usize = 24_000;
#[cfg(feature = "simd")]
pub const CAPACITY: usize = 60_000;

#[derive(Default)]
pub struct Window {
    /// No token crosses its end, unless a whole buffer arrives with no white space in it.
    pub bytes: Vec<u8>,
    /// What has arrived after the last white space.
    pub unfinished: Vec<u8>,
    /// `bytes[start..next]` was taken last, and `bytes[next..]` is unread.
    pub start: usize,
    pub next: usize,
    /// `at_end` has seen only separators from `next` up to here.
    pub blank_to: usize,
    /// Once set, the supply is not asked again: a terminal would wait for a second Ctrl-D.
    pub has_ended: bool,
    lines_before: u64,
}

impl Window {
    /// Starts in a made-up line end, so that the first line begins like every other.
    pub fn new() -> Self {
        Self {
            bytes: b"\r\n".to_vec(),
            next: 1,
            ..Self::default()
        }
    }

    /// Drops what has been read, and adds input up to the last white space that has arrived.
    #[cold]
    pub fn fill(&mut self, supply: Supply) -> Result<()> {
        self.lines_before = self.line_at(self.next) - 1;
        // One byte stays, since it may be the first half of a CRLF.
        self.bytes.drain(..self.next - 1);
        self.bytes.append(&mut self.unfinished);
        (self.next, self.blank_to) = (1, 0);
        // Each time that an endless token doubles, the caller holds it against its limit.
        let most = CAPACITY.max(2 * self.bytes.len());
        while !self.has_ended && self.bytes.len() < most {
            let old = self.bytes.len();
            match supply(&mut self.bytes) {
                Ok(()) => self.has_ended = self.bytes.len() == old,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(format!("cannot read the input: {cause}")),
            }
            // A long token is passed quickly, so that the search from the end is short.
            let from = self.after_ascii(old, b'!');
            if let Some(last) = self.bytes[from..].iter().rposition(u8::is_ascii_whitespace) {
                self.unfinished = self.bytes.split_off(from + last + 1);
                break;
            }
        }
        Ok(())
    }

    /// Passes the bytes from `place` on that are ASCII and at least `least`, eight at a time.
    ///
    /// ```text
    /// bytes            'a'  'b'  ' '  'c'
    /// each less '!'    40   41   FF   41    a byte that is too small wraps, and disturbs only later ones
    /// top bits         0    0    1    0     so the first bit that is set marks the end
    /// ```
    #[inline]
    pub fn after_ascii(&self, mut place: usize, least: u8) -> usize {
        const EACH: u64 = u64::MAX / 255;
        while let Some(eight) = self.bytes.get(place..place + 8) {
            let eight = u64::from_le_bytes(std::array::from_fn(|at| eight[at]));
            match (eight.wrapping_sub(EACH * u64::from(least)) | eight) & EACH << 7 {
                0 => place += 8,
                ends => return place + ends.trailing_zeros() as usize / 8,
            }
        }
        let passes = |byte: &&u8| (least..128).contains(byte);
        place + self.bytes[place..].iter().take_while(passes).count()
    }

    pub fn line_number(&self) -> u64 {
        self.line_at(self.next)
    }

    /// Gives the line that `place` is on. A line end counts from its first byte on.
    pub fn line_at(&self, place: usize) -> u64 {
        1 + self.lines_before + count_line_ends(&self.bytes[..place])
    }
}

/// A supply that takes one read from `source`.
pub fn read_once(source: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<()> {
    let old = bytes.len();
    bytes.resize(old + CAPACITY, 0);
    let read = source.read(&mut bytes[old..]);
    bytes.truncate(old + read.as_ref().unwrap_or(&0));
    read.map(drop)
}

/// Counts each CR, and each LF that follows no CR. The first byte is there only to precede the second.
#[inline(never)]
fn count_line_ends(bytes: &[u8]) -> u64 {
    // A chunk's count fits a byte, so the compiler can add 16 of them at once.
    const CHUNK: usize = 224;
    #[cfg(all(feature = "simd", target_arch = "x86_64"))]
    let (mut total, bytes) = super::wide::count_most_line_ends(bytes);
    #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
    let mut total = 0;
    for (earlier, later) in bytes.chunks(CHUNK).zip(bytes[1..].chunks(CHUNK)) {
        let mut count = 0;
        for (&before, &byte) in earlier.iter().zip(later) {
            count += u8::from((byte == b'\r') | (byte == b'\n') & (before != b'\r'));
        }
        total += u64::from(count);
    }
    total
}

/// Gives a message in the form of a failed read. It may quote the input, so control characters are
/// escaped.
pub fn error_at(line: u64, message: &str) -> String {
    let mut error = format!("line {line}: ");
    for character in message.chars() {
        match character.is_control() {
            true => error.extend(character.escape_debug()),
            false => error.push(character),
        }
    }
    error
}
