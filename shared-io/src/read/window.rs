//! The tokenizer: it finds the next token in a buffer, fills the buffer, and knows its line.
//!
//! Nearly all of this file is in every bundle. It has no error messages. An integer in its usual
//! form is found and converted in one step, and `str::parse` gets every other token.

use std::convert::TryInto;

/// Appends the input that has arrived, or nothing at its end. A window does not own this function,
/// which need not be `Send`.
pub type Supply<'a> = &'a mut dyn FnMut(&mut Vec<u8>);

/// Multiplying a byte by this repeats it in all eight bytes.
pub const EACH: u64 = u64::MAX / 255;

#[derive(Default)]
pub struct Window {
    pub bytes: Vec<u8>,
    /// `bytes[start..next]` is the last word or line, and `bytes[next..]` is unread. Between two reads,
    /// that starts with a separator or is empty.
    pub start: usize,
    pub next: usize,
    /// `at_end` has seen only separators from `next` up to here.
    pub blank_to: usize,
    /// Once this is set, the input is not read again: a terminal would wait for a second Ctrl-D.
    pub has_ended: bool,
    /// The LFs that have been dropped from the buffer.
    pub lines: i64,
}

impl Window {
    /// Takes the next token if it is up to 19 digits, or `-` and 18 digits, and if `narrow` makes a
    /// `T` of it. It leaves out `-0`, which an unsigned type has to refuse.
    ///
    /// A loop over the bytes would mispredict the end of each number whose length varies. So the
    /// end comes from one `u64`, whose lowest byte is the first:
    ///
    /// ```text
    /// text       '-'  '4'  '2'  ' '  '7' ...
    /// blanks      00   00   00   80  ...       a byte under '!' wraps, so the length is 3
    /// digits       0    4    2  ...            the sign has become a leading zero
    /// ```
    #[inline(always)]
    pub fn integer<T>(&mut self, narrow: impl Fn(i128) -> Option<T>) -> Option<T> {
        // Every read stops at a separator, so the first byte needs no test.
        let mut start = self.next + 1;
        while self.bytes.get(start)?.is_ascii_whitespace() {
            start += 1;
        }
        // A slice of a fixed length needs no further test of bounds.
        let text = self.bytes.get(start..start + 20)?;
        let eight = u64::from_le_bytes(text[..8].try_into().ok()?);
        let blanks = eight.wrapping_sub(EACH * 33) & EACH << 7;
        let is_negative = text[0] == b'-';
        let digits = eight ^ (EACH * 48) ^ (is_negative as u64 * 29);
        let mut length = blanks.trailing_zeros() as usize / 8;
        let mut size = value_of(digits.wrapping_shl(64 - 8 * length as u32))? as i64;
        if blanks == 0 {
            // As a constant, this lets the compiler unroll the loop.
            length = 8;
            while let digit @ 0..=9 = (*text.get(length)? as u32).wrapping_sub(48) {
                size = size.wrapping_mul(10).wrapping_add(digit.into());
                length += 1;
            }
        }
        if size < is_negative as i64 || !text[length].is_ascii_whitespace() {
            return None;
        }
        let value = narrow(if is_negative { -size } else { size }.into())?;
        self.next = start + length;
        Some(value)
    }

    /// Takes ` 1 2 3 4 ` up to its last space. For single digits, that is faster than four calls of
    /// [`Self::integer`], each of which has to wait for the end of the one before.
    #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
    #[inline]
    pub fn four_digits(&mut self) -> Option<[i128; 4]> {
        let text = self.bytes.get(self.next + 1..self.next + 9)?;
        let pairs = u64::from_le_bytes(text.try_into().ok()?) ^ 0x2030_2030_2030_2030;
        // Only a space becomes 0, and only a digit stays under 16 when 6 is added.
        let flaws = (pairs.wrapping_add(0x0006_0006_0006_0006) | pairs) & 0xFFF0_FFF0_FFF0_FFF0;
        (flaws == 0).then(|| self.next += 8)?;
        Some([0, 16, 32, 48].map(|shift| (pairs >> shift & 15).into()))
    }

    /// Takes any token, or one byte more than `limit` of a longer one. It is empty at the end of the
    /// input. The separator after it stays unread, so no read waits to see whether an LF follows a CR.
    pub fn token(&mut self, limit: usize, supply: Supply) -> &[u8] {
        let mut length = 0;
        while length <= limit {
            match self.separator_length(self.next + length) {
                None if !self.has_ended => self.fill(supply),
                Some(0) => length += 1,
                Some(skipped) if length == 0 => self.next += skipped,
                _ => break,
            }
            #[cfg(not(feature = "integers-only"))]
            {
                let end = self.after_ascii(self.next + length, b'!');
                length = (end - self.next).min(limit + 1);
            }
        }
        self.start = self.next;
        self.next += length;
        &self.bytes[self.start..self.next]
    }

    /// Gives 0 if no separator starts here, and `None` if the bytes that would tell are missing.
    /// Beside white space, a separator is Ctrl-Z, a non-breaking space or a byte-order mark.
    #[inline]
    pub fn separator_length(&self, place: usize) -> Option<usize> {
        match self.bytes[place..] {
            [] => None,
            [0xC2 | 0xEF] | [0xEF, 0xBB] if !self.has_ended => None,
            [b' ' | b'\t'..=b'\r' | 0x1A, ..] => Some(1),
            [0xC2, 0xA0, ..] => Some(2),
            [0xEF, 0xBB, 0xBF, ..] => Some(3),
            _ => Some(0),
        }
    }

    /// Drops what has been read, and adds what has arrived.
    pub fn fill(&mut self, supply: Supply) {
        self.lines = self.line_at(self.next) - 1;
        self.bytes.drain(..self.next);
        (self.next, self.blank_to) = (0, 0);
        let old = self.bytes.len();
        supply(&mut self.bytes);
        self.has_ended = self.bytes.len() == old;
    }

    pub fn line_at(&self, place: usize) -> i64 {
        let mut line = self.lines + 1;
        // A chunk's count fits a byte, so the compiler can add 16 of them at once.
        for chunk in self.bytes[..place].chunks(224) {
            line += chunk.iter().fold(0, |n, &byte| n + (byte == b'\n') as u8) as i64;
        }
        line
    }
}

/// Gives the number that has these eight bytes as its digits, if each is from 0 to 9.
///
/// Each product adds every lane, times its place value, to the next lane:
///
/// ```text
/// digits              0  0  0  0  1  2  3  4
/// times 10 + next        0     0    12    34
/// times 100 + next             0        1234
/// times 10,000 + next                   1234
/// ```
#[inline(always)]
pub fn value_of(digits: u64) -> Option<u64> {
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    let past_nine = (digits.wrapping_add(EACH * 118) | digits) & EACH << 7;
    (past_nine == 0).then_some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}
