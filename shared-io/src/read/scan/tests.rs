//! Holds this processor's steps against the portable ones, and the fast path against `str::parse`.

use super::*;

#[test]
fn both_classifiers_are_right_for_every_byte_in_every_place() {
    for shift in 0..=255u8 {
        let block: [u8; 64] =
            std::array::from_fn(|index| shift.wrapping_add((index as u8).wrapping_mul(shift | 1)));
        let bits = |test: fn(u8) -> bool| {
            (0..64)
                .map(|index| u64::from(test(block[index])) << index)
                .sum()
        };
        let expected = (
            bits(|byte| b" \t\n\x0b\x0c\r".contains(&byte)),
            bits(|byte| (33..128).contains(&byte)),
        );
        assert_eq!(portable::classify(&block), expected, "{block:?}");
        assert_eq!(classify(&block), expected, "{block:?}");
    }
}

fn scanner(text: &str) -> Scanner<'_> {
    let mut scanner = Scanner::new(Buffer::new(Box::new(text.as_bytes())));
    scanner.settle().peek(1).unwrap();
    scanner
}

#[test]
fn the_usual_numbers_need_no_slow_path() {
    for length in 1..=18 {
        let token = format!("-{}", &"987654321098765432"[..length]);
        assert_eq!(
            scanner(&format!("{token} ")).take(|token| token.integer()),
            token.parse().ok()
        );
    }
    for token in ["0.1", "-12.625", "1234567.12345678", "0.00000000000001"] {
        assert_eq!(
            scanner(&format!("{token}\n")).take(|token| token.exact_real()),
            token.parse().ok()
        );
    }
}

#[test]
fn scanning_stops_before_the_first_token_that_is_not_plain() {
    for stray in ["\u{a0}", "\0", "5\u{1a}", "가", "5가"] {
        for count in 0..70 {
            for first in ["7", "77", &"x".repeat(200)] {
                let text = format!("{first} {}{stray} {}", "1 ".repeat(count), "2 ".repeat(64));
                let mut scanner = scanner(&text);
                let taken = std::iter::from_fn(|| scanner.take(|_| Some(()))).count();
                assert_eq!(taken, 1 + count, "{text:?}");
            }
        }
    }
}
