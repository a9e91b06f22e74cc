//! Reading whole lines, also right after a token, and looking ahead without losing one.

use super::buffer::Buffer;
use super::tokens::{BYTE_ORDER_MARK, CTRL_Z, MAX_TEXT};
use crate::error::Result;

/// The most white space that `at_end` keeps for `read_line`.
const MAX_KEPT_BLANKS: usize = 1 << 16;

impl Buffer<'_> {
    /// Whether only separators are left.
    pub fn at_end(&mut self) -> Result<bool> {
        // Going on from the last call keeps a loop over many blank lines linear.
        let mut ahead = self.blank_to.saturating_sub(self.next);
        let mut keeps_blanks = true;
        while let Some(length @ 1..) = self.separator_at(ahead)? {
            ahead += length;
            keeps_blanks &= ahead <= MAX_KEPT_BLANKS;
            if !keeps_blanks {
                self.next += std::mem::take(&mut ahead);
            }
        }
        self.blank_to = self.next + ahead;
        Ok(self.peek(ahead)?.is_none())
    }

    /// The rest of this line, or else the next line if only white space is left on this one.
    pub fn read_line(&mut self) -> Result<String> {
        // Every read stops at a separator, so `at_end` has dropped the ones that were here.
        if self.separator_at(0)? == Some(0) {
            let message = "expected a line, found over 64 KiB of white space";
            return Err(self.error(message));
        }
        let rest = self.rest_of_line()?;
        if !rest.trim().is_empty() {
            return Ok(rest.to_owned());
        }
        for line_end in [b'\r', b'\n'] {
            self.next += usize::from(self.peek(0)? == Some(line_end));
        }
        let line = self.rest_of_line()?.to_owned();
        if line.is_empty() && self.peek(0)?.is_none() {
            return Err(self.error("expected a line, found the end of the input"));
        }
        Ok(line)
    }

    fn rest_of_line(&mut self) -> Result<&str> {
        let is_line_end = |byte: u8| matches!(byte, b'\r' | b'\n');
        let mut length = 0;
        while length <= MAX_TEXT && !self.peek(length)?.map_or(true, is_line_end) {
            let unread = &self.bytes[self.next + length..self.end];
            length += unread
                .iter()
                .take_while(|&&byte| !is_line_end(byte))
                .count();
        }
        self.take(length, "a line", MAX_TEXT)?;
        let line = self.taken_text("a line")?;
        Ok(line
            .trim_start_matches(BYTE_ORDER_MARK)
            .trim_end_matches(char::from(CTRL_Z)))
    }
}
