//! What [`portable`] does, with SSE2 for masks, and with AVX2 for four tokens at a time.

use super::*;
use std::arch::x86_64::{
    _mm256_add_epi64 as add, _mm256_and_si256 as and, _mm256_mul_epu32 as times,
    _mm256_or_si256 as or, _mm256_set1_epi64x as all, _mm256_set1_epi8 as bytes, *,
};
use std::is_x86_feature_detected as has;

#[inline(always)]
pub fn mask(block: &[u8], low: u8, high: u8) -> u64 {
    // SAFETY: every x86-64 processor has SSE2, and the unaligned load takes the lane's 16 bytes.
    block.rchunks_exact(16).fold(0, |mask, lane| unsafe {
        // Moves the range to the top of `i8`, where one comparison finds it.
        let moved = _mm_add_epi8(
            _mm_loadu_si128(lane.as_ptr().cast()),
            _mm_set1_epi8((127 - high) as _),
        );
        mask << 16
            | _mm_movemask_epi8(_mm_cmpgt_epi8(
                moved,
                _mm_set1_epi8((126 - high + low) as _),
            )) as u64
    })
}

#[cold]
pub fn fill(scanner: &mut Scanner) -> usize {
    match has!("avx2") && has!("bmi1") && has!("popcnt") {
        // SAFETY: the processor has every feature that the function is compiled for.
        true => unsafe { fill_avx2(scanner) },
        false => portable::fill(scanner),
    }
}

/// # Safety
/// The processor must have these features. Each store fills a slice of four `u64`, 32 bytes.
#[target_feature(enable = "avx2,bmi1,popcnt")]
unsafe fn fill_avx2(scanner: &mut Scanner) -> usize {
    let count = scanner.find_ends();
    for slot in (0..count.min(SLOTS)).step_by(4) {
        let (mut sum, mut signs, mut more) = (all(0), all(0), all(-1));
        for (round, scale) in SCALES.iter().enumerate() {
            let lane = |index| scanner.word(slot + index, round) as i64;
            let words = and(more, _mm256_setr_epi64x(lane(0), lane(1), lane(2), lane(3)));
            let others = _mm256_cmpgt_epi8(bytes(48), words);
            // Covers the digits, and one bit of the byte before them.
            let token = _mm256_xor_si256(others, add(others, all(-1)));
            signs = or(signs, and(token, _mm256_cmpeq_epi8(words, bytes(45))));
            let mut value = and(token, _mm256_subs_epu8(words, bytes(48)));
            value = _mm256_maddubs_epi16(value, _mm256_set1_epi16(10 << 8 | 1));
            value = _mm256_madd_epi16(value, _mm256_set1_epi32(100 << 16 | 1));
            value = add(value, times(_mm256_srli_epi64(value, 32), all(10_000)));
            let high = _mm256_slli_epi64(times(value, all((scale >> 32) as _)), 32);
            sum = add(sum, add(high, times(value, all(*scale as _))));
            more = _mm256_cmpeq_epi64(others, all(0));
            if round == 2 {
                // Past 1843 * 10^16 the sum can overflow.
                sum = or(
                    sum,
                    or(more, _mm256_cmpgt_epi64(times(value, all(1)), all(1843))),
                );
            } else if _mm256_movemask_epi8(more) == 0 {
                break;
            }
        }
        _mm256_storeu_si256(scanner.sizes[slot..slot + 4].as_mut_ptr().cast(), sum);
        _mm256_storeu_si256(
            scanner.signs[slot..slot + 4].as_mut_ptr().cast(),
            _mm256_cmpeq_epi64(signs, all(0)),
        );
    }
    count
}
