//! The end positions of the next few hundred tokens. At the first read of an integer, AVX2 converts all
//! integers among them.

use super::avx2::{self, NO_VALUE};
use super::ends::MAX_ENDS_IN_BLOCK;
use super::token::Token;
use crate::read::window::Window;

const SLOTS: usize = 512;

pub struct Batch {
    /// The window stays at the start of the batch, which saves a store for each token.
    window: Window,
    /// Where each token of the batch ends. From the window's position, which is at a blank, up to
    /// the last of these, every byte is blank or visible.
    ends: [u32; SLOTS],
    count: usize,
    taken: usize,
    values: [i64; SLOTS],
    /// This many of the `values` are valid.
    converted: usize,
    /// Without AVX2 the batch stays empty.
    has_avx2: bool,
}

impl Default for Batch {
    fn default() -> Self {
        Self {
            window: Window::default(),
            ends: [0; SLOTS],
            count: 0,
            taken: 0,
            values: [0; SLOTS],
            converted: 0,
            has_avx2: avx2::is_available(),
        }
    }
}

impl Batch {
    /// Discards the rest of the batch, moves the window to the end of the last token taken, and borrows
    /// it.
    pub fn settle(&mut self) -> &mut Window {
        self.window.next = self.position();
        (self.count, self.taken, self.converted) = (0, 0, 0);
        &mut self.window
    }

    pub fn line_number(&self) -> i64 {
        self.window.line_at(self.position()).max(1)
    }

    /// Says whether a plain token comes next, and has arrived with the blank that ends it.
    #[inline(always)]
    pub fn has_token(&mut self) -> bool {
        self.taken < self.count || self.has_avx2 && self.start_batch()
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

    /// Takes the next token if it has been converted, to a value that fits `T`.
    #[inline(always)]
    pub fn take_converted<T>(&mut self, narrow: impl Fn(i128) -> Option<T>) -> Option<T> {
        let value = self.values[self.taken % SLOTS];
        if self.taken >= self.converted || value == NO_VALUE {
            return None;
        }
        let value = narrow(value.into())?;
        self.taken += 1;
        Some(value)
    }

    #[inline(never)]
    pub fn convert_ahead(&mut self) {
        if self.has_token() && self.converted == 0 {
            let ends = &self.ends[..self.count];
            // SAFETY: only a processor with AVX2 has a batch. That lies in the window, and
            // starts at least `MAX_BACK` bytes into it.
            self.converted = unsafe { avx2::convert(&self.window.bytes, ends, &mut self.values) };
        }
    }

    #[inline(always)]
    fn end_of_previous(&self, slot: usize) -> usize {
        match slot {
            0 => self.window.next,
            _ => self.ends[(slot - 1) % SLOTS] as usize,
        }
    }

    fn position(&self) -> usize {
        self.end_of_previous(self.taken)
    }

    #[inline(always)]
    fn token(&self, slot: usize) -> Token<'_> {
        assert!(slot < self.count);
        let bytes = &self.window.bytes;
        let mut start = self.end_of_previous(slot) + 1;
        while bytes[start] <= b' ' {
            start += 1;
        }
        // SAFETY: each end lies in the window, right after a visible byte at which the loop above
        // stops at the latest. All bytes of the batch are ASCII.
        unsafe { Token::new(bytes, start, self.ends[slot % SLOTS] as usize) }
    }

    /// Returns whether the batch has any token. Converting loads backwards from a token's end, so
    /// the window's first tokens are left to the plain reader, as its last are.
    #[inline(never)]
    fn start_batch(&mut self) -> bool {
        // Batches double in size, so a solution that mixes in `read_line` throws little work away.
        let room = (2 * self.count + MAX_ENDS_IN_BLOCK).min(SLOTS);
        if self.settle().next < avx2::MAX_BACK {
            return false;
        }
        // SAFETY: `has_token` calls this only if the processor has what it needs.
        self.count = unsafe { avx2::find_ends(&self.window, &mut self.ends[..room]) };
        self.count > 0
    }
}
