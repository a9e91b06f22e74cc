use super::decimal;
use super::writable::Writable;
use crate::error::{Error, Result};
use std::{fmt, io, process};

/// The most output that is held back.
const CAPACITY: usize = 1 << 16;
/// The buffer starts this small, since touching memory is much of what a short run costs.
const FIRST_CAPACITY: usize = 1 << 10;

/// Buffered output. Writing returns nothing: the first failure is kept for [`flush`](Self::flush).
///
/// ```
/// let mut text = Vec::new();
/// let mut output = shared_io::Writer::new(&mut text);
/// output.line(42);
/// drop(output);
/// assert_eq!(text, b"42\n");
/// ```
pub struct Writer<'a> {
    sink: Box<dyn io::Write + 'a>,
    buffer: Vec<u8>,
    /// So narrow that adding a length to it needs no check for overflow.
    used: u32,
    status: Result<()>,
    /// Whether a failure ends the program, so that a long print stops with its reader.
    is_stdout: bool,
}

impl<'a> Writer<'a> {
    /// Writes to any sink. It needs no `BufWriter`, and flushes when it is dropped.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// shared_io::Writer::new(&mut text).put("YES");
    /// assert_eq!(text, b"YES");
    /// ```
    pub fn new(sink: impl io::Write + 'a) -> Self {
        Self {
            sink: Box::new(sink),
            buffer: vec![0; FIRST_CAPACITY],
            used: 0,
            status: Ok(()),
            is_stdout: false,
        }
    }

    pub(crate) fn to_stdout() -> Self {
        let mut writer = Self::new(io::stdout());
        writer.is_stdout = true;
        writer
    }

    /// Writes a value and nothing after it.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// shared_io::Writer::new(&mut text).put(-7);
    /// assert_eq!(text, b"-7");
    /// ```
    #[inline(always)]
    pub fn put(&mut self, value: impl Writable) {
        value.write_to(self);
    }

    /// Writes a value and a line end.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// shared_io::Writer::new(&mut text).line("NO");
    /// assert_eq!(text, b"NO\n");
    /// ```
    #[inline(always)]
    pub fn line(&mut self, value: impl Writable) {
        self.put(value);
        self.bytes(b"\n");
    }

    /// Writes values with `separator` between them, and a line end.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// shared_io::Writer::new(&mut text).row(&[1, 2, 3], " ");
    /// assert_eq!(text, b"1 2 3\n");
    /// ```
    pub fn row(&mut self, values: impl IntoIterator<Item = impl Writable>, separator: &str) {
        for (index, value) in values.into_iter().enumerate() {
            if index > 0 {
                self.put(separator);
            }
            self.put(value);
        }
        self.bytes(b"\n");
    }

    /// Writes bytes as they are, such as a row of a grid.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// shared_io::Writer::new(&mut text).bytes(b"#.#");
    /// assert_eq!(text, b"#.#");
    /// ```
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        for piece in bytes.chunks(CAPACITY) {
            self.fill(piece.len(), |room| {
                room.copy_from_slice(piece);
                piece.len()
            });
        }
    }

    /// Makes `write!` and `writeln!` work, with no import and no result to handle.
    ///
    /// ```
    /// let mut text = Vec::new();
    /// writeln!(shared_io::Writer::new(&mut text), "{:.3}", 2.0 / 3.0);
    /// assert_eq!(text, b"0.667\n");
    /// ```
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        struct Text<'w, 'a>(&'w mut Writer<'a>);
        impl fmt::Write for Text<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.put(text);
                Ok(())
            }
        }
        // `Text` never fails, so an error is a broken `Display`, as it is for `format!`.
        fmt::write(&mut Text(self), arguments).expect("a Display implementation failed");
    }

    /// Sends everything written so far. An interactive solution calls it before each read.
    ///
    /// ```
    /// let mut two_bytes = [0; 2];
    /// let mut output = shared_io::Writer::new(&mut two_bytes[..]);
    /// output.line(1);
    /// assert!(output.flush().is_ok());
    /// output.line(2);
    /// assert!(output.flush().is_err());
    /// ```
    #[inline(never)]
    pub fn flush(&mut self) -> Result<()> {
        let pending = &self.buffer[..std::mem::take(&mut self.used) as usize];
        if self.status.is_ok() {
            if let Err(cause) = self
                .sink
                .write_all(pending)
                .and_then(|()| self.sink.flush())
            {
                self.status = Err(self.failure(&cause));
            }
        }
        self.status.clone()
    }

    /// Flushes, and ends the program from any depth. `process::exit` alone would lose the output.
    ///
    /// ```no_run
    /// fn search(depth: u32, output: &mut shared_io::Writer) {
    ///     if depth == 9 {
    ///         output.line("found");
    ///         output.exit();
    ///     }
    ///     search(depth + 1, output);
    /// }
    /// ```
    pub fn exit(&mut self) -> ! {
        if let Err(error) = self.flush() {
            error.report();
            process::exit(1);
        }
        process::exit(0)
    }

    #[inline(always)]
    pub(super) fn integer(&mut self, is_negative: bool, size: u64) {
        self.fill(decimal::ROOM, |room| {
            decimal::write(is_negative, size, room)
        });
    }

    /// Lends `count` bytes of the buffer to `write`, which says how many of them it has used.
    #[inline(always)]
    fn fill(&mut self, count: usize, write: impl FnOnce(&mut [u8]) -> usize) {
        // As a loop, it checks the bounds only once.
        loop {
            let start = self.used as usize;
            match self.buffer.get_mut(start..start + count) {
                Some(room) => return self.used = (start + write(room)) as u32,
                None => self.grow_or_flush(count),
            }
        }
    }

    #[cold]
    fn grow_or_flush(&mut self, count: usize) {
        self.buffer.resize(CAPACITY, 0);
        if self.used as usize + count > CAPACITY {
            let _ = self.flush();
        }
    }

    #[cold]
    fn failure(&self, cause: &io::Error) -> Error {
        let error = Error::new(format!("cannot write the output: {cause}"));
        if self.is_stdout {
            // Whoever closes a pipe has seen enough.
            if cause.kind() == io::ErrorKind::BrokenPipe {
                process::exit(0);
            }
            error.report();
            process::exit(1);
        }
        error
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
