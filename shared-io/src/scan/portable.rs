//! The scanner's steps for any processor, eight bytes to a `u64`.

use super::*;

/// Bit `i` says whether `low <= block[i] <= high`. The block has 64 bytes, and the bounds are ASCII.
#[allow(dead_code)] // On x86-64, only the tests call it.
pub fn mask(block: &[u8], low: u8, high: u8) -> u64 {
    let flags: [u8; 64] = std::array::from_fn(|i| (low..=high).contains(&block[i]).into());
    // The product gathers one bit from each of eight bytes in its top byte.
    flags.rchunks(8).fold(0, |mask, eight| {
        mask << 8 | word(eight).wrapping_mul(0x8040_2010_0804_0201) >> 56
    })
}

/// Converts the next batch, and returns its size.
#[cold]
pub fn fill(scanner: &mut Scanner) -> usize {
    const ONES: u64 = !0 / 255;
    let count = scanner.find_ends();
    for slot in 0..count {
        let mut sum = 0u64;
        for (round, &scale) in SCALES.iter().enumerate() {
            let word = scanner.word(slot, round);
            // Digits have bit 4, and blanks and `-` lack it.
            let others = !word >> 4 & ONES;
            let mut value = word & (ONES * 15) & !others & others.wrapping_sub(1);
            value = (value + (value >> 8) * 10) & 0xFF_00FF_00FF_00FF;
            value = (value + (value >> 16) * 100) & 0xFFFF_0000_FFFF;
            value = (value & 0xFFFF) + (value >> 32) * 10_000;
            sum = sum.saturating_add(value.saturating_mul(scale));
            scanner.sizes[slot] = if others == 0 { !0 } else { sum };
            if others != 0 {
                scanner.signs[slot] = -(((word >> others.trailing_zeros()) as u8 != b'-') as i64);
                break;
            }
        }
    }
    count
}
