use crate::Writer;

/// A type that [`Writer::put`] can write: every integer type, `char`, `str`, `String`, and
/// references to them. Real numbers need a precision, so they go through `write!`.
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
}

macro_rules! writable {
    ($($type:ty),+: |$value:ident, $output:ident| $body:expr) => {$(
        impl Writable for $type {
            #[inline(always)]
            fn write_to(&self, $output: &mut Writer) {
                let $value = self;
                $body
            }
        }
    )+};
}

writable!(i8, i16, i32, i64, isize: |n, output| signed(*n as _, output));
writable!(u8, u16, u32, u64, usize: |n, output| unsigned(*n as _, output));
writable!(i128, u128: |n, output| output.put(n.to_string()));
writable!(str, String: |text, output| output.bytes(text.as_bytes()));
writable!(char: |c, output| output.put(&*c.encode_utf8(&mut [0; 4])));

impl<T: Writable + ?Sized> Writable for &T {
    #[inline(always)]
    fn write_to(&self, output: &mut Writer) {
        T::write_to(self, output);
    }
}

/// The four digits of each number below 10,000, one to a byte, the first in the lowest.
static DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 1;
    while n < 10_000 {
        table[n] = table[n / 10] >> 8 | (n as u32 % 10) << 24;
        n += 1;
    }
    table
};
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);
const E8: u64 = 100_000_000;

#[inline(always)]
fn signed(n: i64, output: &mut Writer) {
    output.append(b"-", usize::from(n < 0));
    unsigned(n.unsigned_abs(), output);
}

#[inline(always)]
fn unsigned(n: u64, output: &mut Writer) {
    if n < E8 {
        return leading(n, output);
    }
    if n < E8 * E8 {
        leading(n / E8, output);
    } else {
        leading(n / E8 / E8, output);
        output.append(&(eight(n / E8 % E8) | ZEROS).to_le_bytes(), 8);
    }
    output.append(&(eight(n % E8) | ZEROS).to_le_bytes(), 8);
}

/// Writes a number below 10^8 without leading zeros, and without a branch on its length.
#[inline(always)]
fn leading(n: u64, output: &mut Writer) {
    let digits = eight(n);
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    output.append(&(digits >> (8 * zeros) | ZEROS).to_le_bytes(), 8 - zeros);
}

#[inline(always)]
fn eight(n: u64) -> u64 {
    let n = n as u32;
    u64::from(DIGITS[(n / 10_000) as usize]) | u64::from(DIGITS[(n % 10_000) as usize]) << 32
}
