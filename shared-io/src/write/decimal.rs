//! Writes an integer eight digits at a time, with no branch on how many digits each group has.

/// A sign, 20 digits, and what the last store of eight bytes may write past them.
pub const ROOM: usize = 32;

const E8: u64 = 100_000_000;
const ZERO_DIGITS: u64 = 0x3030_3030_3030_3030;
/// A bit in the last or the first of eight digits, at which dropping leading zeros has to stop.
const KEEP_LAST: u64 = 1 << 56;
const KEEP_ALL: u64 = 1;
const KEEP_NONE: u64 = 0;

/// Returns the length of the text.
#[inline(always)]
pub fn write(is_negative: bool, value: u64, room: &mut [u8]) -> usize {
    // The sign is always stored, and overwritten unless it counts, since signs are often random.
    room[0] = b'-';
    let mut length = usize::from(is_negative);
    let mut group = |value: u64, keep: u64| {
        let digits = spread(value);
        let zeros = (digits | keep).trailing_zeros() / 8;
        let text = digits.rotate_right(8 * zeros) | ZERO_DIGITS;
        room[length..length + 8].copy_from_slice(&text.to_le_bytes());
        length += 8 - zeros as usize;
    };
    // A tenth of the numbers up to 10^9 are below 10^8, so a branch there would often be guessed wrong.
    if value < E8 / 10 {
        group(value, KEEP_LAST);
    } else if value < E8 * 10_000 {
        group(value / E8, KEEP_NONE);
        group(value % E8, KEEP_ALL);
    } else {
        group(value / E8 / E8, KEEP_NONE);
        group(
            value / E8 % E8,
            if value < E8 * E8 { KEEP_NONE } else { KEEP_ALL },
        );
        group(value % E8, KEEP_ALL);
    }
    length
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

/// The same for the eight digits of a value below 10^8.
#[inline(always)]
fn spread(value: u64) -> u64 {
    u64::from(DIGITS[value as usize / 10_000]) | u64::from(DIGITS[value as usize % 10_000]) << 32
}
