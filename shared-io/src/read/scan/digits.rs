//! Eight bytes at once, in a `u64` whose lowest byte is the first.
//!
//! Each function takes the window's bytes and places in a batch, so eight bytes follow every place.

use crate::read::window::{value_of, EACH};
use std::convert::TryFrom;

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

/// Gives the number in 1 to 8 bytes, if all are digits.
#[inline(always)]
pub fn group(bytes: &[u8], place: usize, count: usize) -> Option<u64> {
    value_of((load(bytes, place) ^ (EACH * b'0' as u64)) << (64 - 8 * count))
}

/// Says how many of the eight bytes from `place` on are digits, up to the first that is not. They are
/// ASCII.
#[inline(always)]
pub fn count_digits(bytes: &[u8], place: usize) -> usize {
    let digits = load(bytes, place) ^ (EACH * b'0' as u64);
    (digits.wrapping_add(EACH * (0x80 - 10)) & EACH << 7).trailing_zeros() as usize / 8
}
