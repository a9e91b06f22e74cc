use super::*;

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

macro_rules! readable {
    ($($type:ty),+: |$input:ident, $name:pat_param| $body:expr) => {$(
        impl Readable for $type {
            #[inline(always)]
            fn read_from($input: &mut Reader) -> Result<Self> {
                let $name = stringify!($type);
                $body
            }
        }
    )+};
}

readable!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize: |input, name| {
    match input.scanner.take(Self::MIN != 0, Self::MAX as _) {
        Some(value) => Ok(value as _),
        None => input.parse(name, MAX_NUMBER),
    }
});
readable!(f64, char: |input, name| input.parse(name, MAX_NUMBER));
readable!(String: |input, _| input.parse("a UTF-8 word", MAX_TEXT));
readable!(Vec<u8>: |input, _| Ok(input.token("a word", MAX_TEXT)?.into()));

macro_rules! tuples {
    ($(($($part:ident)+))+) => {$(
        impl<$($part: Readable),+> Readable for ($($part),+) {
            fn read_from(input: &mut Reader) -> Result<Self> {
                Ok(($($part::read_from(input)?),+))
            }
        }
    )+};
}

tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
