use super::Writer;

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
            fn write_to(&$value, $output: &mut Writer) { $body }
        }
    )+};
}

writable!(i8, i16, i32, i64, isize: |self, output| decimal(*self < 0, self.unsigned_abs() as _, output));
writable!(u8, u16, u32, u64, usize: |self, output| decimal(false, *self as _, output));
writable!(i128, u128: |self, output| output.put(self.to_string()));
writable!(str, String: |self, output| output.bytes(self.as_ref()));
writable!(char: |self, output| output.put(&*self.encode_utf8(&mut [0; 4])));

impl<T: Writable + ?Sized> Writable for &T {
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
const E8: u64 = 100_000_000;

#[inline(always)]
fn decimal(minus: bool, n: u64, output: &mut Writer) {
    let (room, mut length) = (output.room(32), minus as usize);
    room[0] = b'-';
    // Writes eight digits, less the leading zeros if they are the first. No branch asks how many.
    let mut eight = |n: u64, first: bool| {
        let digits = DIGITS[n as usize / 10_000] as u64 | (DIGITS[n as usize % 10_000] as u64) << 32;
        let zeros = if first { (digits | 1 << 56).trailing_zeros() as usize / 8 } else { 0 };
        room[length..length + 8].copy_from_slice(&(digits >> (8 * zeros) | 0x3030_3030_3030_3030).to_le_bytes());
        length += 8 - zeros;
    };
    if n < E8 {
        eight(n, true);
    } else if n < E8 * E8 {
        eight(n / E8, true);
        eight(n % E8, false);
    } else {
        eight(n / E8 / E8, true);
        eight(n / E8 % E8, false);
        eight(n % E8, false);
    }
    output.used += length;
}
