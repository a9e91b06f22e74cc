//! Compares two outputs as streams.
//!
//! As on BOJ, spaces at the end of a line and blank lines at the end do not count, and other white
//! space does, unless the problem is lenient.

use super::leniency::{Leniency, Tolerance};
use std::io::{self, BufRead};

/// A longer token is no number, and is compared as text.
const MAX_NUMBER: usize = 4096;
const WHITE_SPACE: &[u8] = b" \t\n\r\x0b\x0c";

#[derive(Default)]
pub struct Comparison {
    /// The byte offsets of the first difference in the expected and the actual output.
    pub difference: Option<[u64; 2]>,
    pub largest_error: f64,
    /// If the difference is one of numbers, this says why the tolerance does not cover it.
    pub miss: Option<Miss>,
}

#[derive(Clone, Copy)]
pub enum Miss {
    NotANumber,
    WholeNumbers,
    Error(f64),
}

pub fn compare(
    expected: impl BufRead,
    actual: impl BufRead,
    leniency: Leniency,
) -> io::Result<Comparison> {
    let (mut expected, mut actual) = (Stream(expected, 0), Stream(actual, 0));
    let mut comparison = Comparison::default();
    comparison.difference = loop {
        if leniency == Leniency::default() {
            skip_equal_bytes(&mut expected, &mut actual)?;
        } else if let Some(offsets) =
            comparison.skip_matching_tokens(&mut expected, &mut actual, leniency)?
        {
            break Some(offsets);
        }
        let here = [expected.1, actual.1];
        let blanks = if leniency.by_tokens {
            WHITE_SPACE
        } else {
            b" "
        };
        match (expected.skip(blanks)?, actual.skip(blanks)?) {
            (Some(_), Some(_)) if leniency.by_tokens => {}
            (Some(b'\n'), Some(b'\n')) => {
                expected.advance(1);
                actual.advance(1);
            }
            (None, None | Some(b'\n')) | (Some(b'\n'), None) => {
                let is_more = expected.skip(b" \n")?.or(actual.skip(b" \n")?).is_some();
                break is_more.then_some([expected.1, actual.1]);
            }
            _ if leniency.by_tokens => break Some([expected.1, actual.1]),
            _ => break Some(here),
        }
    };
    Ok(comparison)
}

struct Stream<R>(R, u64);

impl<R: BufRead> Stream<R> {
    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.0.fill_buf()?.first().copied())
    }

    fn advance(&mut self, count: usize) {
        self.0.consume(count);
        self.1 += count as u64;
    }

    /// Skips these bytes, and peeks at the next.
    fn skip(&mut self, skipped: &[u8]) -> io::Result<Option<u8>> {
        while self.peek()?.is_some_and(|byte| skipped.contains(&byte)) {
            self.advance(1);
        }
        self.peek()
    }

    fn token(&mut self, token: &mut Vec<u8>) -> io::Result<()> {
        token.clear();
        while let Some(byte) = self
            .peek()?
            .filter(|byte| !WHITE_SPACE.contains(byte) && token.len() < MAX_NUMBER)
        {
            token.push(byte);
            self.advance(1);
        }
        Ok(())
    }
}

fn skip_equal_bytes(
    expected: &mut Stream<impl BufRead>,
    actual: &mut Stream<impl BufRead>,
) -> io::Result<()> {
    loop {
        let (left, right) = (expected.0.fill_buf()?, actual.0.fill_buf()?);
        let blocks = left.chunks_exact(64).zip(right.chunks_exact(64));
        let start = 64 * blocks.take_while(|(left, right)| left == right).count();
        let bytes = left[start..].iter().zip(&right[start..]);
        let count = start + bytes.take_while(|(left, right)| left == right).count();
        if count == 0 {
            return Ok(());
        }
        expected.advance(count);
        actual.advance(count);
    }
}

impl Comparison {
    /// Stops where the white space differs, or with the offsets of two tokens that do not match.
    fn skip_matching_tokens(
        &mut self,
        expected: &mut Stream<impl BufRead>,
        actual: &mut Stream<impl BufRead>,
        leniency: Leniency,
    ) -> io::Result<Option<[u64; 2]>> {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        let mut continues_token = false;
        while let (Some(first), Some(other)) = (expected.peek()?, actual.peek()?) {
            let here = [expected.1, actual.1];
            match [first, other].map(|byte| WHITE_SPACE.contains(&byte)) {
                [false, false] => {}
                [true, false] | [false, true] if continues_token => return Ok(Some(here)),
                _ if first != other => break,
                _ => {
                    expected.advance(1);
                    actual.advance(1);
                    continues_token = false;
                    continue;
                }
            }
            expected.token(&mut left)?;
            actual.token(&mut right)?;
            let is_cut = left.len().max(right.len()) == MAX_NUMBER;
            let tolerance = leniency.tolerance.filter(|_| !is_cut && !continues_token);
            let as_text =
                || left == right || leniency.ignore_case && left.eq_ignore_ascii_case(&right);
            if !tolerance
                .and_then(|tolerance| self.as_numbers(&left, &right, tolerance))
                .unwrap_or_else(as_text)
            {
                return Ok(Some(here));
            }
            continues_token = is_cut;
        }
        Ok(None)
    }

    /// Says whether two numbers match, or gives `None` if they are no numbers.
    fn as_numbers(&mut self, expected: &[u8], actual: &[u8], tolerance: Tolerance) -> Option<bool> {
        let texts = [
            std::str::from_utf8(expected).ok()?,
            std::str::from_utf8(actual).ok()?,
        ];
        match error_within(tolerance, texts)? {
            Ok(error) => self.largest_error = self.largest_error.max(error),
            Err(miss) => self.miss = Some(miss),
        }
        Some(self.miss.is_none())
    }
}

/// Takes the expected and the actual token, and gives `None` if they are no numbers.
fn error_within(tolerance: Tolerance, texts: [&str; 2]) -> Option<Result<f64, Miss>> {
    let unsigned = texts.map(|text| text.trim_start_matches(['-', '+']));
    // Rust and C print a NaN in these ways. `Nan` is a word.
    if matches!(unsigned[1], "NaN" | "nan") {
        return Some(Err(Miss::NotANumber));
    }
    let [expected, actual] = texts.map(|text| text.parse::<f64>().ok().filter(|n| n.is_finite()));
    let (size, mut distance) = (expected?.abs().max(1.0), (expected? - actual?).abs());
    // This keeps a difference of exactly the tolerance from failing on binary rounding.
    let mut slack = size * f64::EPSILON;
    let are_whole = unsigned
        .iter()
        .all(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
    if are_whole {
        // An `f64` cannot tell large neighbours apart. Past 128 bits, they are compared as text.
        let [expected, actual] = texts.map(|text| text.parse::<i128>().ok());
        (distance, slack) = (expected?.abs_diff(actual?) as f64, 0.0);
    }
    let (allowed, scale) = match tolerance {
        Tolerance::Absolute(allowed) => (allowed, 1.0),
        _ if are_whole && distance > 0.0 => return Some(Err(Miss::WholeNumbers)),
        Tolerance::AbsoluteOrRelative(allowed) => (allowed, size),
    };
    Some(match distance <= allowed * scale + slack {
        true => Ok(distance / scale),
        false => Err(Miss::Error(distance / scale)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const STRICT: Leniency = Leniency {
        tolerance: None,
        by_tokens: false,
        ignore_case: false,
    };
    const CLOSE: Leniency = Leniency {
        tolerance: Some(Tolerance::AbsoluteOrRelative(1e-6)),
        ..STRICT
    };

    /// Each pair is the actual and the expected output.
    #[track_caller]
    fn assert_match(leniency: Leniency, should_match: bool, pairs: &[(&str, &str)]) {
        for (actual, expected) in pairs {
            let found = compare(expected.as_bytes(), actual.as_bytes(), leniency).unwrap();
            assert_eq!(
                found.difference.is_none(),
                should_match,
                "{actual:?} for {expected:?}"
            );
        }
    }

    #[test]
    fn white_space_at_the_ends_does_not_count() {
        let pairs = [
            ("1 2\n3\n", "1 2\n3\n"),
            ("1 2  \n3 ", "1 2\n3\n"),
            ("1\n\n \n\n", "1"),
            ("", "\n"),
        ];
        assert_match(STRICT, true, &pairs);
        assert_match(CLOSE, true, &pairs);
    }

    #[test]
    fn other_white_space_counts_unless_tokens_are_compared() {
        let pairs = [
            (" 1\n", "1\n"),
            ("1  2\n", "1 2\n"),
            ("1 2\n", "1\n2\n"),
            ("1\n\n2\n", "1\n2\n"),
            ("1\t\n", "1\n"),
        ];
        assert_match(STRICT, false, &pairs);
        assert_match(CLOSE, false, &pairs);
        assert_match(
            Leniency {
                by_tokens: true,
                ..STRICT
            },
            true,
            &pairs,
        );
    }

    #[test]
    fn missing_extra_and_split_tokens_always_count() {
        let long = "x".repeat(MAX_NUMBER);
        let (split, whole) = (format!("{long} y"), format!("{long}y"));
        let pairs = [
            ("1\n", "1\n2\n"),
            ("1\n\n2\n", "1\n"),
            ("12\n", "123\n"),
            ("", "0\n"),
            ("1 2", "12"),
            (&split, &whole),
        ];
        for leniency in [
            STRICT,
            Leniency {
                by_tokens: true,
                ignore_case: true,
                ..CLOSE
            },
        ] {
            assert_match(leniency, false, &pairs);
        }
    }

    #[test]
    fn letter_case_counts_unless_it_is_ignored() {
        assert_match(STRICT, false, &[("Yes 1\n", "YES 1\n")]);
        assert_match(
            Leniency {
                ignore_case: true,
                ..CLOSE
            },
            true,
            &[("Yes 1.0000001\n", "YES 1\n")],
        );
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        assert_match(
            CLOSE,
            true,
            &[
                ("0.0000009 x", "0 x"),
                ("1.0000009e9", "1000000000.0"),
                ("-1.0000009e9", "-1000000000.0"),
                ("0.300001", "0.3"),
            ],
        );
        assert_match(
            CLOSE,
            false,
            &[
                ("0.300002", "0.3"),
                ("inf", "1e308"),
                ("1 yes", "1 no"),
                ("1", "1 2"),
            ],
        );
    }

    #[test]
    fn whole_numbers_have_to_be_equal() {
        let huge = "9".repeat(50);
        let unequal = [
            ("1000000008", "1000000007"),
            ("-9007199254740993", "-9007199254740992"),
            (&huge, &(huge[1..].to_owned() + "8")),
        ];
        assert_match(CLOSE, false, &unequal);
        let equal = [("-0", "0"), ("1000000008.0", "1000000007"), (&huge, &huge)];
        assert_match(CLOSE, true, &equal);
    }

    #[test]
    fn an_absolute_tolerance_does_not_grow_with_the_answer() {
        let within = |allowed| Leniency {
            tolerance: Some(Tolerance::Absolute(allowed)),
            ..STRICT
        };
        assert_match(within(0.1), true, &[("500.1", "500.0"), ("0.4", "0.3")]);
        assert_match(within(0.1), false, &[("540.0", "500.0"), ("501", "500")]);
        assert_match(within(2.0), true, &[("502", "500")]);
        assert_match(
            within(2.0),
            false,
            &[("100000000000000003", "100000000000000000")],
        );
    }

    #[test]
    fn the_end_of_a_very_long_token_is_no_number() {
        let [actual, expected] = ["1.0", "1.00"].map(|end| "x".repeat(MAX_NUMBER) + end);
        assert_match(CLOSE, false, &[(&actual, &expected)]);
    }

    #[test]
    fn only_a_real_nan_never_matches() {
        assert_match(
            CLOSE,
            false,
            &[
                ("NaN", "0.3"),
                ("nan", "nan"),
                ("NaN", "NaN"),
                ("-nan", "-nan"),
            ],
        );
        assert_match(CLOSE, true, &[("Nan", "Nan"), ("Infinity", "Infinity")]);
    }

    #[test]
    fn the_offsets_are_those_of_the_first_difference() {
        let (expected, actual) = ("7 \n".repeat(1000) + "123", "7\n".repeat(1000) + "143");
        let found = compare(expected.as_bytes(), actual.as_bytes(), STRICT).unwrap();
        assert_eq!(found.difference, Some([3001, 2001]));
    }
}
