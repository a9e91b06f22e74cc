//! The fast path: converts the integers that have arrived, a batch at a time.
//!
//! It takes only plain tokens, `-?[0-9]+` between ASCII blanks, and stops before anything else.
//! The reader's slow path decides what the rest means, so no error is made here.
//!
//! A token is converted from its end backwards, eight digits a round, in at most three rounds.
//! Only digits, blanks and `-` are met on the way, so a bit or two tells them apart.
#![allow(unsafe_code)]

mod portable;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::*;
#[cfg(not(target_arch = "x86_64"))]
use portable::{fill, mask};
#[cfg(target_arch = "x86_64")]
use x86::{fill, mask};

const SLOTS: usize = 512;
/// What the digits of each round are worth.
const SCALES: [u64; 3] = [1, 10u64.pow(8), 10u64.pow(16)];

pub struct Scanner<'a> {
    /// It stays at the start of the batch, which saves a store for each token. Move it through `settle` only.
    pub buffer: Buffer<'a>,
    /// The slots that have not been taken.
    pub unread: std::ops::Range<usize>,
    /// Where each token ends, counted from the buffer's margin.
    ends: [u16; SLOTS],
    /// Absolute values. `u64::MAX` stands for one that the slow path has to look at.
    sizes: [u64; SLOTS],
    /// -1, or 0 after a minus sign.
    signs: [i64; SLOTS],
}

impl<'a> Scanner<'a> {
    pub fn new(buffer: Buffer<'a>) -> Self {
        Self {
            buffer,
            unread: 0..0,
            ends: [0; SLOTS],
            sizes: [0; SLOTS],
            signs: [0; SLOTS],
        }
    }

    /// Gives up the rest of the batch, and lends the buffer, right after the last token taken.
    pub fn settle(&mut self) -> &mut Buffer<'a> {
        (self.buffer.next, self.unread) = (self.position(), 0..0);
        &mut self.buffer
    }

    pub fn position(&self) -> usize {
        self.ends[..self.unread.start]
            .last()
            .map_or(self.buffer.next, |&end| MARGIN + end as usize)
    }

    /// Takes the next token if it is a plain integer within `max` of zero.
    #[inline(always)]
    pub fn take(&mut self, signed: bool, max: u64) -> Option<i128> {
        if self.unread.is_empty() {
            self.unread = 0..fill(self);
        }
        let slot = self.unread.clone().next()? % SLOTS;
        let (size, sign) = (self.sizes[slot], self.signs[slot] as i128);
        if size > max.min(!0 - 1) || !signed && sign == 0 {
            return None;
        }
        self.unread.start += 1;
        Some(sign - (size as i128 ^ sign))
    }

    /// Starts a batch, and returns its size.
    #[inline(always)]
    fn find_ends(&mut self) -> usize {
        // Batches double in size, so a solution that mixes in other reads throws little work away.
        let goal = (2 * self.unread.end).min(SLOTS - 32);
        let (mut base, mut count, mut overlap) = (self.settle().next - MARGIN, 0, 0);
        // A block's first and last bytes are only neighbours, so blocks overlap by two.
        while let Some(block) = self.buffer.bytes[MARGIN..self.buffer.end].get(base..base + 64) {
            let digits = mask(block, b'0', b'9');
            let blanks = mask(block, b' ', b' ') | mask(block, b'\t', b'\r');
            // The bytes that belong to no plain integer. The first block has to start with a blank.
            let mut strays = !(blanks | digits & !1 | overlap | 1 << 63);
            if strays != 0 {
                strays &= !(mask(block, b'-', b'-') & blanks << 1 & digits >> 1);
            }
            let mut ends = blanks & digits << 1 & !strays & strays.wrapping_sub(1) & !0 >> 1;
            let slots = &mut self.ends[count..count + 32];
            count += ends.count_ones() as usize;
            // Writing eight at a time, some of them junk, saves a branch for each token.
            for eight in slots.chunks_exact_mut(8) {
                for slot in eight {
                    *slot = (base as u32 + ends.trailing_zeros()) as u16;
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
            if strays != 0 || count == 0 || count > goal {
                break;
            }
            (base, overlap) = (base + 62, 1);
        }
        count
    }

    /// The eight bytes that a round takes of the token in this slot.
    fn word(&self, slot: usize, round: usize) -> u64 {
        let end = MARGIN + self.ends[slot] as usize - 8 * round;
        word(&self.buffer.bytes[end - 8..end])
    }
}

/// The last byte becomes the lowest.
fn word(eight: &[u8]) -> u64 {
    u64::from_be_bytes(eight.try_into().unwrap())
}
