use super::MAX_TEXT;
use crate::{Reader, Result};
use std::{convert::TryFrom, str::FromStr};

/// The longest number, in bytes. It leaves room for the exact decimal form of any `f64`.
const MAX_NUMBER: usize = 4096;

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

macro_rules! tokens {
    ($read:ident: $($type:ty),+) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read_from(input: &mut Reader) -> Result<Self> {
                $read(input, stringify!($type))
            }
        }
    )+};
}

tokens!(integer: i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);
tokens!(parsed: f32, f64, char);

#[inline(always)]
fn integer<T: FromStr + TryFrom<i128> + 'static>(input: &mut Reader, expected: &str) -> Result<T> {
    match input.ordinary_integer() {
        Some(value) => Ok(value),
        None => unusual_integer(input, expected),
    }
}

/// This is a function of its own, since inside the caller's loop it slows that by a tenth.
#[cold]
fn unusual_integer<T: FromStr + 'static>(input: &mut Reader, expected: &str) -> Result<T> {
    parsed(input, expected)
}

#[inline(always)]
fn parsed<T: FromStr + 'static>(input: &mut Reader, expected: &str) -> Result<T> {
    input.read_token(
        expected,
        MAX_NUMBER,
        #[inline(always)]
        |source, supply| source.parse_next(MAX_NUMBER, supply),
    )
}

impl Readable for String {
    fn read_from(input: &mut Reader) -> Result<Self> {
        Ok(input.word()?.to_owned())
    }
}

impl Readable for Vec<u8> {
    fn read_from(input: &mut Reader) -> Result<Self> {
        input.read_token("a word", MAX_TEXT, |source, supply| {
            source.raw_word(supply).map(<[u8]>::to_vec)
        })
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
