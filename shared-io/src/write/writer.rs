use crate::stdio::{output, report, CAPACITY};
use crate::{Error, Result, Writable};
use std::process::exit;
use std::{fmt, io};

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
    /// This is `None` for `run`'s writer, which writes where `println!` does.
    sink: Option<Box<dyn io::Write + 'a>>,
    buffer: Vec<u8>,
    status: Result<()>,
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
            sink: Some(Box::new(sink)),
            buffer: Vec::new(),
            status: Ok(()),
        }
    }

    pub(crate) fn on_stdout() -> Self {
        Self {
            sink: None,
            buffer: Vec::new(),
            status: Ok(()),
        }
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
        value.write_line_to(self);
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
        self.append(|buffer| buffer.push(b'\n'));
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
            self.append(|buffer| buffer.extend_from_slice(piece));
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

    /// Sends everything written so far.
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
        let Some(sink) = &mut self.sink else {
            output::flush();
            return Ok(());
        };
        if self.status.is_ok() {
            let sent = sink.write_all(&self.buffer).and_then(|()| sink.flush());
            self.status = sent.map_err(|cause| Error(format!("cannot write the output: {cause}")));
        }
        self.buffer.clear();
        self.status.clone()
    }

    /// Flushes, and ends the program from any depth. `process::exit` sends the output of `run`'s
    /// writer too, but not that of one from [`new`](Self::new).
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
            report(&error.0);
            exit(1);
        }
        exit(0)
    }

    #[inline(always)]
    pub(super) fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        if self.sink.is_none() {
            return output::append(write);
        }
        write(&mut self.buffer);
        if self.buffer.len() >= CAPACITY {
            let _ = self.flush();
        }
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        // The global buffer is flushed at exit.
        if self.sink.is_some() {
            let _ = self.flush();
        }
    }
}
