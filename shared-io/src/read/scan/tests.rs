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
        #[cfg(target_arch = "x86_64")]
        if avx2::is_available() {
            // SAFETY: the processor has what it needs.
            assert_eq!(unsafe { avx2::classify(&block) }, expected, "{block:?}");
        }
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

#[test]
fn a_stray_byte_in_any_place_spoils_only_its_own_token() {
    for (length, stray) in (1..=26).flat_map(|length| "-+/:a0".chars().map(move |s| (length, s))) {
        for (place, digit) in (0..length).flat_map(|place| [(place, "0"), (place, "7")]) {
            for sign in ["", "-"] {
                let (before, after) = (digit.repeat(place), digit.repeat(length - place - 1));
                let token = format!("{sign}{before}{stray}{after}");
                let text = format!("1 {token} -1234567 4 ");
                let mut scanner = scanner(&text);
                assert_eq!(scanner.take_integer(), Some(1));
                match scanner.take_integer::<i64>() {
                    Some(value) => {
                        assert_eq!(Ok(value), token.parse(), "{token}");
                        assert!(value != 0 || !token.contains('-'), "{token}");
                    }
                    None => assert_eq!(scanner.take_word(), token),
                }
                assert_eq!(scanner.take_integer(), Some(-1_234_567), "{token}");
            }
        }
    }
}
