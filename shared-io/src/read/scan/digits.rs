//! Eight ASCII bytes at once, in a `u64` whose lowest byte is the first.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const ZERO_DIGITS: u64 = EACH_BYTE * b'0' as u64;
/// Adding it sets the top bit of each byte that is 10 or more.
const PAST_NINE: u64 = EACH_BYTE * (0x80 - 10);
const TOP_BITS: u64 = EACH_BYTE * 0x80;
const LOW_BYTE_OF_EACH_PAIR: u64 = 0x00FF_00FF_00FF_00FF;
const LOW_HALF_OF_EACH_FOUR: u64 = 0x0000_FFFF_0000_FFFF;

/// The number that the first `count` bytes spell, if all are digits. `count` is 1 to 8.
///
/// Each product adds every lane, times its place value, to the next lane:
///
/// ```text
/// "1234 x.." and 4    0  0  0  0  1  2  3  4     shifted, so that zeros lead
/// times 10 + next        0     0    12    34
/// times 100 + next             0        1234
/// times 10,000 + next                   1234
/// ```
#[inline(always)]
pub fn value(bytes: u64, count: usize) -> Option<u64> {
    let digits = (bytes ^ ZERO_DIGITS) << (64 - 8 * count);
    if digits.wrapping_add(PAST_NINE) & TOP_BITS != 0 {
        return None;
    }
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & LOW_BYTE_OF_EACH_PAIR;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & LOW_HALF_OF_EACH_FOUR;
    Some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// How many digits the bytes start with: 2 for `"12.5 7 8"`.
#[inline(always)]
pub fn leading(bytes: u64) -> usize {
    let others = (bytes ^ ZERO_DIGITS).wrapping_add(PAST_NINE) & TOP_BITS;
    others.trailing_zeros() as usize / 8
}
