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
            fn write_to(&self, $output: &mut Writer) {
                let $value = self;
                $body
            }
        }
    )+};
}

writable!(i8, i16, i32, i64, isize: |n, output| {
    output.append(b"-", (*n < 0).into());
    output.put(n.unsigned_abs())
});
writable!(u8, u16, u32, u64, usize: |n, output| decimal(*n as _, output));
writable!(i128, u128: |n, output| output.put(n.to_string()));
writable!(str, String: |text, output| output.bytes(text.as_bytes()));
writable!(char: |c, output| output.put(&*c.encode_utf8(&mut [0; 4])));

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
fn decimal(n: u64, output: &mut Writer) {
    if n < E8 {
        return eight(n, true, output);
    }
    if n >= E8 * E8 {
        eight(n / E8 / E8, true, output);
    }
    eight(n / E8 % E8, n < E8 * E8, output);
    eight(n % E8, false, output);
}

/// Writes eight digits, less the leading zeros if they are the first. No branch asks how many.
fn eight(n: u64, first: bool, output: &mut Writer) {
    let [high, low] = [n / 10_000, n % 10_000].map(|four| DIGITS[four as usize] as u64);
    let digits = high | low << 32;
    let zeros = (digits | 1 << 56 | !first as u64).trailing_zeros() as usize / 8;
    output.append(&(digits >> (8 * zeros) | 0x3030_3030_3030_3030).to_le_bytes(), 8 - zeros);
}
