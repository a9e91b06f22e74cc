//! A plain token, and the numbers that it spells in their usual form.

use super::digits;

/// The most digits that always fit a `u64`.
const MAX_DIGITS: usize = 19;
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
    /// `bytes[start..end]` has to be ASCII, and at least eight more bytes have to follow it.
    #[inline(always)]
    pub unsafe fn new(bytes: &'a [u8], start: usize, end: usize) -> Self {
        debug_assert!(bytes[start..end].is_ascii() && end + 8 <= bytes.len());
        Self { bytes, start, end }
    }

    #[inline(always)]
    pub fn as_str(self) -> &'a str {
        // SAFETY: the range lies within the bytes, and ASCII is UTF-8.
        unsafe { std::str::from_utf8_unchecked(self.bytes.get_unchecked(self.start..self.end)) }
    }

    /// The value of 1 to 19 digits.
    #[inline(always)]
    fn unsigned(self) -> Option<u64> {
        const E8: u64 = POWERS_OF_TEN[8];
        let (start, end) = (self.start, self.end);
        let eight = |back: usize| digits::value(self.load(end - back), 8);
        match end - start {
            length @ 1..=8 => digits::value(self.load(start), length),
            length @ 9..=16 => Some(digits::value(self.load(start), length - 8)? * E8 + eight(8)?),
            length @ 17..=MAX_DIGITS => Some(
                (digits::value(self.load(start), length - 16)? * E8 + eight(16)?) * E8 + eight(8)?,
            ),
            _ => None,
        }
    }

    /// The value of such digits after an optional `-`. It leaves out `-0`, which an unsigned type
    /// has to refuse.
    #[inline(always)]
    pub fn integer(self) -> Option<i64> {
        let (sign, digits) = self.split_sign();
        let size = i64::try_from(digits.unsigned()?).ok()?;
        ((sign, size) != (-1, 0)).then_some(sign * size)
    }

    /// The value of a decimal such as `-12.5`, if it has so few digits that they and their power
    /// of ten are exact as `f64`. One division then rounds correctly, as `str::parse` does.
    #[inline(always)]
    pub fn exact_real(self) -> Option<f64> {
        let (sign, digits) = self.split_sign();
        let point = digits.start + digits::leading(self.load(digits.start));
        if digits.end - digits.start > MAX_EXACT_DIGITS + 1 || self.bytes[point] != b'.' {
            return None;
        }
        let (whole, fraction) = (
            Self {
                end: point,
                ..digits
            },
            Self {
                start: point + 1,
                ..digits
            },
        );
        let scale = POWERS_OF_TEN[fraction.end - fraction.start];
        let scaled = whole.unsigned()? * scale + fraction.unsigned()?;
        // The sign goes into the divisor, so that `-0.0` keeps it.
        Some(scaled as i64 as f64 / (sign * scale as i64) as f64)
    }

    /// Gives -1 or 1, and the rest. It has no branch, since signs are often random.
    #[inline(always)]
    fn split_sign(self) -> (i64, Self) {
        let is_negative = self.load(self.start) as u8 == b'-';
        (
            1 - 2 * i64::from(is_negative),
            Self {
                start: self.start + usize::from(is_negative),
                ..self
            },
        )
    }

    /// The eight bytes from a place in the token, or from its end.
    #[inline(always)]
    fn load(self, place: usize) -> u64 {
        debug_assert!(place <= self.end);
        // SAFETY: every caller's place is at most `end`, and eight bytes follow that.
        u64::from_le_bytes(unsafe { self.bytes.as_ptr().add(place).cast::<[u8; 8]>().read() })
    }
}
