//! The steps that use AVX2: finding a batch's ends, and converting its integers.

use super::ends;
use crate::read::window::Window;
use std::arch::x86_64::{_mm256_set1_epi64x as each_lane, _mm256_set1_epi8 as each_byte, *};

/// Stands for a token that is no integer in its usual form, or does not fit a lane.
pub const NO_VALUE: i64 = i64::MIN;
/// How far before a token's end `convert` loads.
pub const MAX_BACK: usize = 24;
/// 922 * 10^16 is just below 2^63, so a larger third group may not fit.
const MAX_THIRD_GROUP: i64 = 921;

/// Says whether the processor has the instructions that this file uses.
pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt")
}

/// Does what [`ends::find`] does.
///
/// # Safety
/// [`is_available`] has to be true. Every access to the window and the slots is checked.
#[target_feature(enable = "avx2,bmi1,popcnt")]
pub unsafe fn find_ends(window: &Window, slots: &mut [u32]) -> usize {
    debug_assert!(is_available());
    ends::find(window, slots, |block| classify(block))
}

/// Gives the bits of the bytes that are ASCII white space, and of those that are visible ASCII or
/// DEL.
///
/// # Safety
/// The processor has to have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn classify(block: &[u8; 64]) -> (u64, u64) {
    // Adding this moves tab to CR, which are 9 to 13, to the top of `i8`: 123 to 127. Larger bytes
    // wrap, so one comparison finds just those five.
    const CONTROLS_TO_TOP: i8 = i8::MAX - b'\r' as i8;
    const BELOW_CONTROLS: i8 = b'\t' as i8 + CONTROLS_TO_TOP - 1;
    let (mut blanks, mut visible, space) = (0, 0, each_byte(b' ' as i8));
    for half in 0..2 {
        debug_assert!(32 * half + 32 <= block.len());
        let bytes = _mm256_loadu_si256(block.as_ptr().add(32 * half).cast());
        let moved = _mm256_add_epi8(bytes, each_byte(CONTROLS_TO_TOP));
        let is_control = _mm256_cmpgt_epi8(moved, each_byte(BELOW_CONTROLS));
        let is_blank = _mm256_or_si256(is_control, _mm256_cmpeq_epi8(bytes, space));
        // As `i8`, bytes that are no ASCII are negative.
        let is_visible = _mm256_cmpgt_epi8(bytes, space);
        blanks |= u64::from(_mm256_movemask_epi8(is_blank) as u32) << (32 * half);
        visible |= u64::from(_mm256_movemask_epi8(is_visible) as u32) << (32 * half);
    }
    (blanks, visible)
}

/// What four tokens hold besides digits, one token to a lane.
struct Marks {
    minus_signs: __m256i,
    /// This is not zero for a token that is no integer in its usual form.
    flaws: __m256i,
}

/// Gives each token its value or `NO_VALUE`, and returns how many it has done: up to three are left
/// over. It takes four at a time, each from its end backwards in groups of eight bytes.
///
/// # Safety
/// The processor has to have AVX2. Each of `ends` has to lie in `bytes`, with at least [`MAX_BACK`]
/// bytes before it.
#[target_feature(enable = "avx2")]
pub unsafe fn convert(bytes: &[u8], ends: &[u32], values: &mut [i64]) -> usize {
    debug_assert!((ends.iter()).all(|&end| (MAX_BACK..=bytes.len()).contains(&(end as usize))));
    debug_assert!(ends.len() <= values.len());
    let zero = each_lane(0);
    for (ends, values) in ends.chunks_exact(4).zip(values.chunks_exact_mut(4)) {
        let mut marks = Marks {
            minus_signs: zero,
            flaws: zero,
        };
        let (mut sum, goes_on) = group(bytes, 8, ends, each_lane(-1), &mut marks);
        if _mm256_movemask_epi8(goes_on) != 0 {
            let (second, goes_on) = group(bytes, 16, ends, goes_on, &mut marks);
            sum = _mm256_add_epi64(sum, times(second, 100_000_000));
            if _mm256_movemask_epi8(goes_on) != 0 {
                let (third, goes_on) = group(bytes, MAX_BACK, ends, goes_on, &mut marks);
                // 10^16 is split into two factors, since a factor has 32 bits.
                sum = _mm256_add_epi64(sum, times(times(third, 4_000_000), 2_500_000_000));
                let is_large = _mm256_cmpgt_epi64(third, each_lane(MAX_THIRD_GROUP));
                marks.flaws = _mm256_or_si256(marks.flaws, _mm256_or_si256(goes_on, is_large));
            }
        }
        // The token is then `-` alone, or `-0`, which an unsigned type has to refuse.
        let signs_of_zero = _mm256_and_si256(marks.minus_signs, _mm256_cmpeq_epi64(sum, zero));
        let is_sound = _mm256_cmpeq_epi64(_mm256_or_si256(marks.flaws, signs_of_zero), zero);
        let has_no_sign = _mm256_cmpeq_epi64(marks.minus_signs, zero);
        let signed = _mm256_blendv_epi8(_mm256_sub_epi64(zero, sum), sum, has_no_sign);
        let four = _mm256_blendv_epi8(each_lane(NO_VALUE), signed, is_sound);
        _mm256_storeu_si256(values.as_mut_ptr().cast(), four);
    }
    ends.len() / 4 * 4
}

/// Takes the eight bytes from `back` before the end of each wanted token. Gives the value of the
/// token's part in them, and the lanes in which that part is all eight.
///
/// ```text
/// bytes, last first    4   3   2   1   -   ' '  9   9
/// blanks               00  00  00  00  00  FF   00  00
/// blanks - 1           FF  FF  FF  FF  FF  FE   00  00
/// token                FF  FF  FF  FF  FF  00   00  00
/// pairs, then fours    34      12      -> 1234
/// ```
///
/// # Safety
/// The processor has to have AVX2. `back` has to be at least 8, and each of `ends` has to lie in
/// `bytes`, with at least `back` bytes before it.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn group(
    bytes: &[u8],
    back: usize,
    ends: &[u32],
    wanted: __m256i,
    marks: &mut Marks,
) -> (__m256i, __m256i) {
    const REVERSE_LOW: i64 = 0x0001_0203_0405_0607;
    const REVERSE_HIGH: i64 = 0x0809_0A0B_0C0D_0E0F;
    let load = |end: u32| {
        debug_assert!(back >= 8 && (back..=bytes.len()).contains(&(end as usize)));
        i64::from_le_bytes(*bytes.as_ptr().add(end as usize - back).cast())
    };
    let forwards = _mm256_setr_epi64x(load(ends[0]), load(ends[1]), load(ends[2]), load(ends[3]));
    let reverse = _mm256_setr_epi64x(REVERSE_LOW, REVERSE_HIGH, REVERSE_LOW, REVERSE_HIGH);
    let text = _mm256_shuffle_epi8(_mm256_and_si256(wanted, forwards), reverse);
    let blanks = _mm256_cmpgt_epi8(each_byte(b'!' as i8), text);
    let token = _mm256_andnot_si256(blanks, _mm256_sub_epi64(blanks, each_lane(1)));

    let minus = _mm256_and_si256(token, _mm256_cmpeq_epi8(text, each_byte(b'-' as i8)));
    let digits = _mm256_and_si256(
        _mm256_xor_si256(token, minus),
        _mm256_sub_epi8(text, each_byte(b'0' as i8)),
    );
    // No byte of the token may stand before a sign, whether the sign is in this group or in the
    // previous one.
    let before_sign = _mm256_or_si256(
        _mm256_slli_epi64(minus, 8),
        _mm256_srli_epi64(marks.minus_signs, 56),
    );
    let past_nine = _mm256_subs_epu8(digits, each_byte(9));
    let flaws = _mm256_or_si256(past_nine, _mm256_and_si256(token, before_sign));
    marks.flaws = _mm256_or_si256(marks.flaws, flaws);
    marks.minus_signs = _mm256_or_si256(marks.minus_signs, minus);

    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
    let value = _mm256_add_epi64(times(fours, 1), times(_mm256_srli_epi64(fours, 32), 10_000));
    (value, _mm256_cmpeq_epi64(blanks, each_lane(0)))
}

/// Multiplies the low 32 bits of each lane.
///
/// # Safety
/// The processor has to have AVX2.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn times(lanes: __m256i, factor: u32) -> __m256i {
    _mm256_mul_epu32(lanes, each_lane(factor.into()))
}
