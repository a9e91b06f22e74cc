use super::*;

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
    buffer: Box<[u8; CAPACITY]>,
    used: usize,
    status: Result<()>,
    /// Lets `run` end the program, so that a long print stops with its reader.
    pub(super) on_failure: fn(io::ErrorKind, &Error),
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
            buffer: Box::new([0; CAPACITY]),
            used: 0,
            status: Ok(()),
            on_failure: |_, _| {},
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
        for chunk in bytes.chunks(CAPACITY) {
            self.fill(chunk.len(), |room| {
                room.copy_from_slice(chunk);
                room.len()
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
    #[cold]
    pub fn flush(&mut self) -> Result<()> {
        let pending = &self.buffer[..std::mem::take(&mut self.used)];
        self.status.clone()?;
        if let Err(e) = self
            .sink
            .write_all(pending)
            .and_then(|()| self.sink.flush())
        {
            let error = Error(format!("cannot write the output: {e}"));
            (self.on_failure)(e.kind(), &error);
            self.status = Err(error);
        }
        self.status.clone()
    }

    /// Lends `write` the next `room` bytes of the buffer, and keeps as many as it returns.
    #[inline(always)]
    pub(super) fn fill(&mut self, room: usize, write: impl FnOnce(&mut [u8]) -> usize) {
        if self.used > CAPACITY - room {
            let _ = self.flush();
        }
        let used = self.used;
        self.used = used + write(&mut self.buffer[used..used + room]);
    }
}

impl Drop for Writer<'_> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}
