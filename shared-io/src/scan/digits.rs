//! Converts tokens that are known to be plain integers, from their ends backwards, eight digits a
//! round. Only digits, blanks and `-` are met, so a bit or two tells them apart.

use crate::buffer::{Bytes, MARGIN};

/// Stands for a magnitude that the slow path has to look at.
pub const HUGE: u64 = u64::MAX;
/// The largest value of the third round that cannot overflow.
const MAX_TOP: u64 = HUGE / scale(2) - 1;

const fn scale(round: usize) -> u64 {
    [1, 100_000_000, 10_000_000_000_000_000][round]
}

#[inline(always)]
fn word(bytes: &Bytes, end: u16, round: usize) -> u64 {
    let start = MARGIN + usize::from(end) - 8 * (round + 1);
    u64::from_le_bytes(bytes[start..start + 8].try_into().unwrap())
}

/// The magnitude and the sign (0 or -1) of the token that ends at `end`.
#[inline(always)]
pub fn one(bytes: &Bytes, end: u16) -> (u64, i64) {
    let mut sum = 0;
    for round in 0..3 {
        let word = word(bytes, end, round);
        // Digits have bit 4, and blanks and `-` lack it. This counts the bits before the digits.
        let before = 64 - (!word & 0x1010_1010_1010_1010).leading_zeros() / 8 * 8;
        let mut value = word & (u64::MAX / 17).checked_shl(before).unwrap_or(0);
        value = (value * 10 + (value >> 8)) & 0x00FF_00FF_00FF_00FF;
        value = (value * 100 + (value >> 16)) & 0xFFFF_0000_FFFF;
        value = (value & 0xFFFF) * 10_000 + (value >> 32);
        if round == 2 && value > MAX_TOP {
            break;
        }
        sum += value * scale(round);
        if before > 0 {
            return (sum, -i64::from((word >> (before - 8)) as u8 == b'-'));
        }
    }
    (HUGE, 0)
}

/// Does what [`one`] does for four tokens, one in each lane.
///
/// # Safety
/// The processor must have AVX2.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub unsafe fn four(bytes: &Bytes, ends: &[u16; 4]) -> ([u64; 4], [i64; 4]) {
    use std::arch::x86_64::{
        _mm256_andnot_si256 as unless, _mm256_or_si256 as or, _mm256_set1_epi64x as all, *,
    };
    use std::mem::transmute;
    // SAFETY: the caller vouches for AVX2, and any 32 bytes are a valid vector or array.
    unsafe {
        let (mut sum, mut signs, mut done) = (all(0), all(0), all(0));
        for round in 0..3 {
            let scale = scale(round) as i64;
            let lane = |index: usize| word(bytes, ends[index], round) as i64;
            let words = unless(done, _mm256_setr_epi64x(lane(0), lane(1), lane(2), lane(3)));
            // Marks the last byte that is no digit, and every byte before it.
            let mut before = _mm256_cmpgt_epi8(_mm256_set1_epi8(48), words);
            before = or(before, _mm256_srli_epi64(before, 8));
            before = or(before, _mm256_srli_epi64(before, 16));
            before = or(before, _mm256_srli_epi64(before, 32));
            let minus = _mm256_cmpeq_epi8(words, _mm256_set1_epi8(45));
            signs = or(signs, unless(_mm256_srli_epi64(before, 8), minus));
            let mut value = _mm256_subs_epu8(words, or(before, _mm256_set1_epi8(48)));
            value = _mm256_maddubs_epi16(value, _mm256_set1_epi16(1 << 8 | 10));
            value = _mm256_madd_epi16(value, _mm256_set1_epi32(1 << 16 | 100));
            let high = _mm256_mul_epu32(value, all(10_000));
            value = _mm256_add_epi64(high, _mm256_srli_epi64(value, 32));
            let high = _mm256_slli_epi64(_mm256_mul_epu32(value, all(scale >> 32)), 32);
            sum = _mm256_add_epi64(sum, high);
            sum = _mm256_add_epi64(sum, _mm256_mul_epu32(value, all(scale)));
            let more = _mm256_cmpeq_epi64(before, all(0));
            if round == 2 {
                sum = or(sum, or(more, _mm256_cmpgt_epi64(value, all(MAX_TOP as i64))));
            } else if _mm256_movemask_epi8(more) == 0 {
                break;
            }
            done = unless(more, all(-1));
        }
        signs = unless(_mm256_cmpeq_epi64(signs, all(0)), all(-1));
        (transmute::<__m256i, [u64; 4]>(sum), transmute::<__m256i, [i64; 4]>(signs))
    }
}
