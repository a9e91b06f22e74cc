//! The error messages that both `input!` and `Reader` give.

use super::window::Window;

impl Window {
    /// Gives the error for the last token, which is not what was `expected`.
    pub fn mismatch(&self, expected: &str) -> String {
        let text = String::from_utf8_lossy(&self.bytes[self.start..self.next]);
        // Any 128-bit integer is short enough to be shown whole.
        let found = match format!("{text:.42}") {
            _ if text.is_empty() => "the end of the input".to_owned(),
            start if start != text => format!("{start:?}..."),
            whole => format!("{whole:?}"),
        };
        let line = self.line_at(self.next);
        format!("line {line}: expected {expected}, found {found}")
    }

    /// Does what [`Self::mismatch`] does, and says so if the token is over its `limit`.
    #[cold]
    pub fn refusal(&self, expected: &str, limit: usize) -> String {
        match self.next - self.start > limit {
            true => format!("{} (over {limit} bytes)", self.mismatch(expected)),
            false => self.mismatch(expected),
        }
    }

    #[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
    pub fn line_number(&self) -> i64 {
        // The line end that `begin` inserts before the first line is on line 0.
        self.line_at(self.next).max(1)
    }
}

/// Gives a message in the form of a failed read. It may quote the input, so control characters are
/// escaped.
pub fn error_at(line: i64, message: &str) -> String {
    let mut error = format!("line {line}: ");
    for character in message.chars() {
        match character.is_control() {
            true => error.extend(character.escape_debug()),
            false => error.push(character),
        }
    }
    error
}
