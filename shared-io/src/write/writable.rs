#[cfg(not(feature = "simd"))]
use super::decimal;
#[cfg(feature = "simd")]
use super::table as decimal;
use super::writer::Writer;
use std::fmt;

/// A type that [`Writer::put`] can write.
///
/// | Type | Gives |
/// |---|---|
/// | every integer type, `f64`, `f32`, `char`, `str`, `String` | what `{}` gives |
/// | `format_args!(...)` | its text, so any `Display` type and any precision |
/// | a tuple of two to eight | its parts, with spaces between |
/// | a reference to any of these | the same |
///
/// ```
/// use shared_io::{Writable, Writer};
///
/// struct Point(i32, i32);
///
/// impl Writable for Point {
///     fn write_to(&self, output: &mut Writer) {
///         write!(output, "({}, {})", self.0, self.1);
///     }
/// }
///
/// let mut text = Vec::new();
/// Writer::new(&mut text).line(Point(1, 2));
/// assert_eq!(text, b"(1, 2)\n");
/// ```
pub trait Writable {
    /// Writes the value and nothing after it.
    fn write_to(&self, output: &mut Writer);

    /// Writes the value and a line end. An integer does both with one borrow of the buffer.
    #[doc(hidden)]
    #[inline(always)]
    fn write_line_to(&self, output: &mut Writer) {
        self.write_to(output);
        output.append(|buffer| buffer.push(b'\n'));
    }
}

macro_rules! integers {
    ($($type:ty),+) => {$(
        impl Writable for $type {
            #[inline(always)]
            fn write_to(&self, output: &mut Writer) {
                output.append(|buffer| decimal::push(buffer, *self as i128));
            }

            #[inline(always)]
            fn write_line_to(&self, output: &mut Writer) {
                output.append(|buffer| {
                    decimal::push(buffer, *self as i128);
                    buffer.push(b'\n');
                });
            }
        }
    )+};
}

integers!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

macro_rules! as_displayed {
    ($($type:ty),+) => {$(
        impl Writable for $type {
            fn write_to(&self, output: &mut Writer) {
                write!(output, "{self}");
            }
        }
    )+};
}

#[cfg(not(feature = "simd"))]
as_displayed!(i128, u128, f32, f64, fmt::Arguments<'_>);
#[cfg(feature = "simd")]
as_displayed!(f32, f64, fmt::Arguments<'_>);

#[cfg(feature = "simd")]
integers!(i128);

#[cfg(feature = "simd")]
impl Writable for u128 {
    fn write_to(&self, output: &mut Writer) {
        output.append(|buffer| decimal::push_wide(buffer, false, *self));
    }
}

impl Writable for str {
    fn write_to(&self, output: &mut Writer) {
        output.bytes(self.as_bytes());
    }
}

impl Writable for String {
    fn write_to(&self, output: &mut Writer) {
        output.bytes(self.as_bytes());
    }
}

impl Writable for char {
    fn write_to(&self, output: &mut Writer) {
        output.bytes(self.encode_utf8(&mut [0; 4]).as_bytes());
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    fn write_to(&self, output: &mut Writer) {
        T::write_to(self, output);
    }
}

/// Makes the impl for these parts, and for each shorter tuple down to a pair.
macro_rules! tuples {
    ($only:ident) => {};
    ($first:ident $($rest:ident)+) => {
        impl<$first: Writable, $($rest: Writable),+> Writable for ($first, $($rest),+) {
            // Each part is named after its type.
            #[allow(non_snake_case)]
            fn write_to(&self, output: &mut Writer) {
                let ($first, $($rest),+) = self;
                output.put($first);
                $(output.bytes(b" "); output.put($rest);)+
            }
        }
        tuples!($($rest)+);
    };
}

tuples!(A B C D E F G H);
