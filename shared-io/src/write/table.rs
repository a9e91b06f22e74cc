//! The feature `simd`: writes an integer by looking up four digits at a time.

use std::convert::TryFrom;

/// A sign, 20 digits, and what the last store of eight bytes may write past them.
const ROOM: usize = 32;

const E8: u64 = 100_000_000;
const ZERO_DIGITS: u64 = 0x3030_3030_3030_3030;
/// This bit in the first of eight digits keeps their leading zeros.
const KEEP_ALL: u64 = 1;
const KEEP_NONE: u64 = 0;

#[inline(always)]
pub fn push(text: &mut Vec<u8>, value: i128) {
    match u64::try_from(value.unsigned_abs()) {
        Ok(size) => push_narrow(text, value < 0, size),
        Err(_) => push_wide(text, value < 0, value.unsigned_abs()),
    }
}

pub fn push_wide(text: &mut Vec<u8>, is_negative: bool, size: u128) {
    const E16: u128 = (E8 * E8) as u128;
    if let Ok(size) = u64::try_from(size) {
        return push_narrow(text, is_negative, size);
    }
    push_wide(text, is_negative, size / E16);
    let last = (size % E16) as u64;
    for group in [last / E8, last % E8] {
        text.extend_from_slice(&(spread(group) | ZERO_DIGITS).to_le_bytes());
    }
}

#[inline(always)]
fn push_narrow(text: &mut Vec<u8>, is_negative: bool, size: u64) {
    if size < 10 && !is_negative {
        return text.push(b'0' + size as u8);
    }
    let start = text.len();
    // The sign is overwritten unless it counts, since signs are often random.
    text.extend_from_slice(&[b'-'; ROOM]);
    let room = &mut text[start..start + ROOM];
    let mut length = usize::from(is_negative);
    let mut group = |value: u64, keep: u64| {
        let digits = spread(value);
        let zeros = (digits | keep).trailing_zeros() / 8;
        let text = digits.rotate_right(8 * zeros) | ZERO_DIGITS;
        room[length..length + 8].copy_from_slice(&text.to_le_bytes());
        length += 8 - zeros as usize;
    };
    // A tenth of the numbers up to 10^9 are below 10^8, so a branch there would often be mispredicted.
    if size < E8 / 10 {
        group(size, KEEP_NONE);
    } else if size < E8 * 10_000 {
        group(size / E8, KEEP_NONE);
        group(size % E8, KEEP_ALL);
    } else {
        let keep = if size < E8 * E8 { KEEP_NONE } else { KEEP_ALL };
        group(size / E8 / E8, KEEP_NONE);
        group(size / E8 % E8, keep);
        group(size % E8, KEEP_ALL);
    }
    text.truncate(start + length);
}

/// The four digits of each number below 10,000, one to a byte, the first in the lowest:
/// 123 gives `0x03_02_01_00`.
static DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 1;
    while number < 10_000 {
        table[number] = table[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    table
};

/// Gives the eight digits of a value below 10^8, in the same form.
#[inline(always)]
fn spread(value: u64) -> u64 {
    u64::from(DIGITS[value as usize / 10_000]) | u64::from(DIGITS[value as usize % 10_000]) << 32
}
