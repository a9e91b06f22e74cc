//! The scanner's steps for any processor, eight bytes to a `u64`.

use super::*;

/// Bit `i` says whether `low <= block[i] <= high`. The block has 64 bytes, and the bounds are ASCII.
#[cfg(any(test, not(target_arch = "x86_64")))]
pub fn mask(block: &[u8], low: u8, high: u8) -> u64 {
    let flags: [u8; 64] = std::array::from_fn(|i| (low..=high).contains(&block[i]).into());
    // The product gathers one bit from each of eight bytes in its top byte.
    flags.rchunks(8).fold(0, |mask, eight| mask << 8 | word(eight).wrapping_mul(0x102_0408_1020_4080) >> 56)
}

/// Converts the next batch.
#[cold]
pub fn fill(batch: &mut Batch, buffer: &Buffer) {
    const ONES: u64 = u64::MAX / 255;
    batch.find_ends(buffer);
    for slot in batch.unread.clone() {
        let mut sum = 0u64;
        for (round, &scale) in SCALES.iter().enumerate() {
            let word = batch.word(buffer, slot, round);
            // Digits have bit 4, and blanks and `-` lack it. This counts the bits of the digits.
            let bits = (!word & ONES << 4).leading_zeros() & !7;
            let mut value = word & (ONES * 15) & !u64::MAX.checked_shr(bits).unwrap_or(0);
            value = (value * 10 + (value >> 8)) & 0xFF_00FF_00FF_00FF;
            value = (value * 100 + (value >> 16)) & 0xFFFF_0000_FFFF;
            value = (value & 0xFFFF) * 10_000 + (value >> 32);
            sum = sum.saturating_add(value.saturating_mul(scale));
            batch.magnitudes[slot] = if bits < 64 { sum } else { !0 };
            if bits < 64 {
                batch.signs[slot] = -i64::from(word << bits >> 56 == 45);
                break;
            }
        }
    }
}
