//! The feature `simd`: a fast path for tokens that are plain ASCII, on processors with AVX2.
//!
//! Each method tries the batch first. If that has no result, it calls the window's method of the same
//! name, which also finds the errors.
#![allow(unsafe_code)]

mod avx2;
mod batch;
mod digits;
mod ends;
#[cfg(test)]
mod tests;
mod token;

use super::window::{Supply, Window};
use batch::Batch;
use std::any::Any;
use std::str::FromStr;
use token::Token;

#[derive(Default)]
pub struct Scanner {
    batch: Batch,
    /// This is set if a line was read since the last `at_end`.
    has_read_line: bool,
}

impl Scanner {
    #[inline(always)]
    pub fn integer<T>(&mut self, narrow: impl Fn(i128) -> Option<T> + Copy) -> Option<T> {
        if let Some(value) = self.batch.take_converted(narrow) {
            return Some(value);
        }
        self.unconverted_integer(narrow)
    }

    /// A batch converts single digits as fast.
    pub fn four_digits(&mut self) -> Option<[i128; 4]> {
        None
    }

    #[cold]
    #[inline(never)]
    fn unconverted_integer<T>(&mut self, narrow: impl Fn(i128) -> Option<T> + Copy) -> Option<T> {
        self.batch.convert_ahead();
        let value = self.batch.take(|token| narrow(token.integer()?));
        value.or_else(|| self.batch.settle().integer(narrow))
    }

    #[inline(always)]
    pub fn parse_next<T: FromStr + 'static>(&mut self, limit: usize, supply: Supply) -> Option<T> {
        let mut value: Option<T> = None;
        // An `f64` has a path of its own. The downcast compiles away.
        if let Some(real) = <dyn Any>::downcast_mut(&mut value) {
            *real = self.batch.take(|token| token.exact_real());
        }
        value.or_else(|| self.parse_text(limit, supply))
    }

    #[inline]
    fn parse_text<T: FromStr>(&mut self, limit: usize, supply: Supply) -> Option<T> {
        let parse = |token: Token| match token.as_str() {
            text if text.len() <= limit => text.parse().ok(),
            _ => None,
        };
        let value = self.batch.take(parse);
        value.or_else(|| self.batch.settle().parse_next(limit, supply))
    }

    #[inline(always)]
    pub fn word(&mut self, limit: usize, supply: Supply) -> Result<&str, &Window> {
        match self.batch.has_token() {
            true => Ok(self.batch.take_word()),
            false => self.batch.settle().word(limit, supply),
        }
    }

    pub fn raw_word(&mut self, supply: Supply) -> Option<&[u8]> {
        match self.batch.has_token() {
            true => Some(self.batch.take_word().as_bytes()),
            false => self.batch.settle().raw_word(supply),
        }
    }

    pub fn at_end(&mut self, supply: Supply) -> bool {
        // When lines are read, each new batch would scan the same blank lines again. The window
        // remembers how far they go.
        let is_among_lines = std::mem::take(&mut self.has_read_line);
        (is_among_lines || !self.batch.has_token()) && self.batch.settle().at_end(supply)
    }

    pub fn next_line(&mut self, supply: Supply) -> Result<Option<String>, String> {
        self.has_read_line = true;
        self.batch.settle().next_line(supply)
    }

    pub fn refusal(&mut self, expected: &str, limit: usize) -> String {
        self.batch.settle().refusal(expected, limit)
    }

    pub fn line_number(&self) -> i64 {
        self.batch.line_number()
    }
}
