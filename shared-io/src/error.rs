use std::char::ParseCharError;
use std::fmt::{self, Display, Write as _};
use std::io::{self, Write as _};
use std::num::{ParseFloatError, ParseIntError};
use std::str::ParseBoolError;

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

/// One line that says where and why reading or writing failed. `?` makes one from a failed `str::parse`.
///
/// ```
/// let mut input = shared_io::Reader::new("\n\n5x".as_bytes());
/// let error = input.read::<i32>().unwrap_err();
/// assert_eq!(error.to_string(), r#"line 3: expected i32, found "5x""#);
/// ```
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    pub(super) fn new(message: String) -> Self {
        Self(message)
    }

    #[cold]
    pub(super) fn on_line(line: u64, message: &dyn Display) -> Self {
        Self(format!("line {line}: {message}"))
    }

    /// Prints it on stderr. Unlike `eprintln!`, this cannot panic.
    pub(super) fn report(&self) {
        let _ = io::stderr().write_all(format!("{self}\n").as_bytes());
    }
}

/// Escapes control characters, since the message may quote the input.
impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for character in self.0.chars() {
            if character.is_control() {
                character.escape_debug().fmt(f)?;
            } else {
                f.write_char(character)?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

macro_rules! from_parse_errors {
    ($($cause:ty),+) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self(format!("cannot parse: {cause}"))
            }
        }
    )+};
}

from_parse_errors!(
    ParseIntError,
    ParseFloatError,
    ParseCharError,
    ParseBoolError
);
