use crate::{Error, Result, Writable};
use std::{fmt, io};

const CAPACITY: usize = 1 << 16;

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
    used: usize,
    status: io::Result<()>,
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
        Self { sink: Box::new(sink), buffer: vec![0; CAPACITY], used: 0, status: Ok(()) }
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
    #[inline(always)]
    pub fn bytes(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(CAPACITY) {
            self.append(chunk, chunk.len());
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
    pub fn flush(&mut self) -> Result<()> {
        self.send();
        let status = self.status.as_ref().copied();
        status.map_err(|e| Error::new(format_args!("cannot write the output: {e}")))
    }

    /// Keeps the first `length` of `bytes`. Copying a fixed size is faster than an exact one.
    #[inline(always)]
    pub(crate) fn append(&mut self, bytes: &[u8], length: usize) {
        if self.used + bytes.len() > self.buffer.len() {
            self.send();
        }
        let used = self.used;
        self.buffer[used..used + bytes.len()].copy_from_slice(bytes);
        self.used = used + length;
    }

    #[cold]
    fn send(&mut self) {
        if self.status.is_ok() {
            let sent = self.sink.write_all(&self.buffer[..self.used]);
            self.status = sent.and_then(|()| self.sink.flush());
        }
        self.used = 0;
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        self.send();
    }
}
