//! What [`portable`] does, with SSE2 for masks, and with AVX2 for four tokens at a time.

use super::*;
use std::arch::x86_64::{
    _mm256_add_epi64 as add, _mm256_andnot_si256 as unless, _mm256_mul_epu32 as times, _mm256_or_si256 as or,
    _mm256_set1_epi64x as all, _mm256_set1_epi8 as bytes, _mm256_srli_epi64 as shift, *,
};
use std::is_x86_feature_detected as has;

#[inline(always)]
pub fn mask(block: &[u8], low: u8, high: u8) -> u64 {
    // SAFETY: every x86-64 processor has SSE2, and the unaligned load takes the lane's 16 bytes.
    block.rchunks_exact(16).fold(0, |mask, lane| unsafe {
        // Moves the range to the top of `i8`, where one comparison finds it.
        let moved = _mm_add_epi8(_mm_loadu_si128(lane.as_ptr().cast()), _mm_set1_epi8((127 - high) as _));
        let inside = _mm_cmpgt_epi8(moved, _mm_set1_epi8((126 - (high - low)) as _));
        mask << 16 | _mm_movemask_epi8(inside) as u64
    })
}

#[cold]
pub fn fill(batch: &mut Batch, buffer: &Buffer) {
    match has!("avx2") && has!("bmi1") && has!("popcnt") {
        // SAFETY: the processor has every feature that the function is compiled for.
        true => unsafe { fill_avx2(batch, buffer) },
        false => portable::fill(batch, buffer),
    }
}

/// # Safety
/// The processor must have these features. Each store fills a slice of four `u64`, 32 bytes.
#[target_feature(enable = "avx2,bmi1,popcnt")]
unsafe fn fill_avx2(batch: &mut Batch, buffer: &Buffer) {
    batch.find_ends(buffer);
    for slot in (0..batch.unread.end.min(SLOTS)).step_by(4) {
        let [zero, mut sum, mut signs, mut done] = [all(0); 4];
        for (round, scale) in SCALES.iter().enumerate() {
            let lane = |index| batch.word(buffer, slot + index, round) as i64;
            let words = unless(done, _mm256_setr_epi64x(lane(0), lane(1), lane(2), lane(3)));
            // Marks the last byte that is no digit, and every byte before it.
            let mut before = _mm256_cmpgt_epi8(bytes(48), words);
            before = or(before, shift(before, 8));
            before = or(before, shift(before, 16));
            before = or(before, shift(before, 32));
            signs = or(signs, unless(shift(before, 8), _mm256_cmpeq_epi8(words, bytes(45))));
            let mut value = _mm256_subs_epu8(words, or(before, bytes(48)));
            value = _mm256_maddubs_epi16(value, _mm256_set1_epi16(1 << 8 | 10));
            value = _mm256_madd_epi16(value, _mm256_set1_epi32(1 << 16 | 100));
            value = add(times(value, all(10_000)), shift(value, 32));
            let high = _mm256_slli_epi64(times(value, all((scale >> 32) as _)), 32);
            sum = add(sum, add(high, times(value, all(*scale as _))));
            let more = _mm256_cmpeq_epi64(before, zero);
            if round == 2 {
                // Past 1843 * 10^16 the sum can overflow.
                sum = or(sum, or(more, _mm256_cmpgt_epi64(value, all(1843))));
            } else if _mm256_movemask_epi8(more) == 0 {
                break;
            }
            done = unless(more, all(-1));
        }
        _mm256_storeu_si256(batch.magnitudes[slot..slot + 4].as_mut_ptr().cast(), sum);
        signs = unless(_mm256_cmpeq_epi64(signs, zero), all(-1));
        _mm256_storeu_si256(batch.signs[slot..slot + 4].as_mut_ptr().cast(), signs);
    }
}
