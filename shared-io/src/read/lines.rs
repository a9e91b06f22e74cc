//! Reading whole lines, also right after a token, and looking ahead without losing one.

use super::tokens::{CTRL_Z, MAX_TEXT};
use super::window::{Result, Supply, Window};

/// The most white space that `at_end` keeps for `next_line`.
const MAX_KEPT_BLANKS: usize = 1 << 16;

impl Window {
    /// Says whether only separators are left.
    pub fn at_end(&mut self, supply: Supply) -> Result<bool> {
        // Going on from the last call keeps a loop over many blank lines linear.
        let mut ahead = self.blank_to.saturating_sub(self.next);
        let mut keeps_blanks = true;
        loop {
            self.blank_to = self.next + ahead;
            while let length @ 1.. = self.separator_length(self.blank_to) {
                self.blank_to += length;
            }
            keeps_blanks &= self.blank_to - self.next <= MAX_KEPT_BLANKS;
            if !keeps_blanks {
                self.next = self.blank_to;
            }
            ahead = self.blank_to - self.next;
            if self.blank_to < self.bytes.len() || self.has_ended {
                return Ok(self.blank_to == self.bytes.len());
            }
            self.fill(supply)?;
        }
    }

    /// Gives the rest of this line, or else the next line if only white space is left on this one.
    pub fn next_line(&mut self, supply: Supply) -> Result<Option<String>> {
        if let Some(line) = self.plain_line() {
            return Ok(Some(line.to_owned()));
        }
        // Every read stops at a separator. If there is none here, `at_end` has dropped them.
        if self.peek(0, supply)?.is_some() && self.separator_length(self.next) == 0 {
            let message = "expected a line, found over 64 KiB of white space";
            return Err(format!("line {}: {message}", self.line_number()));
        }
        let rest = self.rest_of_line(supply)?;
        if !rest.trim().is_empty() {
            return Ok(Some(rest.to_owned()));
        }
        for line_end in [b'\r', b'\n'] {
            self.next += usize::from(self.peek(0, supply)? == Some(line_end));
        }
        let line = self.rest_of_line(supply)?.to_owned();
        let is_line = !line.is_empty() || self.peek(0, supply)?.is_some();
        Ok(is_line.then_some(line))
    }

    fn rest_of_line(&mut self, supply: Supply) -> Result<&str> {
        let is_line_end = |byte: u8| matches!(byte, b'\r' | b'\n');
        let mut length = 0;
        while length <= MAX_TEXT && !self.peek(length, supply)?.map_or(true, is_line_end) {
            length = self.after_ascii(self.next + length, b' ') - self.next;
            let unread = self.bytes[self.next + length..].iter();
            length += unread.take_while(|&&byte| !is_line_end(byte)).count();
        }
        if length == 0 {
            return Ok("");
        }
        self.take(length, "a line", MAX_TEXT)?;
        let line = self.taken_text("a line")?.trim_start_matches('\u{feff}');
        Ok(line.trim_end_matches(char::from(CTRL_Z)))
    }

    /// Gives the unread byte at `ahead`, or `None` at the input's end.
    fn peek(&mut self, ahead: usize, supply: Supply) -> Result<Option<u8>> {
        while self.next + ahead >= self.bytes.len() && !self.has_ended {
            self.fill(supply)?;
        }
        Ok(self.bytes.get(self.next + ahead).copied())
    }
}
