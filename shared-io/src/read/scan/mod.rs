//! The feature `simd`: a fast path for tokens that are plain ASCII, on processors with AVX2.
//!
//! Each method here tries the batch, which makes no error, and else calls its namesake on the window.
#![allow(unsafe_code)]

mod avx2;
mod batch;
mod digits;
mod ends;
#[cfg(test)]
mod tests;
mod token;

use super::window::{Result, Supply, Window};
use batch::Batch;
use std::any::Any;
use std::str::FromStr;
use token::Token;

pub struct Scanner {
    batch: Batch,
    /// This is set if a line was read since the last `at_end`.
    has_read_line: bool,
}

impl Scanner {
    pub fn new() -> Self {
        Self {
            batch: Batch::new(Window::new()),
            has_read_line: false,
        }
    }

    #[inline(always)]
    pub fn ordinary_integer<T>(&mut self, narrow: impl Fn(i128) -> Option<T> + Copy) -> Option<T> {
        if let Some(value) = self.batch.take_converted(narrow) {
            return Some(value);
        }
        self.unconverted_integer(narrow)
    }

    #[cold]
    #[inline(never)]
    fn unconverted_integer<T>(&mut self, narrow: impl Fn(i128) -> Option<T> + Copy) -> Option<T> {
        self.batch.convert_ahead();
        let value = self.batch.take(|token| narrow(token.integer()?));
        value.or_else(|| self.batch.settle().ordinary_integer(narrow))
    }

    #[inline(always)]
    pub fn parse<T: FromStr + 'static>(
        &mut self,
        expected: &str,
        limit: usize,
        supply: Supply,
    ) -> Result<T> {
        let mut value: Option<T> = None;
        // An `f64` has a path of its own. The downcast compiles away.
        if let Some(real) = <dyn Any>::downcast_mut(&mut value) {
            *real = self.batch.take(|token| token.exact_real());
        }
        value.map_or_else(|| self.parse_text(expected, limit, supply), Ok)
    }

    #[inline]
    fn parse_text<T: FromStr>(
        &mut self,
        expected: &str,
        limit: usize,
        supply: Supply,
    ) -> Result<T> {
        let parse = |token: Token| match token.as_str() {
            text if text.len() <= limit => text.parse().ok(),
            _ => None,
        };
        match self.batch.take(parse) {
            Some(value) => Ok(value),
            None => self.batch.settle().parse(expected, limit, supply),
        }
    }

    #[inline(always)]
    pub fn word(&mut self, expected: &str, limit: usize, supply: Supply) -> Result<&str> {
        match self.batch.has_token() {
            true => Ok(self.batch.take_word()),
            false => self.batch.settle().word(expected, limit, supply),
        }
    }

    pub fn raw_word(&mut self, supply: Supply) -> Result<&[u8]> {
        match self.batch.has_token() {
            true => Ok(self.batch.take_word().as_bytes()),
            false => self.batch.settle().raw_word(supply),
        }
    }

    pub fn at_end(&mut self, supply: Supply) -> Result<bool> {
        // Among lines, each new batch would scan the same run of blank ones. The window remembers it.
        let is_among_lines = std::mem::take(&mut self.has_read_line);
        Ok((is_among_lines || !self.batch.has_token()) && self.batch.settle().at_end(supply)?)
    }

    pub fn next_line(&mut self, supply: Supply) -> Result<Option<String>> {
        self.has_read_line = true;
        self.batch.settle().next_line(supply)
    }

    pub fn mismatch(&mut self, expected: &str, token: &[u8]) -> String {
        self.batch.settle().mismatch(expected, token)
    }

    pub fn line_number(&self) -> u64 {
        self.batch.line_number()
    }
}
