//! The fast path: finds the tokens that are plain ASCII, 64 bytes at a time.
//!
//! ```text
//! for each block of 64 bytes that has arrived:
//!     blanks, visible = one bit for each byte that is white space, or that is printable
//!     token ends      = the blanks that follow a visible byte
//!     stop at the first byte that is neither, which the slow path has to look at
//! ```
//!
//! For example, with the first byte as the lowest bit, on the left:
//!
//! ```text
//! block     " 12 -3  x\n"
//! blanks     1001001101
//! visible    0110110010
//! ends       0001001001
//! ```
//!
//! The ends of some hundred tokens make a batch, which serves every kind of read. If an integer is
//! asked for and the batch holds nothing else, AVX2 converts all of it ahead.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod digits;
#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable;
#[cfg(target_arch = "x86_64")]
mod sse2;
#[cfg(test)]
mod tests;
pub mod token;

use super::buffer::Buffer;
#[cfg(not(target_arch = "x86_64"))]
use portable::classify;
#[cfg(target_arch = "x86_64")]
use sse2::classify;
use token::Token;

const BLOCK: usize = 64;
const MAX_ENDS_IN_BLOCK: usize = BLOCK / 2;
const SLOTS: usize = 512;
/// Stands for a token that the slow path has to look at.
const NO_VALUE: i64 = i64::MIN;

pub struct Scanner<'a> {
    /// It stays at the start of the batch, which saves a store for each token.
    buffer: Buffer<'a>,
    /// Where each token of the batch ends. From the buffer's position, which is at a blank, up to
    /// the last of these, every byte is blank or visible.
    ends: [u32; SLOTS],
    count: usize,
    taken: usize,
    values: [i64; SLOTS],
    /// How many `values` hold.
    converted: usize,
    has_tried_converting: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(buffer: Buffer<'a>) -> Self {
        Self {
            buffer,
            ends: [0; SLOTS],
            count: 0,
            taken: 0,
            values: [0; SLOTS],
            converted: 0,
            has_tried_converting: false,
        }
    }

    /// Gives up the rest of the batch, and lends the buffer, right after the last token taken.
    pub fn settle(&mut self) -> &mut Buffer<'a> {
        self.buffer.move_to(self.position());
        (
            self.count,
            self.taken,
            self.converted,
            self.has_tried_converting,
        ) = (0, 0, 0, false);
        &mut self.buffer
    }

    pub fn line(&self) -> u64 {
        self.buffer.line_before(self.position())
    }

    /// Whether a plain token comes next, and has arrived with the blank that ends it.
    #[inline(always)]
    pub fn has_token(&mut self) -> bool {
        self.taken < self.count || self.start_batch()
    }

    /// Takes the next token if it is plain, and if `convert` can make a value of it.
    #[inline(always)]
    pub fn take<T>(&mut self, convert: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        if !self.has_token() {
            return None;
        }
        let value = convert(self.token(self.taken))?;
        self.taken += 1;
        Some(value)
    }

    /// # Panics
    /// Unless `has_token` has just said yes.
    #[inline(always)]
    pub fn take_word(&mut self) -> &str {
        self.taken += 1;
        self.token(self.taken - 1).as_str()
    }

    /// Takes the next token if it is an integer in its usual form that fits `T`.
    #[inline(always)]
    pub fn take_integer<T: TryFrom<i64>>(&mut self) -> Option<T> {
        let value = if self.taken < self.converted {
            self.values[self.taken % SLOTS]
        } else {
            self.next_integer()
        };
        let value = T::try_from(value).ok().filter(|_| value != NO_VALUE)?;
        self.taken += 1;
        Some(value)
    }

    #[inline(never)]
    fn next_integer(&mut self) -> i64 {
        if !self.has_token() {
            return NO_VALUE;
        }
        #[cfg(target_arch = "x86_64")]
        if !std::mem::replace(&mut self.has_tried_converting, true) && avx2::is_available() {
            // SAFETY: the processor has AVX2. The batch lies in the buffer's input, which has its
            // margin before it and its padding after it.
            self.converted = unsafe {
                avx2::convert(
                    self.buffer.bytes(),
                    self.buffer.position(),
                    &self.ends[..self.count],
                    &mut self.values,
                )
            };
        }
        self.token(self.taken).integer().unwrap_or(NO_VALUE)
    }

    #[inline(always)]
    fn end_of_previous(&self, slot: usize) -> usize {
        match slot {
            0 => self.buffer.position(),
            _ => self.ends[(slot - 1) % SLOTS] as usize,
        }
    }

    fn position(&self) -> usize {
        self.end_of_previous(self.taken)
    }

    #[inline(always)]
    fn token(&self, slot: usize) -> Token<'_> {
        assert!(slot < self.count);
        let (bytes, mut start) = (self.buffer.bytes(), self.end_of_previous(slot) + 1);
        while bytes[start] <= b' ' {
            start += 1;
        }
        // SAFETY: a token of the batch is visible ASCII, and the buffer's padding follows the input.
        unsafe { Token::new(bytes, start, self.ends[slot % SLOTS] as usize) }
    }

    /// Returns whether the batch has any token.
    fn start_batch(&mut self) -> bool {
        // Batches double in size, so a solution that mixes in `read_line` throws little work away.
        let goal = (2 * self.count).min(SLOTS - MAX_ENDS_IN_BLOCK);
        self.settle();
        let (bytes, mut base, mut count) = (self.buffer.bytes(), self.buffer.position(), 0);
        let mut is_plain = bytes[base] <= b' ';
        while is_plain && count <= goal {
            let (blanks, visible) = classify(bytes[base..base + BLOCK].try_into().unwrap());
            let plain_length =
                ((blanks | visible).trailing_ones() as usize).min(self.buffer.end() - base);
            let mut ends = blanks & visible << 1;
            is_plain = plain_length == BLOCK;
            if !is_plain {
                ends &= (1 << plain_length) - 1;
            }
            list_bits(
                ends,
                base as u32,
                &mut self.ends[count..count + MAX_ENDS_IN_BLOCK],
            );
            count += ends.count_ones() as usize;
            // Blocks overlap, since a byte is an end only by the one before it.
            base += BLOCK - 1;
        }
        self.count = count;
        count > 0
    }
}

/// Stores `base` plus the place of each bit: 3 and 6 for `0b100_1000`. It stores eight at a time,
/// some of them of no meaning, which saves a branch for each token.
#[inline(always)]
fn list_bits(mut bits: u64, base: u32, slots: &mut [u32]) {
    // With it, counting zeros needs no case for an empty set.
    const LAST_BIT: u64 = 1 << 63;
    for eight in slots.chunks_exact_mut(8) {
        for slot in eight {
            *slot = base + (bits | LAST_BIT).trailing_zeros();
            // Clears the lowest bit that is set.
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
}
