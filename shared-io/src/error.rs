use std::{char, error, fmt, num, str};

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
pub struct Error(pub(super) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for Error {}

macro_rules! from_parse_errors {
    ($($cause:ty),+) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self(format!("cannot parse: {cause}"))
            }
        }
    )+};
}

from_parse_errors!(num::ParseIntError, num::ParseFloatError);
from_parse_errors!(char::ParseCharError, str::ParseBoolError);
