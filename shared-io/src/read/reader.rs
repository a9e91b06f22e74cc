use super::errors::error_at;
use super::feed::{read_once, Feed};
use super::readable::Readable;
use super::window::Supply;
use super::{make_list, Source, MAX_TEXT};
use crate::stdio;
use crate::{Error, Result};
use std::convert::TryFrom;
use std::{fmt, io};

/// Reads tokens and lines, and checks them. Tokens are separated by white space.
///
/// ```
/// let mut input = shared_io::Reader::new("2\n10 -20\n".as_bytes());
/// let count: usize = input.read()?;
/// assert_eq!(input.vec::<i32>(count)?, [10, -20]);
/// # Ok::<(), shared_io::Error>(())
/// ```
pub struct Reader<'a> {
    pub(crate) source: Source,
    feed: Feed<'a>,
    /// This is `Some` for `run`'s reader if `input!` may read too. The reader then uses the global
    /// source. That cannot stay borrowed after a call, so the last word is copied here.
    #[cfg(not(feature = "one-reader"))]
    shared_word: Option<String>,
}

impl<'a> Reader<'a> {
    /// Reads from any source. It needs no `BufReader`.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("7".as_bytes());
    /// assert_eq!(input.read::<u8>()?, 7);
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn new(mut source: impl io::Read + 'a) -> Self {
        Self {
            source: Source::default(),
            feed: Feed::new(move |bytes| read_once(&mut source, bytes)),
            #[cfg(not(feature = "one-reader"))]
            shared_word: None,
        }
    }

    pub(crate) fn on_stdin() -> Self {
        Self {
            source: Source::default(),
            feed: Feed::new(stdio::read_more),
            #[cfg(not(feature = "one-reader"))]
            shared_word: Some(String::new()),
        }
    }

    #[inline(always)]
    pub(super) fn ordinary_integer<T: TryFrom<i128>>(&mut self) -> Option<T> {
        let narrow = |value| T::try_from(value).ok();
        #[cfg(not(feature = "one-reader"))]
        {
            if self.shared_word.is_some() {
                return stdio::source().integer(narrow);
            }
        }
        self.source.integer(narrow)
    }

    /// `read` takes a token of up to `limit` bytes, and gives `None` if it is not what is `expected`.
    #[inline(always)]
    pub(super) fn read_token<T>(
        &mut self,
        expected: &str,
        limit: usize,
        read: impl FnOnce(&mut Source, Supply) -> Option<T>,
    ) -> Result<T> {
        match self.with_source(read) {
            Some(value) if !self.feed.has_failed() => Ok(value),
            _ => Err(self.refusal(expected, limit)),
        }
    }

    #[cold]
    fn refusal(&mut self, expected: &str, limit: usize) -> Error {
        let refusal = self.with_source(|source, _| source.refusal(expected, limit));
        self.feed.error(Some(refusal))
    }

    #[inline(always)]
    fn with_source<T>(&mut self, read: impl FnOnce(&mut Source, Supply) -> T) -> T {
        let feed = &mut self.feed;
        let supply: Supply = &mut |bytes| feed.supply(bytes);
        #[cfg(not(feature = "one-reader"))]
        {
            if self.shared_word.is_some() {
                return read(&mut stdio::source(), supply);
            }
        }
        read(&mut self.source, supply)
    }

    /// Reads one value of any [`Readable`] type. A token that does not parse is consumed too.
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

    /// Reads `count` values. It allocates for the values that it has read, and not for all of `count`
    /// at once.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("#.\n.#\n".as_bytes());
    /// let grid: Vec<Vec<u8>> = input.vec(2)?;
    /// assert_eq!(grid[1][1], b'#');
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn vec<T: Readable>(&mut self, count: usize) -> Result<Vec<T>> {
        make_list(count, || self.read())
    }

    /// Reads `rows` lists of `columns` values.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("1 2 3\n4 5 6\n".as_bytes());
    /// assert_eq!(input.matrix::<u8>(2, 3)?, [[1, 2, 3], [4, 5, 6]]);
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn matrix<T: Readable>(&mut self, rows: usize, columns: usize) -> Result<Vec<Vec<T>>> {
        (0..rows).map(|_| self.vec(columns)).collect()
    }

    /// Reads a position that is counted from 1, and gives it counted from 0. It refuses 0.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("3 0".as_bytes());
    /// assert_eq!(input.index()?, 2);
    /// assert!(input.index().is_err());
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    #[inline]
    pub fn index(&mut self) -> Result<usize> {
        let position: usize = self.read()?;
        position
            .checked_sub(1)
            .ok_or_else(|| self.error("expected a position counted from 1, found 0"))
    }

    /// This is what `input!` calls for `Isize1`.
    #[doc(hidden)]
    pub fn signed_index(&mut self) -> Result<isize> {
        let position = self.read::<isize>()?.checked_sub(1);
        position.ok_or_else(|| self.error("expected an isize that 1 can be taken from"))
    }

    /// Borrows the next token, with no allocation. The borrow ends when the word was last used.
    ///
    /// ```
    /// let (mut input, mut stack) = (shared_io::Reader::new("push 3 pop push 4".as_bytes()), Vec::new());
    /// while !input.at_end()? {
    ///     match input.word()? {
    ///         "push" => stack.push(input.read::<i32>()?),
    ///         _ => drop(stack.pop()),
    ///     }
    /// }
    /// assert_eq!(stack, [4]);
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    #[inline(always)]
    pub fn word(&mut self) -> Result<&str> {
        const EXPECTED: &str = "a UTF-8 word";
        #[cfg(not(feature = "one-reader"))]
        {
            if let Some(mut copy) = self.shared_word.as_mut().map(std::mem::take) {
                self.read_token(EXPECTED, MAX_TEXT, |source, supply| {
                    let word = source.word(MAX_TEXT, supply).ok();
                    word.map(|word| word.clone_into(&mut copy))
                })?;
                return Ok(self.shared_word.insert(copy));
            }
        }
        let feed = &mut self.feed;
        match self.source.word(MAX_TEXT, &mut |bytes| feed.supply(bytes)) {
            Ok(word) if !feed.has_failed() => Ok(word),
            other => Err(feed.error(other.err().map(|window| window.refusal(EXPECTED, MAX_TEXT)))),
        }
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
        let line = self.next_line()?;
        line.ok_or_else(|| self.error("expected a line, found the end of the input"))
    }

    /// Reads a line as [`read_line`](Self::read_line) does, but gives `None` at the end of the input.
    /// This is the way to read lines to the end: it gives every line, blank ones too.
    ///
    /// ```
    /// let mut input = shared_io::Reader::new("a\n\n b\n  \n".as_bytes());
    /// let mut lines = Vec::new();
    /// while let Some(line) = input.next_line()? {
    ///     lines.push(line);
    /// }
    /// assert_eq!(lines, ["a", "", " b", "  "]);
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn next_line(&mut self) -> Result<Option<String>> {
        match self.with_source(Source::next_line) {
            Ok(line) if !self.feed.has_failed() => Ok(line),
            other => Err(self.feed.error(other.err())),
        }
    }

    /// Says whether only white space is left. It consumes no input. For lines, which may be blank, see
    /// [`next_line`](Self::next_line).
    ///
    /// ```
    /// let (mut input, mut sum) = (shared_io::Reader::new("1 2\n3\n\n".as_bytes()), 0);
    /// while !input.at_end()? {
    ///     sum += input.read::<u8>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), shared_io::Error>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        match self.with_source(Source::at_end) {
            is_at_end if !self.feed.has_failed() => Ok(is_at_end),
            _ => Err(self.feed.error(None)),
        }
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
        let message = message.to_string();
        #[cfg(not(feature = "one-reader"))]
        {
            if self.shared_word.is_some() {
                return Error(error_at(stdio::source().line_number(), &message));
            }
        }
        Error(error_at(self.source.line_number(), &message))
    }
}
