//! Takes a word or a line as text. Text that was seen to be ASCII needs no UTF-8 check.

use super::window::{Supply, Window, EACH};
use super::MAX_TEXT;
use std::convert::TryInto;
use std::str::{self, FromStr};

impl Window {
    #[inline(always)]
    pub fn parse_next<T: FromStr>(&mut self, limit: usize, supply: Supply) -> Option<T> {
        self.word(limit, supply).ok()?.parse().ok()
    }

    /// On failure it returns the window, from which the caller makes the error message.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub fn word(&mut self, limit: usize, supply: Supply) -> Result<&str, &Self> {
        if self.take_plain(limit).is_some() {
            // SAFETY: `take_plain` has just seen each of these bytes to be ASCII, which is UTF-8.
            return Ok(unsafe { str::from_utf8_unchecked(self.taken()) });
        }
        self.token(limit, supply);
        self.taken_text(limit).ok_or(self)
    }

    pub fn raw_word(&mut self, supply: Supply) -> Option<&[u8]> {
        if self.take_plain(MAX_TEXT).is_none() {
            self.token(MAX_TEXT, supply);
            return self.taken_bytes(MAX_TEXT);
        }
        Some(self.taken())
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

    /// Takes the next token in the usual case: it is printable ASCII, and it has arrived with the
    /// white space after it.
    #[inline(always)]
    fn take_plain(&mut self, limit: usize) -> Option<()> {
        let mut start = self.next + 1;
        while self.bytes.get(start)?.is_ascii_whitespace() {
            start += 1;
        }
        let end = self.after_ascii(start, b'!');
        let is_plain = end - start <= limit && self.bytes.get(end)?.is_ascii_whitespace();
        is_plain.then(|| (self.start, self.next) = (start, end))
    }

    /// Skips the bytes from `place` on that are ASCII and at least `least`, eight at a time. So it
    /// stops early among the last seven bytes.
    ///
    /// ```text
    /// bytes            'a'  'b'  ' '  'c'
    /// each less '!'    40   41   FF   41    a byte that is too small wraps, and disturbs only later ones
    /// top bits         0    0    1    0     so the first bit that is set marks the end
    /// ```
    #[inline]
    pub fn after_ascii(&self, mut place: usize, least: u8) -> usize {
        while let Some(Ok(eight)) = self.bytes.get(place..place + 8).map(TryInto::try_into) {
            let eight = u64::from_le_bytes(eight);
            match (eight.wrapping_sub(EACH * least as u64) | eight) & EACH << 7 {
                0 => place += 8,
                ends => return place + ends.trailing_zeros() as usize / 8,
            }
        }
        place
    }

    pub fn taken_text(&self, limit: usize) -> Option<&str> {
        str::from_utf8(self.taken_bytes(limit)?).ok()
    }

    fn taken_bytes(&self, limit: usize) -> Option<&[u8]> {
        match self.taken() {
            // The input has ended, or it is UTF-16.
            [] | [0, ..] | [_, 0, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => None,
            bytes => (bytes.len() <= limit).then_some(bytes),
        }
    }

    fn taken(&self) -> &[u8] {
        &self.bytes[self.start..self.next]
    }
}
