use crate::buffer::{Buffer, CAPACITY};
use crate::scan::Batch;
use crate::{Error, Readable, Result};
use std::{fmt::Display, io::Read, str::FromStr};

/// The longest string or line, in bytes.
pub const MAX_TEXT: usize = 64 << 20;
const CTRL_Z: u8 = 0x1A;

/// Reads tokens and lines, and checks them. Tokens are separated by white space.
///
/// ```
/// let mut input = shared_io::Reader::new("2\n10 -20\n".as_bytes());
/// let count: usize = input.read()?;
/// assert_eq!(input.vec::<i32>(count)?, [10, -20]);
/// # Ok::<(), shared_io::Error>(())
/// ```
pub struct Reader<'a> {
    buffer: Buffer<'a>,
    /// Tokens found ahead of `buffer.next`. Whatever else moves the buffer clears it.
    batch: Batch,
    /// The last token or line that the slow path took.
    text: Vec<u8>,
    /// Input offsets: `at_end` saw only blanks up to the first, and dropped them up to the second.
    blank_to: u64,
    skipped_to: u64,
}

impl<'a> Reader<'a> {
    /// Reads from any source. It needs no `BufReader`.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("7".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Self {
            buffer: Buffer::new(Box::new(source)),
            batch: Batch::new(),
            text: Vec::new(),
            blank_to: 0,
            skipped_to: 0,
        }
    }

    /// Reads one value of any [`Readable`] type. A token that is refused is used up.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("push 3 0.5".as_bytes());
    /// let (command, count, rate): (String, u32, f64) = input.read()?;
    /// assert_eq!((command.as_str(), count, rate), ("push", 3, 0.5));
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> Result<T> {
        T::read_from(self)
    }

    /// Reads `count` values. Memory follows the values that arrive, whatever `count` claims.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("#.\n.#\n".as_bytes());
    /// let grid: Vec<Vec<u8>> = input.vec(2)?;
    /// assert_eq!(grid[1][1], b'#');
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        let mut values = Vec::with_capacity(count.min(4096));
        for _ in 0..count {
            values.push(self.read()?);
        }
        Ok(values)
    }

    /// Reads a line, with its spaces and without its line end. A blank line is a line.
    ///
    /// Right after a token this is the rest of that line, or the next line if only white space
    /// remains.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("2 \n 안녕 세상\n\n5 apples".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 2);
    /// assert_eq!(input.read_line()?, " 안녕 세상");
    /// assert_eq!(input.read_line()?, "");
    /// assert_eq!(input.read::<u8>()?, 5);
    /// assert_eq!(input.read_line()?, " apples");
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn read_line(&mut self) -> Result<String> {
        if self.skipped_to == self.offset() {
            return Err(self.error("expected a line, found over 64 KiB of white space"));
        }
        let mut line = self.rest_of_line()?;
        if !line.trim().is_empty() {
            return Ok(line);
        }
        for line_end in [b'\r', b'\n'] {
            if self.buffer.peek(0)? == Some(line_end) {
                self.buffer.next += 1;
            }
        }
        line = self.rest_of_line()?;
        if line.is_empty() && self.buffer.peek(0)?.is_none() {
            return Err(self.error("expected a line, found the end of the input"));
        }
        Ok(line)
    }

    /// Whether only white space is left. It uses nothing up, so it suits lines as well as tokens.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("a\n\n b\n\n".as_bytes());
    /// let mut lines = Vec::new();
    /// while !input.at_end()? {
    ///     lines.push(input.read_line()?);
    /// }
    /// assert_eq!(lines, ["a", "", " b"]);
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        let dropped = self.buffer.dropped;
        // Going on from the last call keeps a loop over many blank lines linear.
        let mut ahead = self.blank_to.saturating_sub(self.offset()) as usize;
        let result = loop {
            // The window is fixed, so a run of blanks that fills it has to go.
            if ahead > CAPACITY - 4 {
                self.buffer.next += std::mem::take(&mut ahead);
                self.skipped_to = self.offset();
            }
            match self.blank_at(ahead) {
                Ok(0) => break self.buffer.peek(ahead).map(|byte| byte.is_none()),
                Ok(length) => ahead += length,
                Err(error) => break Err(error),
            }
        };
        self.blank_to = self.offset() + ahead as u64;
        if self.buffer.dropped != dropped {
            self.batch.clear();
        }
        result
    }

    /// Makes an error that names the line of the last thing read.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("\n0\n".as_bytes());
    /// let sides: u32 = input.read()?;
    /// let error = input.error(format!("expected at least 3 sides, found {sides}"));
    /// assert_eq!(error.to_string(), "line 2: expected at least 3 sides, found 0");
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn error(&self, message: impl Display) -> Error {
        let line = self.buffer.line_number().max(1);
        Error::new(format_args!("line {line}: {message}"))
    }

    /// The fast path. When it declines, nothing has been read.
    #[inline(always)]
    pub(crate) fn plain_integer(&mut self, signed: bool, max: u64) -> Option<i128> {
        self.batch.take(&mut self.buffer, signed, max)
    }

    /// The slow path, which has the last word on what a token means.
    #[cold]
    pub(crate) fn parse<T: FromStr>(&mut self, expected: &str, limit: usize) -> Result<T> {
        let text = std::str::from_utf8(self.token(expected, limit)?);
        let value = text.ok().and_then(|text| text.parse().ok());
        value.ok_or_else(|| self.unexpected(expected, ""))
    }

    pub(crate) fn token(&mut self, expected: &str, limit: usize) -> Result<&[u8]> {
        self.batch.clear();
        while let length @ 1.. = self.blank_at(0)? {
            self.buffer.next += length;
        }
        self.take(expected, limit, |this| Ok(this.blank_at(0)? > 0))?;
        if self.text.is_empty() {
            return Err(self.error(format!("expected {expected}, found the end of the input")));
        }
        Ok(&self.text)
    }

    /// Reports a token that has arrived and was not read. Never waits for more.
    pub(crate) fn leftover(&mut self) -> Option<Error> {
        self.buffer.ended = true;
        self.token("", MAX_TEXT).ok()?;
        Some(self.unexpected("no more input", ""))
    }

    /// Leaves the line end unread, so that no read waits to see whether an LF follows a CR.
    fn rest_of_line(&mut self) -> Result<String> {
        self.batch.clear();
        self.take("a line", MAX_TEXT, |this| {
            Ok(matches!(this.buffer.peek(0)?, Some(b'\r' | b'\n')))
        })?;
        let line = std::str::from_utf8(&self.text).map_err(|_| self.unexpected("a line", ""))?;
        let line = line.trim_start_matches('\u{feff}');
        Ok(line.trim_end_matches(char::from(CTRL_Z)).to_owned())
    }

    /// Moves input into `text` until `stop` says so or the input ends.
    fn take(
        &mut self,
        expected: &str,
        limit: usize,
        stop: impl Fn(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        self.text.clear();
        while self.buffer.peek(0)?.is_some() && !stop(self)? {
            // No separator starts with a visible ASCII character, so those go in one piece.
            let unread = &self.buffer.bytes[self.buffer.next..self.buffer.end];
            let visible = unread[1..].iter().take(limit - self.text.len());
            let length = 1 + visible.take_while(|&&byte| byte as i8 > 32).count();
            self.text.extend_from_slice(&unread[..length]);
            self.buffer.next += length;
            if self.text.len() > limit {
                return Err(self.unexpected(expected, &format!(" (over {limit} bytes)")));
            }
        }
        match self.text[..] {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] => {
                Err(self.unexpected(expected, " (UTF-16? Save the input as UTF-8)"))
            }
            _ => Ok(()),
        }
    }

    /// The length of the separator at `ahead`, or 0 if there is none.
    #[inline]
    fn blank_at(&mut self, ahead: usize) -> Result<usize> {
        let mut peek = |index| self.buffer.peek(ahead + index);
        Ok(match peek(0)? {
            Some(b' ' | b'\t'..=b'\r') => 1,
            Some(CTRL_Z) if matches!(peek(1)?, None | Some(b'\r' | b'\n')) => 1,
            // A non-breaking space, and a byte-order mark.
            Some(0xC2) if peek(1)? == Some(0xA0) => 2,
            Some(0xEF) if peek(1)? == Some(0xBB) && peek(2)? == Some(0xBF) => 3,
            _ => 0,
        })
    }

    fn offset(&self) -> u64 {
        self.buffer.dropped + self.buffer.next as u64
    }

    fn unexpected(&self, expected: &str, note: &str) -> Error {
        let text = String::from_utf8_lossy(&self.text[..self.text.len().min(256)]);
        let shown: String = text.chars().take(42).collect();
        let more = if shown.len() < text.len() { "..." } else { "" };
        self.error(format!("expected {expected}, found {shown:?}{more}{note}"))
    }
}
