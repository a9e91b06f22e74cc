//! An ASCII token, and its conversion to a number if it has the usual form.

use super::digits;

/// The most digits that always fit the 53 bits of an `f64`.
const MAX_EXACT_DIGITS: usize = 15;
const POWERS_OF_TEN: [u64; MAX_EXACT_DIGITS + 1] = {
    let mut powers = [1; MAX_EXACT_DIGITS + 1];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

#[derive(Clone, Copy)]
pub struct Token<'a> {
    bytes: &'a [u8],
    start: usize,
    end: usize,
}

impl<'a> Token<'a> {
    /// # Safety
    /// `start <= end <= bytes.len()` has to hold, and `bytes[start..end]` has to be ASCII.
    /// Only [`Self::as_str`] relies on that: every other access is checked.
    #[inline(always)]
    pub unsafe fn new(bytes: &'a [u8], start: usize, end: usize) -> Self {
        debug_assert!(bytes[start..end].is_ascii());
        Self { bytes, start, end }
    }

    #[inline(always)]
    pub fn as_str(self) -> &'a str {
        // SAFETY: by the contract of `new`, the range lies within the bytes and is ASCII, so UTF-8.
        unsafe { std::str::from_utf8_unchecked(self.bytes.get_unchecked(self.start..self.end)) }
    }

    #[inline(always)]
    pub fn integer(self) -> Option<i128> {
        digits::integer(self.bytes, self.start, self.end)
    }

    /// Gives the value of a decimal such as `-12.5`, if it has so few digits that they and their
    /// power of ten are exact as `f64`. One division then rounds correctly, as `str::parse` does.
    #[inline(always)]
    pub fn exact_real(self) -> Option<f64> {
        // Signs are often random, so nothing here branches on one.
        let is_negative = self.bytes[self.start] == b'-';
        let start = self.start + usize::from(is_negative);
        let point = start + digits::count_digits(self.bytes, start);
        if self.end - start > MAX_EXACT_DIGITS + 1 || self.bytes[point] != b'.' {
            return None;
        }
        let scale = POWERS_OF_TEN[self.end - point - 1];
        let scaled = self.unsigned(start, point)? * scale + self.unsigned(point + 1, self.end)?;
        // The sign goes into the divisor, so that `-0.0` keeps it.
        let sign = 1 - 2 * i64::from(is_negative);
        Some(scaled as i64 as f64 / (sign * scale as i64) as f64)
    }

    /// Gives the value of 1 to 16 digits.
    #[inline(always)]
    fn unsigned(self, start: usize, end: usize) -> Option<u64> {
        match end - start {
            length @ 1..=8 => digits::group(self.bytes, start, length),
            length @ 9..=16 => {
                let first = digits::group(self.bytes, start, length - 8)?;
                Some(first * POWERS_OF_TEN[8] + digits::group(self.bytes, end - 8, 8)?)
            }
            _ => None,
        }
    }
}
