//! Classifies a block with SSE2, 16 bytes at a time.

use std::arch::x86_64::{
    _mm_add_epi8, _mm_cmpeq_epi8, _mm_cmpgt_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_or_si128,
    _mm_set1_epi8,
};

const LANE: usize = 16;
/// Adding this moves tab to CR, which are 9 to 13, to the top of `i8`: 123 to 127. Larger bytes
/// wrap, so one comparison finds just those five.
const CONTROLS_TO_TOP: i8 = i8::MAX - b'\r' as i8;
const BELOW_CONTROLS: i8 = b'\t' as i8 + CONTROLS_TO_TOP - 1;

/// The bits of the bytes that are ASCII white space, and of those that are visible ASCII or DEL.
#[inline(always)]
pub fn classify(block: &[u8; 64]) -> (u64, u64) {
    let (mut blanks, mut visible) = (0, 0);
    for start in [0, LANE, 2 * LANE, 3 * LANE] {
        // SAFETY: every x86-64 processor has SSE2, and the unaligned load stays within the block.
        unsafe {
            let (bytes, space) = (
                _mm_loadu_si128(block.as_ptr().add(start).cast()),
                _mm_set1_epi8(b' ' as i8),
            );
            let moved = _mm_add_epi8(bytes, _mm_set1_epi8(CONTROLS_TO_TOP));
            let is_control = _mm_cmpgt_epi8(moved, _mm_set1_epi8(BELOW_CONTROLS));
            let is_blank = _mm_or_si128(is_control, _mm_cmpeq_epi8(bytes, space));
            blanks |= (_mm_movemask_epi8(is_blank) as u64) << start;
            // As `i8`, bytes that are no ASCII are negative.
            visible |= (_mm_movemask_epi8(_mm_cmpgt_epi8(bytes, space)) as u64) << start;
        }
    }
    (blanks, visible)
}
