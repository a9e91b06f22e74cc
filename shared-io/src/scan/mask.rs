//! Bit masks over a block of 64 bytes: bit `i` says whether `low <= block[i] <= high`.
//! Both bounds are ASCII.

#[cfg(not(target_arch = "x86_64"))]
pub use portable as between;
#[cfg(target_arch = "x86_64")]
pub use sse2 as between;

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn sse2(block: &[u8], low: u8, high: u8) -> u64 {
    use std::arch::x86_64::*;
    let mut mask = 0;
    for (index, lane) in block.chunks_exact(16).enumerate() {
        // SAFETY: every x86-64 processor has SSE2, and the unaligned load takes the lane's 16 bytes.
        let bits = unsafe {
            let bytes = _mm_loadu_si128(lane.as_ptr().cast());
            // Moves the range to the top of `i8`, where one comparison finds it.
            let moved = _mm_add_epi8(bytes, _mm_set1_epi8((127 - high) as i8));
            let below = _mm_set1_epi8((126 - (high - low)) as i8);
            _mm_movemask_epi8(_mm_cmpgt_epi8(moved, below))
        };
        mask |= (bits as u64) << (16 * index);
    }
    mask
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
pub fn portable(block: &[u8], low: u8, high: u8) -> u64 {
    const ONES: u64 = u64::MAX / 255;
    let mut mask = 0;
    for (index, lane) in block.chunks_exact(8).enumerate() {
        let word = u64::from_le_bytes(lane.try_into().unwrap());
        // Adding `128 - bound` carries into a byte's top bit if it is at least `bound`.
        let at_least = |bound: u8| (word & (ONES * 127)) + ONES * u64::from(128 - bound);
        let inside = at_least(low) & !at_least(high + 1) & !word;
        // The product gathers one bit from each byte in its top byte.
        mask |= (inside >> 7 & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
    }
    mask
}
