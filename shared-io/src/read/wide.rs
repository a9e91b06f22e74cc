//! The feature `simd`: counts line ends with AVX2, where the processor has it.
#![allow(unsafe_code)]

use std::arch::x86_64::{_mm256_set1_epi8 as each_byte, *};

/// Counts the line ends that it can take 32 bytes at a time, and also gives the bytes that
/// are left. A line end is a CR, or an LF that follows no CR. The first byte is not counted.
pub fn count_most_line_ends(bytes: &[u8]) -> (u64, &[u8]) {
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        // SAFETY: the processor has what it needs.
        unsafe { count_by_32(bytes) }
    } else {
        (0, bytes)
    }
}

#[target_feature(enable = "avx2,popcnt")]
unsafe fn count_by_32(mut bytes: &[u8]) -> (u64, &[u8]) {
    let (cr, lf, mut count) = (each_byte(b'\r' as i8), each_byte(b'\n' as i8), 0);
    while bytes.len() > 32 {
        let earlier = _mm256_loadu_si256(bytes.as_ptr().cast());
        let later = _mm256_loadu_si256(bytes[1..].as_ptr().cast());
        let lone_lfs =
            _mm256_andnot_si256(_mm256_cmpeq_epi8(earlier, cr), _mm256_cmpeq_epi8(later, lf));
        let ends = _mm256_or_si256(lone_lfs, _mm256_cmpeq_epi8(later, cr));
        count += u64::from(_mm256_movemask_epi8(ends).count_ones());
        bytes = &bytes[32..];
    }
    (count, bytes)
}
