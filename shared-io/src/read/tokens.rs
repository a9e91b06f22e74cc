//! Takes a token as a slice of the buffer, and says what is wrong with it.
//!
//! `expected` is always what the caller wanted, in the words of an error.

use super::buffer::Buffer;
use super::digits;
use crate::error::{Error, Result};
use std::convert::TryFrom;
use std::str::{self, FromStr};

/// The longest number, in bytes. It leaves room for the exact decimal form of any `f64`.
pub const MAX_NUMBER: usize = 4096;
/// The longest word or line, in bytes.
pub const MAX_TEXT: usize = 64 << 20;
const MAX_QUOTED_CHARACTERS: usize = 42;
pub const CTRL_Z: u8 = 0x1A;
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
const NON_BREAKING_SPACE: &str = "\u{a0}";

impl Buffer<'_> {
    #[inline(always)]
    pub fn integer<T: FromStr + TryFrom<i128>>(&mut self, expected: &str) -> Result<T> {
        match self.take_integer(expected)?.map(T::try_from) {
            Some(Ok(value)) => Ok(value),
            _ => self.parse_taken(expected),
        }
    }

    /// The build with checks is made anew at each save, and would spend a third of that on inlining this.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_integer(&mut self, expected: &str) -> Result<Option<i128>> {
        self.take_token(expected, MAX_NUMBER)?;
        Ok(digits::integer(&self.bytes, self.start, self.next))
    }

    #[inline]
    pub fn parse<T: FromStr>(&mut self, expected: &str) -> Result<T> {
        self.take_token(expected, MAX_NUMBER)?;
        self.parse_taken(expected)
    }

    #[inline]
    pub fn word(&mut self) -> Result<&str> {
        self.take_token("a UTF-8 word", MAX_TEXT)?;
        self.taken_text("a UTF-8 word")
    }

    pub fn word_in_any_encoding(&mut self) -> Result<&[u8]> {
        self.take_token("a word", MAX_TEXT)?;
        Ok(&self.bytes[self.start..self.next])
    }

    /// Only what has arrived counts, so that a terminal is not waited for.
    pub fn warn_of_unread_token(&mut self) {
        self.has_ended = true;
        if self.word_in_any_encoding().is_ok() {
            Error(format!("warning: {}", self.unexpected("no more input", ""))).report();
        }
    }

    /// Leaves the separator after it unread, so that no read waits to see whether an LF follows a CR.
    #[inline(always)]
    fn take_token(&mut self, expected: &str, limit: usize) -> Result<()> {
        let mut start = self.next;
        while self.bytes[start].is_ascii_whitespace() {
            start += 1;
        }
        let end = digits::end_of_visible(&self.bytes, start);
        if end - start > limit || !self.bytes[end].is_ascii_whitespace() {
            return self.take_any_token(expected, limit);
        }
        (self.start, self.next) = (start, end);
        Ok(())
    }

    /// Also one that is no plain ASCII, or has not yet arrived in full.
    #[cold]
    fn take_any_token(&mut self, expected: &str, limit: usize) -> Result<()> {
        while let Some(length @ 1..) = self.separator_at(0)? {
            self.next += length;
        }
        let mut length = 0;
        while length <= limit && self.separator_at(length)? == Some(0) {
            length = digits::end_of_visible(&self.bytes, self.next + length + 1) - self.next;
        }
        self.take(length, expected, limit)?;
        match length {
            0 => Err(self.unexpected(expected, "")),
            _ => Ok(()),
        }
    }

    /// The length of the separator at `ahead`: 0 if there is none, and `None` at the input's end.
    #[inline]
    pub fn separator_at(&mut self, ahead: usize) -> Result<Option<usize>> {
        let separator = match self.peek(ahead)? {
            Some(b' ' | b'\t'..=b'\r') => return Ok(Some(1)),
            Some(CTRL_Z) if matches!(self.peek(ahead + 1)?, None | Some(b'\r' | b'\n')) => "\x1a",
            Some(0xC2) => NON_BREAKING_SPACE,
            Some(0xEF) => BYTE_ORDER_MARK,
            other => return Ok(other.and(Some(0))),
        };
        for (offset, byte) in separator.bytes().enumerate() {
            if self.peek(ahead + offset)? != Some(byte) {
                return Ok(Some(0));
            }
        }
        Ok(Some(separator.len()))
    }

    pub fn take(&mut self, length: usize, expected: &str, limit: usize) -> Result<()> {
        self.start = self.next;
        self.next += length.min(limit + 1);
        match self.bytes[self.start..self.next] {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] => {
                Err(self.unexpected(expected, " (UTF-16? Save it as UTF-8)"))
            }
            _ if length > limit => {
                Err(self.unexpected(expected, &format!(" (over {limit} bytes)")))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn parse_taken<T: FromStr>(&self, expected: &str) -> Result<T> {
        let value = self.taken_text(expected)?.parse();
        value.map_err(|_| self.unexpected(expected, ""))
    }

    #[inline(always)]
    pub fn taken_text(&self, expected: &str) -> Result<&str> {
        let checked = self.text().get(self.start..self.next);
        let text = checked.or_else(|| str::from_utf8(&self.bytes[self.start..self.next]).ok());
        text.ok_or_else(|| self.unexpected(expected, ""))
    }

    /// Quotes what was taken last. Nothing stands for the end of the input.
    #[cold]
    fn unexpected(&self, expected: &str, note: &str) -> Error {
        // No character has more than four bytes.
        let end = self.next.min(self.start + 4 * (MAX_QUOTED_CHARACTERS + 1));
        let text = String::from_utf8_lossy(&self.bytes[self.start..end]);
        let found = match text.char_indices().nth(MAX_QUOTED_CHARACTERS) {
            Some((cut, _)) => format!("{:?}...", &text[..cut]),
            None if text.is_empty() => "the end of the input".to_owned(),
            None => format!("{text:?}"),
        };
        self.error(&format!("expected {expected}, found {found}{note}"))
    }
}
