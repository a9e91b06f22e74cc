use crate::reader::MAX_TEXT;
use crate::{Reader, Result};

/// The longest number, in bytes. It leaves room for the exact decimal form of any `f64`.
const MAX_NUMBER: usize = 4096;

/// A type that [`Reader::read`] can read.
///
/// | Type | Takes |
/// |---|---|
/// | every integer type, `f64` | one token, as `str::parse` reads it |
/// | `char` | one token of one character |
/// | `String` | one token of UTF-8 |
/// | `Vec<u8>` | one token's bytes, such as a row of a grid |
/// | a tuple of two to six | its parts in order |
///
/// ```
/// use shared_io::{Readable, Reader, Result};
///
/// struct Point(i32, i32);
///
/// impl Readable for Point {
///     fn read_from(input: &mut Reader) -> Result<Self> {
///         Ok(Point(input.read()?, input.read()?))
///     }
/// }
///
/// let points: Vec<Point> = Reader::new("1 2\n3 4".as_bytes()).vec(2)?;
/// assert_eq!(points[1].0 + points[1].1, 7);
/// # Ok::<(), shared_io::Error>(())
/// ```
pub trait Readable: Sized {
    /// Reads one value.
    fn read_from(input: &mut Reader) -> Result<Self>;
}

macro_rules! readable_integers {
    ($($type:ty),+) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read_from(input: &mut Reader) -> Result<Self> {
                match input.plain_integer(Self::MIN != 0, Self::MAX as u64) {
                    Some(value) => Ok(value as Self),
                    None => input.parse(stringify!($type), MAX_NUMBER),
                }
            }
        }
    )+};
}

readable_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Readable for f64 {
    fn read_from(input: &mut Reader) -> Result<Self> {
        input.parse("f64", MAX_NUMBER)
    }
}

impl Readable for char {
    fn read_from(input: &mut Reader) -> Result<Self> {
        input.parse("one character", MAX_NUMBER)
    }
}

impl Readable for String {
    fn read_from(input: &mut Reader) -> Result<Self> {
        input.parse("a UTF-8 word", MAX_TEXT)
    }
}

impl Readable for Vec<u8> {
    fn read_from(input: &mut Reader) -> Result<Self> {
        Ok(input.token("a word", MAX_TEXT)?.to_vec())
    }
}

macro_rules! readable_tuples {
    ($(($($part:ident),+))+) => {$(
        impl<$($part: Readable),+> Readable for ($($part,)+) {
            #[inline(always)]
            fn read_from(input: &mut Reader) -> Result<Self> {
                Ok(($($part::read_from(input)?,)+))
            }
        }
    )+};
}

readable_tuples!((A, B)(A, B, C)(A, B, C, D)(A, B, C, D, E)(A, B, C, D, E, F));
