//! Reading whole lines, also right after a token, and looking ahead without losing one.

use super::window::{Supply, Window};
use super::MAX_TEXT;

/// The most white space that `at_end` keeps for `next_line`.
const MAX_KEPT_BLANKS: usize = 1 << 16;

impl Window {
    /// Says whether only separators are left.
    pub fn at_end(&mut self, supply: Supply) -> bool {
        self.begin();
        // This continues where the last call stopped, so a loop over many blank lines takes linear
        // time.
        let mut ahead = self.blank_to.saturating_sub(self.next);
        loop {
            self.blank_to = self.next + ahead;
            match self.separator_length(self.blank_to) {
                None if !self.has_ended => self.fill(supply),
                Some(length @ 1..) if ahead <= MAX_KEPT_BLANKS + 3 => ahead += length,
                // Dropping white space bounds the memory. Enough stays for `next_line` to report the
                // limit.
                Some(1..) => {
                    self.next += self.separator_length(self.next).unwrap_or(1);
                    ahead = self.blank_to - self.next;
                }
                found => return found.is_none(),
            }
        }
    }

    /// Gives the rest of this line, or else the next line if only white space is left on this one.
    pub fn next_line(&mut self, supply: Supply) -> Result<Option<String>, String> {
        if self.blank_to > self.next + MAX_KEPT_BLANKS {
            let message = "expected a line, found over 64 KiB of white space";
            return Err(format!("line {}: {message}", self.line_at(self.blank_to)));
        }
        if let Some(line) = self.plain_line() {
            return Ok(Some(line.to_owned()));
        }
        self.begin();
        let rest = self.rest_of_line(supply)?;
        if !rest.trim().is_empty() {
            return Ok(Some(rest.to_owned()));
        }
        for line_end in [b'\r', b'\n'] {
            self.next += usize::from(self.peek(0, supply) == Some(line_end));
        }
        let line = self.rest_of_line(supply)?.to_owned();
        let is_line = !line.is_empty() || self.peek(0, supply).is_some();
        Ok(is_line.then_some(line))
    }

    fn rest_of_line(&mut self, supply: Supply) -> Result<&str, String> {
        let is_line_end = |byte: u8| matches!(byte, b'\r' | b'\n');
        let mut length = 0;
        while length <= MAX_TEXT && !self.peek(length, supply).map_or(true, is_line_end) {
            length = self.after_ascii(self.next + length, b' ') - self.next;
            let unread = self.bytes[self.next + length..].iter();
            length += unread.take_while(|&&byte| !is_line_end(byte)).count();
        }
        if length == 0 {
            return Ok("");
        }
        self.start = self.next;
        self.next += length.min(MAX_TEXT + 1);
        let line = self.taken_text(MAX_TEXT);
        let line = line.ok_or_else(|| self.refusal("a line", MAX_TEXT))?;
        Ok(line.trim_start_matches('\u{feff}').trim_end_matches('\x1a'))
    }

    /// If nothing has been read, this inserts a line end, so that the first line begins like every
    /// other. Any read leaves at least a separator in the buffer.
    fn begin(&mut self) {
        if self.bytes.is_empty() && !self.has_ended {
            self.bytes.push(b'\n');
            self.lines -= 1;
        }
    }

    /// Gives the unread byte at `ahead`, or `None` at the input's end.
    fn peek(&mut self, ahead: usize, supply: Supply) -> Option<u8> {
        while self.next + ahead >= self.bytes.len() && !self.has_ended {
            self.fill(supply);
        }
        self.bytes.get(self.next + ahead).copied()
    }
}
