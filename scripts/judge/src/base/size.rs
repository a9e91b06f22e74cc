//! How much work an input may be for a brute force.

/// A longer token is a word, even if it has only digits.
const LONGEST_NUMBER: usize = 20;
/// Below this, a number may be an exponent, so each step counts. Above it, only a doubling does.
const EXACT_BELOW: u64 = 128;

/// One input may be longer than another and have smaller numbers, so sizes have no total order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    /// Each number counts as 1, and so does each byte of a word.
    pub length: usize,
    /// The largest number without its sign. A large one is rounded down to a power of two.
    pub largest: u64,
}

impl Size {
    pub fn of(text: &[u8]) -> Self {
        let mut size = Self::default();
        for token in text.split(u8::is_ascii_whitespace) {
            let number = whole_part(token);
            size.length += number.map_or(token.len(), |_| 1);
            size.largest = size.largest.max(number.unwrap_or(0));
        }
        if size.largest >= EXACT_BELOW {
            size.largest = 1 << size.largest.ilog2();
        }
        size
    }

    pub fn fits_in(self, other: Self) -> bool {
        self.length <= other.length && self.largest <= other.largest
    }
}

/// Gives 12 for `-12.5`, and `None` for a word.
fn whole_part(token: &[u8]) -> Option<u64> {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let digits = unsigned.split(|&byte| byte == b'.').next()?;
    if digits.len() > LONGEST_NUMBER {
        return None;
    }
    std::str::from_utf8(digits).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_has_the_numbers_the_letters_and_the_largest_number() {
        let zeros = "0".repeat(30);
        for (text, length, largest) in [
            ("", 0, 0),
            ("2\n-90 7\n", 3, 90),
            ("abc -12.5 . 3", 6, 12),
            ("1000 127", 2, 512),
            (&zeros, 30, 0),
        ] {
            assert_eq!(Size::of(text.as_bytes()), Size { length, largest });
        }
    }
}
