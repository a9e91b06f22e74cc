use super::{scan::Scanner, *};
use std::str::{from_utf8, FromStr};

/// Reads tokens and lines, and checks them. Tokens are separated by white space.
///
/// ```
/// let mut input = shared_io::Reader::new("2\n10 -20\n".as_bytes());
/// let count: usize = input.read()?;
/// assert_eq!(input.vec::<i32>(count)?, [10, -20]);
/// # Ok::<(), shared_io::Error>(())
/// ```
pub struct Reader<'a> {
    pub(super) scanner: Scanner<'a>,
    /// The last token or line that the slow path took.
    text: Vec<u8>,
}

impl<'a> Reader<'a> {
    /// Reads from any source. It needs no `BufReader`.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("7".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn new(source: impl io::Read + 'a) -> Self {
        Self {
            scanner: Scanner::new(Buffer::new(Box::new(source))),
            text: Vec::new(),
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
        let buffer = self.scanner.settle();
        if buffer.skipped_to == buffer.next {
            return Err(self.error("expected a line, found over 64 KiB of white space"));
        }
        let mut line = self.rest_of_line()?;
        if !line.trim().is_empty() {
            return Ok(line);
        }
        let buffer = self.scanner.settle();
        for line_end in [b'\r', b'\n'] {
            if buffer.peek(0)? == Some(line_end) {
                buffer.next += 1;
            }
        }
        line = self.rest_of_line()?;
        if line.is_empty() && self.scanner.settle().peek(0)?.is_none() {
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
        Ok(self.scanner.unread.is_empty() && self.scanner.settle().at_end()?)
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
    pub fn error(&self, message: impl fmt::Display) -> Error {
        let (buffer, end) = (&self.scanner.buffer, self.scanner.position());
        // A last CR has no byte after it yet to be counted at.
        let line = buffer.line_ends(end) + (buffer.bytes[end - 1] == b'\r') as u64;
        Error(format!("line {}: {message}", line.max(1)))
    }

    /// The slow path, which has the last word on what a token means.
    #[cold]
    pub(super) fn parse<T: FromStr>(&mut self, kind: &str, limit: usize) -> Result<T> {
        let value = from_utf8(self.token(kind, limit)?)
            .ok()
            .and_then(|text| text.parse().ok());
        value.ok_or_else(|| self.unexpected(kind, ""))
    }

    pub(super) fn token(&mut self, kind: &str, limit: usize) -> Result<&[u8]> {
        let buffer = self.scanner.settle();
        while let length @ 1.. = buffer.blank_at(0)? {
            buffer.next += length;
        }
        self.take(kind, limit, false)?;
        match self.text[..] {
            [] => Err(self.error(format!("expected {kind}, found the end of the input"))),
            _ => Ok(&self.text),
        }
    }

    /// Leaves the line end unread, so that no read waits to see whether an LF follows a CR.
    fn rest_of_line(&mut self) -> Result<String> {
        self.take("a line", MAX_TEXT, true)?;
        let line = from_utf8(&self.text).map_err(|_| self.unexpected("a line", ""))?;
        let line = line.trim_start_matches('\u{feff}');
        Ok(line.trim_end_matches(char::from(CTRL_Z)).to_owned())
    }

    /// Moves input into `text` up to the end of the line, or of the token if not `in_line`.
    fn take(&mut self, kind: &str, limit: usize, in_line: bool) -> Result<()> {
        let (buffer, text) = (self.scanner.settle(), &mut self.text);
        text.clear();
        while text.len() <= limit
            && !matches!(buffer.peek(0)?, None | Some(b'\r' | b'\n'))
            && (in_line || buffer.blank_at(0)? == 0)
        {
            // What cannot start a line end, or for a token any separator, goes in one piece.
            let unread = &buffer.bytes[buffer.next..buffer.end];
            let length = 1 + unread[1..]
                .iter()
                .take_while(|&&b| if in_line { b > 13 } else { b as i8 > 32 })
                .count();
            text.extend(&unread[..length]);
            buffer.next += length;
        }
        let note = match text[..] {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] => {
                " (UTF-16? Save it as UTF-8)".into()
            }
            _ if text.len() > limit => format!(" (over {limit} bytes)"),
            _ => return Ok(()),
        };
        Err(self.unexpected(kind, &note))
    }

    pub(super) fn unexpected(&self, kind: &str, note: &str) -> Error {
        let text = String::from_utf8_lossy(&self.text[..self.text.len().min(256)]);
        let shown: String = text.chars().take(42).collect();
        let more = if shown.len() < text.len() { "..." } else { "" };
        self.error(format!("expected {kind}, found {shown:?}{more}{note}"))
    }
}
