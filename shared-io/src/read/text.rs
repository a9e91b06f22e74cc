//! The slow path: copies a token or a line out of the buffer, and says what is wrong with it.

use super::buffer::Buffer;
use crate::error::{Error, Result};
use std::fmt::Display;

/// The longest number, in bytes. It leaves room for the exact decimal form of any `f64`.
pub const MAX_NUMBER: usize = 4096;
/// The longest word or line, in bytes.
pub const MAX_TEXT: usize = 64 << 20;
const MAX_QUOTED_CHARACTERS: usize = 42;

#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    Separator,
    LineEnd,
}

/// The token or the line that was taken last. `expected` is always what the caller wanted.
#[derive(Default)]
pub struct Text(Vec<u8>);

impl Text {
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn as_str(&self, buffer: &Buffer, expected: &str) -> Result<&str> {
        std::str::from_utf8(&self.0).map_err(|_| self.unexpected(buffer, expected, ""))
    }

    #[cold]
    pub fn take_token(&mut self, buffer: &mut Buffer, expected: &str, limit: usize) -> Result<()> {
        while let length @ 1.. = buffer.separator_at(0)? {
            buffer.advance(length);
        }
        self.take(buffer, Until::Separator, expected, limit)?;
        if self.0.is_empty() {
            return Err(error_at(
                buffer,
                &format_args!("expected {expected}, found the end of the input"),
            ));
        }
        Ok(())
    }

    /// Leaves what it stops at unread, so that no read waits to see whether an LF follows a CR.
    pub fn take(
        &mut self,
        buffer: &mut Buffer,
        until: Until,
        expected: &str,
        limit: usize,
    ) -> Result<()> {
        self.0.clear();
        while self.0.len() <= limit
            && !matches!(buffer.peek(0)?, None | Some(b'\r' | b'\n'))
            && (until == Until::LineEnd || buffer.separator_at(0)? == 0)
        {
            // The bytes that cannot start an end go in one piece.
            let (unread, mut length) = (buffer.unread(), 1);
            while length < unread.len() && !until.may_start_with(unread[length]) {
                length += 1;
            }
            self.0.extend_from_slice(&unread[..length]);
            buffer.advance(length);
        }
        match self.0[..] {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] => {
                Err(self.unexpected(buffer, expected, " (UTF-16? Save it as UTF-8)"))
            }
            _ if self.0.len() > limit => {
                Err(self.unexpected(buffer, expected, &format!(" (over {limit} bytes)")))
            }
            _ => Ok(()),
        }
    }

    #[cold]
    pub fn unexpected(&self, buffer: &Buffer, expected: &str, note: &str) -> Error {
        // No character has more than four bytes.
        let start =
            String::from_utf8_lossy(&self.0[..self.0.len().min(4 * MAX_QUOTED_CHARACTERS + 4)]);
        let (quoted, more) = match start.char_indices().nth(MAX_QUOTED_CHARACTERS) {
            Some((cut, _)) => (&start[..cut], "..."),
            None => (&start[..], ""),
        };
        error_at(
            buffer,
            &format_args!("expected {expected}, found {quoted:?}{more}{note}"),
        )
    }
}

impl Until {
    fn may_start_with(self, byte: u8) -> bool {
        match self {
            // The last two start a non-breaking space and a byte-order mark.
            Self::Separator => matches!(byte, 0..=b' ' | 0xC2 | 0xEF),
            Self::LineEnd => byte <= b'\r',
        }
    }
}

pub fn error_at(buffer: &Buffer, message: &dyn Display) -> Error {
    Error::on_line(buffer.line_before(buffer.position()), message)
}
