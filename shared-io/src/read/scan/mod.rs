//! The fast path, for tokens that are plain ASCII.
//!
//! The ends of some hundred tokens make a batch, which serves every kind of read. Once an integer
//! is asked for, AVX2 converts all integers of the batch ahead.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
mod digits;
mod ends;
mod portable;
#[cfg(test)]
mod tests;
pub mod token;

use super::buffer::Buffer;
use ends::MAX_ENDS_IN_BLOCK;
use token::Token;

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
        }
    }

    /// Gives up the rest of the batch, and lends the buffer, right after the last token taken.
    pub fn settle(&mut self) -> &mut Buffer<'a> {
        self.buffer.move_to(self.position());
        (self.count, self.taken, self.converted) = (0, 0, 0);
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
        if self.converted == 0 && avx2::is_available() {
            let (bytes, ends) = (self.buffer.bytes(), &self.ends[..self.count]);
            // SAFETY: the batch lies in the buffer's input, which has its margin before it.
            self.converted = unsafe { avx2::convert(bytes, ends, &mut self.values) };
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
    #[inline(never)]
    fn start_batch(&mut self) -> bool {
        // Batches double in size, so a solution that mixes in `read_line` throws little work away.
        let room = (2 * self.count + MAX_ENDS_IN_BLOCK).min(SLOTS);
        self.settle();
        self.count = find_ends(&self.buffer, &mut self.ends[..room]);
        self.count > 0
    }
}

fn find_ends(buffer: &Buffer, slots: &mut [u32]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has what it needs.
        return unsafe { avx2::find_ends(buffer, slots) };
    }
    ends::find(buffer, slots, portable::classify)
}
