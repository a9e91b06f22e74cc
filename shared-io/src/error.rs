use std::fmt;

/// The result of anything that reads input.
///
/// ```
/// fn area(input: &mut shared_io::Reader) -> shared_io::Result<u64> {
///     let (width, height): (u64, u64) = input.read()?;
///     Ok(width * height)
/// }
/// assert_eq!(area(&mut shared_io::Reader::new("3 4".as_bytes())).unwrap(), 12);
/// ```
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One line that says where and why reading or writing failed.
///
/// ```
/// let mut input = shared_io::Reader::new("\n\n5x".as_bytes());
/// let error = input.read::<i32>().unwrap_err();
/// assert_eq!(error.to_string(), r#"line 3: expected i32, found "5x""#);
/// ```
#[derive(Debug)]
pub struct Error(String);

impl Error {
    /// Escapes control characters, since the message may quote the input.
    pub(crate) fn new(message: fmt::Arguments) -> Self {
        let mut line = String::new();
        for c in message.to_string().chars() {
            if c.is_control() {
                line.extend(c.escape_debug());
            } else {
                line.push(c);
            }
        }
        Self(line)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
