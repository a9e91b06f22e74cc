//! The fast path: converts the integers that have arrived, a batch at a time.
//!
//! It takes only plain tokens, `-?[0-9]+` between ASCII blanks, and stops before anything else.
//! The reader's slow path decides what the rest means, so no error is made here.
#![allow(unsafe_code)]

mod digits;
mod mask;
#[cfg(test)]
mod tests;

use crate::buffer::{Buffer, MARGIN};
use digits::HUGE;

const SLOTS: usize = 256;

pub struct Batch {
    /// Slots `next..count` hold tokens that lie ahead of the buffer's position.
    next: usize,
    count: usize,
    /// How many tokens the next batch aims at. It doubles from 1, so that a solution that mixes
    /// integers with other reads throws little work away.
    goal: usize,
    /// Where each token ends, counted from the buffer's margin.
    ends: [u16; SLOTS],
    magnitudes: [u64; SLOTS],
    /// 0, or -1 after a minus sign.
    signs: [i64; SLOTS],
}

impl Batch {
    pub fn new() -> Self {
        Self {
            next: 0,
            count: 0,
            goal: 1,
            ends: [0; SLOTS],
            magnitudes: [0; SLOTS],
            signs: [0; SLOTS],
        }
    }

    pub fn clear(&mut self) {
        (self.next, self.count, self.goal) = (0, 0, 1);
    }

    /// Takes the next token if it is a plain integer within `max` of zero.
    #[inline(always)]
    pub fn take(&mut self, buffer: &mut Buffer, signed: bool, max: u64) -> Option<i128> {
        if self.next == self.count && !self.refill(buffer) {
            return None;
        }
        let slot = self.next % SLOTS;
        let (magnitude, sign) = (self.magnitudes[slot], self.signs[slot]);
        if magnitude > max.min(HUGE - 1) || !signed && sign != 0 {
            return None;
        }
        self.next += 1;
        buffer.next = MARGIN + usize::from(self.ends[slot]);
        Some((i128::from(magnitude) ^ i128::from(sign)) - i128::from(sign))
    }

    #[cold]
    fn refill(&mut self, buffer: &Buffer) -> bool {
        #[cfg(target_arch = "x86_64")]
        {
            use std::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("lzcnt") && has!("popcnt") {
                // SAFETY: the processor has every feature that the function is compiled for.
                return unsafe { self.fill_with_avx2(buffer) };
            }
        }
        self.find_ends(buffer);
        for slot in 0..self.count {
            (self.magnitudes[slot], self.signs[slot]) = digits::one(&buffer.bytes, self.ends[slot]);
        }
        self.count > 0
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,lzcnt,popcnt")]
    unsafe fn fill_with_avx2(&mut self, buffer: &Buffer) -> bool {
        self.find_ends(buffer);
        for first in (0..self.count.min(SLOTS)).step_by(4) {
            let ends = self.ends[first..first + 4].try_into().unwrap();
            // SAFETY: the caller has seen that the processor has AVX2.
            let (magnitudes, signs) = unsafe { digits::four(&buffer.bytes, ends) };
            self.magnitudes[first..first + 4].copy_from_slice(&magnitudes);
            self.signs[first..first + 4].copy_from_slice(&signs);
        }
        self.count > 0
    }

    #[inline(always)]
    fn find_ends(&mut self, buffer: &Buffer) {
        let arrived = &buffer.bytes[MARGIN..buffer.end];
        let (mut base, mut count) = (buffer.next - MARGIN, 0);
        while count < self.goal {
            let mut ends = match arrived.get(base..base + 64) {
                Some(block) => token_ends(block),
                None => 0,
            };
            if ends == 0 {
                break;
            }
            let (found, last) = (ends.count_ones(), ends.ilog2());
            // Writing eight at a time, some of them junk, saves a branch for each token.
            for slots in self.ends[count..count + 32].chunks_exact_mut(8) {
                for slot in slots {
                    *slot = (base as u32 + ends.trailing_zeros()) as u16;
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
            count += found as usize;
            base += last as usize;
        }
        (self.next, self.count) = (0, count);
        self.goal = (self.goal * 2).min(SLOTS - 32);
    }
}

/// One bit for the blank after each plain integer, up to the first byte that belongs to none.
/// The block has to start with a blank.
#[inline(always)]
fn token_ends(block: &[u8]) -> u64 {
    let digits = mask::between(block, b'0', b'9');
    let blanks = mask::between(block, b' ', b' ') | mask::between(block, b'\t', b'\r');
    let mut strays = !(blanks | digits & !1);
    if strays != 0 {
        strays &= !(mask::between(block, b'-', b'-') & blanks << 1 & digits >> 1);
    }
    blanks & digits << 1 & !strays & strays.wrapping_sub(1)
}
