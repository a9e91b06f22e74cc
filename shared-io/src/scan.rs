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

use super::buffer::*;
#[cfg(not(target_arch = "x86_64"))]
use portable::{fill, mask};
#[cfg(target_arch = "x86_64")]
use x86::{fill, mask};

const SLOTS: usize = 256;
/// What the digits of each round are worth.
const SCALES: [u64; 3] = [1, 10u64.pow(8), 10u64.pow(16)];

pub struct Batch {
    /// The slots of the tokens that lie ahead of the buffer's position. Whatever else moves the buffer empties it.
    pub unread: std::ops::Range<usize>,
    /// Where each token ends, counted from the buffer's margin.
    ends: [u16; SLOTS],
    /// `u64::MAX` stands for one that the slow path has to look at.
    magnitudes: [u64; SLOTS],
    /// 0, or -1 after a minus sign.
    signs: [i64; SLOTS],
}

impl Batch {
    pub const EMPTY: Self = Self { unread: 0..0, ends: [0; SLOTS], magnitudes: [0; SLOTS], signs: [0; SLOTS] };

    /// Takes the next token if it is a plain integer within `max` of zero. If it is not, the buffer
    /// stays where it was, and the caller has to empty the batch.
    #[inline(always)]
    pub fn take(&mut self, buffer: &mut Buffer, signed: bool, max: u64) -> Option<i128> {
        if self.unread.is_empty() {
            fill(self, buffer);
        }
        let slot = self.unread.next()? % SLOTS;
        let (magnitude, sign) = (self.magnitudes[slot], self.signs[slot] as i128);
        if magnitude > max.min(u64::MAX - 1) || !signed && sign != 0 {
            return None;
        }
        buffer.next = MARGIN + self.ends[slot] as usize;
        Some((magnitude as i128 ^ sign) - sign)
    }

    #[inline(always)]
    fn find_ends(&mut self, buffer: &Buffer) {
        // Batches double in size, so a solution that mixes in other reads throws little work away.
        let goal = (2 * self.unread.end).min(SLOTS - 32);
        let (mut base, mut count) = (buffer.next - MARGIN, 0);
        while let Some(block) = buffer.bytes[MARGIN..buffer.end].get(base..base + 64) {
            let mut ends = token_ends(block);
            if ends == 0 || count > goal {
                break;
            }
            let (slots, start) = (&mut self.ends[count..count + 32], base as u32);
            count += ends.count_ones() as usize;
            base += ends.ilog2() as usize;
            // Writing eight at a time, some of them junk, saves a branch for each token.
            for eight in slots.chunks_exact_mut(8) {
                for slot in eight {
                    *slot = (start + ends.trailing_zeros()) as u16;
                    ends &= ends.wrapping_sub(1);
                }
                if ends == 0 {
                    break;
                }
            }
        }
        self.unread = 0..count;
    }

    /// The eight bytes that a round takes of the token in this slot.
    fn word(&self, buffer: &Buffer, slot: usize, round: usize) -> u64 {
        let end = MARGIN + self.ends[slot] as usize - 8 * round;
        word(&buffer.bytes[end - 8..end])
    }
}

fn word(eight: &[u8]) -> u64 {
    u64::from_le_bytes(eight.try_into().unwrap())
}

/// One bit for the blank after each plain integer, up to the first byte that belongs to none.
/// The block has to start with a blank.
#[inline(always)]
fn token_ends(block: &[u8]) -> u64 {
    let digits = mask(block, b'0', b'9');
    let blanks = mask(block, b' ', b' ') | mask(block, b'\t', b'\r');
    let mut strays = !(blanks | digits & !1);
    if strays != 0 {
        strays &= !(mask(block, b'-', b'-') & blanks << 1 & digits >> 1);
    }
    blanks & digits << 1 & !strays & strays.wrapping_sub(1)
}
