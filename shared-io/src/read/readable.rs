use super::reader::Reader;
use super::scan::token::Token;
use super::text::MAX_NUMBER;
use crate::error::Result;
use std::str::FromStr;

/// A type that [`Reader::read`] can read.
///
/// | Type | Takes |
/// |---|---|
/// | every integer type, `f64`, `f32` | one token, as `str::parse` reads it |
/// | `char` | one token of one character |
/// | `String` | one token of UTF-8 |
/// | `Vec<u8>` | one token's bytes, such as a row of a grid |
/// | `Vec<char>` | one token's characters |
/// | `[T; N]`, a tuple of two to eight | its parts in order |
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

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read_from(input: &mut Reader) -> Result<Self> {
                input.integer(stringify!($type))
            }
        }
    )+};
}

integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

impl Readable for f64 {
    #[inline]
    fn read_from(input: &mut Reader) -> Result<Self> {
        input.parse("f64", |token| {
            token.exact_real().or_else(|| parse_number(token))
        })
    }
}

/// Rounding an `f64` once more could give another result than `str::parse` does.
impl Readable for f32 {
    fn read_from(input: &mut Reader) -> Result<Self> {
        input.parse("f32", parse_number)
    }
}

fn parse_number<T: FromStr>(token: Token) -> Option<T> {
    Some(token.as_str())
        .filter(|text| text.len() <= MAX_NUMBER)?
        .parse()
        .ok()
}

impl Readable for char {
    #[inline]
    fn read_from(input: &mut Reader) -> Result<Self> {
        input.parse("char", |token| match token.as_str().as_bytes() {
            &[only] => Some(only.into()),
            _ => None,
        })
    }
}

impl Readable for String {
    #[inline]
    fn read_from(input: &mut Reader) -> Result<Self> {
        Ok(input.word()?.to_owned())
    }
}

impl Readable for Vec<u8> {
    fn read_from(input: &mut Reader) -> Result<Self> {
        Ok(input.bytes()?.to_vec())
    }
}

impl Readable for Vec<char> {
    fn read_from(input: &mut Reader) -> Result<Self> {
        Ok(input.word()?.chars().collect())
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    fn read_from(input: &mut Reader) -> Result<Self> {
        let mut values = [(); N].map(|()| None);
        for value in &mut values {
            *value = Some(input.read()?);
        }
        Ok(values.map(Option::unwrap))
    }
}

/// Makes the impl for these parts, and for each shorter tuple down to a pair.
macro_rules! tuples {
    ($only:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Readable, $($rest: Readable),+> Readable for ($first, $($rest),+) {
            #[inline]
            fn read_from(input: &mut Reader) -> Result<Self> {
                Ok(($first::read_from(input)?, $($rest::read_from(input)?),+))
            }
        }
        tuples!($($rest)+);
    };
}

tuples!(A B C D E F G H);
