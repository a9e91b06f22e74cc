//! Converts a batch of integers, four at a time, each from its end backwards in groups of eight
//! digits.

use super::NO_VALUE;
use std::arch::x86_64::{_mm256_set1_epi64x as each_lane, *};

/// 922 * 10^16 is just below 2^63, so a larger third group may not fit.
const MAX_THIRD_GROUP: i64 = 921;

pub fn is_available() -> bool {
    std::is_x86_feature_detected!("avx2")
}

/// Fills `values` if the tokens from `start` to the last of `ends` are all integers, and returns
/// how many it has filled. Up to three more may be left over.
///
/// # Safety
/// The processor has to have AVX2. `ends` ascend from after `start`, with at least 24 bytes before
/// `start` and 33 after the last end.
#[target_feature(enable = "avx2")]
pub unsafe fn convert(bytes: &[u8], start: usize, ends: &[u32], values: &mut [i64]) -> usize {
    let bytes = bytes.as_ptr();
    if !has_only_integers(bytes, start, ends[ends.len() - 1] as usize) {
        return 0;
    }
    for (ends, values) in ends.chunks_exact(4).zip(values.chunks_exact_mut(4)) {
        let mut minus_signs = each_lane(0);
        let (mut sum, goes_on) = group(bytes.sub(8), ends, each_lane(-1), &mut minus_signs);
        if _mm256_movemask_epi8(goes_on) != 0 {
            let (second, goes_on) = group(bytes.sub(16), ends, goes_on, &mut minus_signs);
            sum = _mm256_add_epi64(sum, times(second, 100_000_000));
            if _mm256_movemask_epi8(goes_on) != 0 {
                let (third, goes_on) = group(bytes.sub(24), ends, goes_on, &mut minus_signs);
                // 10^16 in two factors, since a factor has 32 bits.
                sum = _mm256_add_epi64(sum, times(times(third, 4_000_000), 2_500_000_000));
                let is_too_long = _mm256_or_si256(
                    goes_on,
                    _mm256_cmpgt_epi64(third, each_lane(MAX_THIRD_GROUP)),
                );
                // This value is its own negative.
                sum = _mm256_blendv_epi8(sum, each_lane(NO_VALUE), is_too_long);
            }
        }
        // With all bits set, (x ^ -1) - -1 is -x.
        let is_negative = _mm256_cmpgt_epi64(minus_signs, each_lane(0));
        let signed = _mm256_sub_epi64(_mm256_xor_si256(sum, is_negative), is_negative);
        _mm256_storeu_si256(values.as_mut_ptr().cast(), signed);
    }
    ends.len() / 4 * 4
}

/// The value of the digits that end the eight bytes at `bytes + end`, for each wanted lane, and
/// the lanes in which all eight are digits.
///
/// ```text
/// bytes, last first    4   3   2   1   -   ' '  9   9
/// others               00  00  00  00  FF  FF   00  00
/// others - 1           FF  FF  FF  FF  FE  FF   00  00
/// token (their xor)    FF  FF  FF  FF  01  00   00  00
/// pairs, then fours    34      12      -> 1234
/// ```
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn group(
    bytes: *const u8,
    ends: &[u32],
    wanted: __m256i,
    minus_signs: &mut __m256i,
) -> (__m256i, __m256i) {
    const REVERSE_LOW: i64 = 0x0001_0203_0405_0607;
    const REVERSE_HIGH: i64 = 0x0809_0A0B_0C0D_0E0F;
    let load = |lane: usize| {
        bytes
            .add(ends[lane] as usize)
            .cast::<i64>()
            .read_unaligned()
    };
    let forwards = _mm256_and_si256(
        wanted,
        _mm256_setr_epi64x(load(0), load(1), load(2), load(3)),
    );
    let text = _mm256_shuffle_epi8(
        forwards,
        _mm256_setr_epi64x(REVERSE_LOW, REVERSE_HIGH, REVERSE_LOW, REVERSE_HIGH),
    );

    let others = _mm256_cmpgt_epi8(each_byte(b'0'), text);
    let token = _mm256_xor_si256(others, _mm256_sub_epi64(others, each_lane(1)));
    *minus_signs = _mm256_or_si256(
        *minus_signs,
        _mm256_and_si256(token, _mm256_cmpeq_epi8(text, each_byte(b'-'))),
    );

    let digits = _mm256_and_si256(token, _mm256_subs_epu8(text, each_byte(b'0')));
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
    let value = _mm256_add_epi64(times(fours, 1), times(_mm256_srli_epi64(fours, 32), 10_000));
    (value, _mm256_cmpeq_epi64(others, each_lane(0)))
}

/// Whether each byte is a blank, a digit, or a `-` between a blank and 1 to 9. So `-0`, which an
/// unsigned type has to refuse, is left out. It may look a little past `end`, and then say no.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn has_only_integers(bytes: *const u8, start: usize, end: usize) -> bool {
    let mut place = start;
    while place < end {
        let before = _mm256_loadu_si256(bytes.add(place - 1).cast());
        let here = _mm256_loadu_si256(bytes.add(place).cast());
        let after = _mm256_loadu_si256(bytes.add(place + 1).cast());
        let is_between = _mm256_and_si256(
            below(before, b'!'),
            _mm256_cmpgt_epi8(after, each_byte(b'0')),
        );
        let is_sign = _mm256_and_si256(is_between, _mm256_cmpeq_epi8(here, each_byte(b'-')));
        let is_digit = _mm256_andnot_si256(below(here, b'0'), below(here, b'9' + 1));
        if _mm256_movemask_epi8(_mm256_or_si256(
            below(here, b'!'),
            _mm256_or_si256(is_digit, is_sign),
        )) != -1
        {
            return false;
        }
        place += 32;
    }
    true
}

#[inline]
#[target_feature(enable = "avx2")]
unsafe fn each_byte(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

#[inline]
#[target_feature(enable = "avx2")]
unsafe fn below(bytes: __m256i, bound: u8) -> __m256i {
    _mm256_cmpgt_epi8(each_byte(bound), bytes)
}

/// Takes the low 32 bits of each lane.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn times(lanes: __m256i, factor: u32) -> __m256i {
    _mm256_mul_epu32(lanes, each_lane(factor.into()))
}
