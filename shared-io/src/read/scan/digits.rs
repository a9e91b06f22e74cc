//! Eight bytes at once, in a `u64` whose lowest byte is the first.
//!
//! Each function takes the window's bytes and places in a batch, so eight bytes follow every place.

use std::convert::TryFrom;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = EACH_BYTE * 0x80;
/// The most digits that always fit an `i128`.
const MAX_DIGITS: usize = 38;

#[inline(always)]
fn load(bytes: &[u8], place: usize) -> u64 {
    u64::from_le_bytes(<[u8; 8]>::try_from(&bytes[place..place + 8]).unwrap())
}

/// Gives the value of digits after an optional `-`. It leaves out `-0`, which an unsigned type has to
/// refuse, and all else that only `str::parse` can decide.
#[inline(always)]
pub fn integer(bytes: &[u8], start: usize, end: usize) -> Option<i128> {
    let is_negative = bytes[start] == b'-';
    let start = start + usize::from(is_negative);
    if !(1..=MAX_DIGITS).contains(&(end - start)) {
        return None;
    }
    // The first group is the short one.
    let mut place = start + (end - start - 1) % 8 + 1;
    let mut size = group(bytes, start, place - start)? as i128;
    while place < end {
        size = size * 100_000_000 + group(bytes, place, 8)? as i128;
        place += 8;
    }
    // Signs are often random, so nothing here branches on one.
    let sign = -i128::from(is_negative);
    (size + sign >= 0).then_some((size + sign) ^ sign)
}

/// Gives the number that 1 to 8 bytes spell, if all are digits.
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
pub fn group(bytes: &[u8], place: usize, count: usize) -> Option<u64> {
    let digits = (load(bytes, place) ^ (EACH_BYTE * b'0' as u64)) << (64 - 8 * count);
    let past_nine = digits.wrapping_add(EACH_BYTE * (0x80 - 10)) | digits;
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (past_nine & TOP_BITS == 0).then_some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

/// Says how many of the eight bytes from `place` on are digits, up to the first that is not. They are
/// ASCII.
#[inline(always)]
pub fn count_digits(bytes: &[u8], place: usize) -> usize {
    let digits = load(bytes, place) ^ (EACH_BYTE * b'0' as u64);
    (digits.wrapping_add(EACH_BYTE * (0x80 - 10)) & TOP_BITS).trailing_zeros() as usize / 8
}
