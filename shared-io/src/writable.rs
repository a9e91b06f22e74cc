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

writable!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize: |self, output| {
    output.fill(32, |room| decimal(*self as _, room))
});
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

/// Writes a value of at most 64 bits, and returns its length.
#[inline(always)]
fn decimal(value: i128, room: &mut [u8]) -> usize {
    let (n, mut length) = (value.unsigned_abs() as u64, (value < 0) as usize);
    room[0] = b'-';
    // Writes eight digits, less the leading zeros that come before the `stop` bit. No branch asks how many.
    let mut eight = |n: u64, stop: u64| {
        let digits =
            DIGITS[n as usize / 10_000] as u64 | (DIGITS[n as usize % 10_000] as u64) << 32;
        let zeros = (digits | stop).trailing_zeros() / 8;
        room[length..][..8].copy_from_slice(
            &(digits.rotate_right(8 * zeros) | 0x3030_3030_3030_3030).to_le_bytes(),
        );
        length += 8 - zeros as usize;
    };
    // A tenth of the numbers up to 10^9 are below 10^8, so a branch there would often be guessed wrong.
    if n < E8 / 10 {
        eight(n, 1 << 56);
    } else if n < E8 * 10_000 {
        eight(n / E8, 0);
        eight(n % E8, 1);
    } else {
        eight(n / E8 / E8, 0);
        eight(n / E8 % E8, (n >= E8 * E8).into());
        eight(n % E8, 1);
    }
    length
}
