//! Takes a token as a slice of the window, and says what is wrong with it.
//!
//! `expected` is always what the caller wanted, in the words of an error.

use super::window::{Result, Supply, Window};
use std::str::{self, FromStr};

/// The longest number for a `Reader`, in bytes. It leaves room for the exact decimal form of any `f64`.
pub const MAX_NUMBER: usize = 4096;
/// The longest word or line, in bytes.
pub const MAX_TEXT: usize = 64 << 20;
pub const CTRL_Z: u8 = 0x1A;

impl Window {
    /// Takes the next token if it is up to 18 digits after an optional `-`, and fits `T`. It leaves
    /// out `-0`, which an unsigned type has to refuse. `narrow` gives a number as a `T`, if it fits.
    #[inline(always)]
    pub fn ordinary_integer<T>(&mut self, narrow: impl Fn(i128) -> Option<T>) -> Option<T> {
        let mut start = self.after_spaces()?;
        let is_negative = self.bytes[start] == b'-';
        start += usize::from(is_negative);
        // A slice of a fixed length needs no test of bounds for each digit.
        let (text, mut size, mut length) = (self.bytes.get(start..start + 19)?, 0i64, 0);
        while let digit @ 0..=9 = u32::from(*text.get(length)?).wrapping_sub(b'0'.into()) {
            size = size.wrapping_mul(10).wrapping_add(digit.into());
            length += 1;
        }
        if size < i64::from(is_negative) || !text[length].is_ascii_whitespace() {
            return None;
        }
        let value = narrow(if is_negative { -size } else { size }.into())?;
        self.next = start + length;
        Some(value)
    }

    #[inline(always)]
    pub fn parse<T: FromStr>(&mut self, expected: &str, limit: usize, supply: Supply) -> Result<T> {
        let value = self.word(expected, limit, supply)?.parse();
        value.map_err(|_| self.mismatch(expected, self.taken()))
    }

    #[allow(unsafe_code)]
    #[inline(always)]
    pub fn word(&mut self, expected: &str, limit: usize, supply: Supply) -> Result<&str> {
        if self.take_plain(limit).is_some() {
            // SAFETY: `take_plain` has just seen each of these bytes to be ASCII, which is UTF-8.
            return Ok(unsafe { str::from_utf8_unchecked(self.taken()) });
        }
        self.take_any(expected, limit, supply)?;
        self.taken_text(expected)
    }

    /// Takes the next line, if a line end comes first and the window has all of it as printable ASCII.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub fn plain_line(&mut self) -> Option<&str> {
        let start = match self.bytes[self.next..] {
            [b'\n', ..] => self.next + 1,
            [b'\r', b'\n', ..] => self.next + 2,
            _ => return None,
        };
        let end = self.after_ascii(start, b' ');
        if end - start > MAX_TEXT || !matches!(self.bytes.get(end)?, b'\r' | b'\n') {
            return None;
        }
        (self.start, self.next) = (start, end);
        // SAFETY: each of these bytes has just been seen to be ASCII, which is UTF-8.
        Some(unsafe { str::from_utf8_unchecked(self.taken()) })
    }

    pub fn raw_word(&mut self, supply: Supply) -> Result<&[u8]> {
        if self.take_plain(MAX_TEXT).is_none() {
            self.take_any("a word", MAX_TEXT, supply)?;
        }
        Ok(self.taken())
    }

    fn after_spaces(&self) -> Option<usize> {
        let mut place = self.next;
        while self.bytes.get(place)?.is_ascii_whitespace() {
            place += 1;
        }
        Some(place)
    }

    #[inline(always)]
    fn take_plain(&mut self, limit: usize) -> Option<()> {
        let start = self.after_spaces()?;
        let end = self.after_ascii(start, b'!');
        let is_plain = end - start <= limit && self.bytes.get(end)?.is_ascii_whitespace();
        is_plain.then(|| (self.start, self.next) = (start, end))
    }

    /// Leaves the separator after it unread, so that no read waits to see whether an LF follows a CR.
    #[cold]
    fn take_any(&mut self, expected: &str, limit: usize, supply: Supply) -> Result<()> {
        loop {
            while let length @ 1.. = self.separator_length(self.next) {
                self.next += length;
            }
            let mut end = self.after_ascii(self.next, b'!');
            while end < self.bytes.len() && self.separator_length(end) == 0 {
                end += 1;
            }
            if end < self.bytes.len() || end - self.next > limit || self.has_ended {
                return self.take(end - self.next, expected, limit);
            }
            self.fill(supply)?;
            // If the input is read a line at a time, each line's first token comes this way.
            #[cfg(not(feature = "read-ahead"))]
            {
                if self.take_plain(limit).is_some() {
                    return Ok(());
                }
            }
        }
    }

    pub fn separator_length(&self, place: usize) -> usize {
        match self.bytes[place..] {
            [b' ' | b'\t'..=b'\r', ..] | [CTRL_Z] | [CTRL_Z, b'\r' | b'\n', ..] => 1,
            [0xC2, 0xA0, ..] => 2,
            [0xEF, 0xBB, 0xBF, ..] => 3,
            _ => 0,
        }
    }

    pub fn take(&mut self, length: usize, expected: &str, limit: usize) -> Result<()> {
        self.start = self.next;
        self.next += length.min(limit + 1);
        if length > limit {
            let error = self.mismatch(expected, self.taken());
            return Err(format!("{error} (over {limit} bytes)"));
        }
        // No token is empty, and no text in an encoding that keeps ASCII starts in these ways.
        if let [] | [0, ..] | [_, 0, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] = self.taken() {
            return Err(self.mismatch(expected, self.taken()));
        }
        Ok(())
    }

    fn taken(&self) -> &[u8] {
        &self.bytes[self.start..self.next]
    }

    pub fn taken_text(&self, expected: &str) -> Result<&str> {
        str::from_utf8(self.taken()).map_err(|_| self.mismatch(expected, self.taken()))
    }

    /// Gives the error for the last token, if it is not what was expected. An empty one is the
    /// input's end.
    #[cold]
    pub fn mismatch(&self, expected: &str, token: &[u8]) -> String {
        let text = String::from_utf8_lossy(token);
        // Any 128-bit integer is short enough to be shown whole.
        let found = match format!("{text:.42}") {
            start if start.is_empty() => "the end of the input".to_owned(),
            start if start.len() < text.len() => format!("{start:?}..."),
            whole => format!("{whole:?}"),
        };
        let line = self.line_at(self.next);
        format!("line {line}: expected {expected}, found {found}")
    }
}
