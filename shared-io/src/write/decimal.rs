//! Writes an integer eight digits at a time, with no branch on how many digits a group has.

const E8: u64 = 100_000_000;
const ZERO_DIGITS: u64 = 0x3030_3030_3030_3030;

/// The size of `value` has to fit a `u64`.
#[inline]
pub fn push(text: &mut Vec<u8>, value: i128) {
    push_if(text, value <= 0, if value == 0 { b'0' } else { b'-' });
    push_digits(text, value.unsigned_abs() as u64);
}

/// It does not branch, since signs and lengths are often random.
fn push_if(text: &mut Vec<u8>, is_wanted: bool, byte: u8) {
    text.push(byte);
    text.truncate(text.len() - usize::from(!is_wanted));
}

/// Pushes no leading zero, and so nothing for 0.
fn push_digits(text: &mut Vec<u8>, size: u64) {
    let digits = spread(size % E8);
    let mut zeros = 0;
    if size >= E8 * 10 {
        push_digits(text, size / E8);
    } else if size >= E8 / 10 {
        // Answers modulo 10^9 + 7 have eight or nine digits.
        push_if(text, size >= E8, b'0' + (size / E8) as u8);
    } else {
        zeros = digits.trailing_zeros() / 8;
    }
    text.extend_from_slice(&(digits.rotate_right(8 * zeros) | ZERO_DIGITS).to_le_bytes());
    text.truncate(text.len() - zeros as usize);
}

/// The eight digits of a value below 10^8, one to a byte, the first in the lowest.
///
/// Each step halves every lane. A product and a shift divide all lanes at once, by 100 and by 10.
fn spread(value: u64) -> u64 {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7F_0000_007F;
    let pairs = hundreds | (fours - hundreds * 100) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    tens | (pairs - tens * 10) << 8
}
