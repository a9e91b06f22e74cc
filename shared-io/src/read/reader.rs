#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
use super::buffer::Buffer as Source;
use super::readable::Readable;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
use super::scan::Scanner as Source;
use crate::error::{Error, Result};
use std::{fmt, io};

/// The most values that a list gets room for before they have arrived.
const MAX_RESERVED: usize = 4096;

/// Reads tokens and lines, and checks them. Tokens are separated by white space.
///
/// ```
/// let mut input = shared_io::Reader::new("2\n10 -20\n".as_bytes());
/// let count: usize = input.read()?;
/// assert_eq!(input.vec::<i32>(count)?, [10, -20]);
/// # Ok::<(), shared_io::Error>(())
/// ```
pub struct Reader<'a> {
    pub(crate) source: Source<'a>,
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
        let source = Source::new(Box::new(source));
        Self { source }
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
        let mut values = Vec::with_capacity(count.min(MAX_RESERVED));
        for _ in 0..count {
            values.push(self.read()?);
        }
        Ok(values)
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

    /// Lends the next token, with no allocation. The loan ends when the word was last used.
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
    #[inline]
    pub fn word(&mut self) -> Result<&str> {
        self.source.word()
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
        self.source.read_line()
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
        self.source.at_end()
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
        // The message may quote the input.
        let mut escaped = String::new();
        for character in message.to_string().chars() {
            match character.is_control() {
                true => escaped.extend(character.escape_debug()),
                false => escaped.push(character),
            }
        }
        self.source.error(&escaped)
    }
}
