use super::fmt;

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
#[derive(Clone, Debug)]
pub struct Error(pub(super) String);

/// Escapes control characters, since the message may quote the input.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c.is_control() {
            true => f.write_str(&c.escape_debug().to_string()),
            false => f.write_str(&c.to_string()),
        })
    }
}

impl std::error::Error for Error {}
