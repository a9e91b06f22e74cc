//! Compares the batch with `str::parse`.

use super::*;
use std::io::{self, Write};

/// Without AVX2 there is no batch, and nothing to test.
fn is_skipped() -> bool {
    let is_skipped = !avx2::is_available();
    if is_skipped {
        // The harness would swallow an `eprintln!`.
        let test = std::thread::current();
        let name = test.name().unwrap_or("a test of the scanner");
        writeln!(io::stderr(), "SKIPPED: {name} needs AVX2").unwrap();
    }
    is_skipped
}

#[test]
fn the_classifier_is_right_for_every_byte_in_every_place() {
    if is_skipped() {
        return;
    }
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
        // SAFETY: the processor has what it needs.
        assert_eq!(unsafe { avx2::classify(&block) }, expected, "{block:?}");
    }
}

/// The scanner leaves a window's first and last bytes alone, so the text stands between blanks.
fn batch_of(text: &str) -> Batch {
    let blanks = " ".repeat(100);
    let mut batch = Batch::default();
    let window = batch.settle();
    window.bytes = format!("{blanks}{text}{blanks}").into();
    window.next = blanks.len() - 1;
    batch
}

#[test]
fn the_usual_numbers_need_no_plain_reader() {
    if is_skipped() {
        return;
    }
    for length in 1..=38 {
        let token = format!("-{}", &"9876543210".repeat(4)[..length]);
        assert_eq!(
            batch_of(&format!("{token} ")).take(|token| token.integer()),
            token.parse().ok()
        );
    }
    for token in ["0.1", "-12.625", "1234567.12345678", "0.00000000000001"] {
        assert_eq!(
            batch_of(&format!("{token}\n")).take(|token| token.exact_real()),
            token.parse().ok()
        );
    }
}

#[test]
fn scanning_stops_before_the_first_token_that_is_not_plain() {
    if is_skipped() {
        return;
    }
    for stray in ["\u{a0}", "\0", "5\u{1a}", "가", "5가"] {
        for count in 0..70 {
            for first in ["7", "77", &"x".repeat(200)] {
                let text = format!("{first} {}{stray} {}", "1 ".repeat(count), "2 ".repeat(64));
                let mut batch = batch_of(&text);
                let taken = std::iter::from_fn(|| batch.take(|_| Some(()))).count();
                assert_eq!(taken, 1 + count, "{text:?}");
            }
        }
    }
}

#[test]
fn a_stray_byte_in_any_place_spoils_only_its_own_token() {
    if is_skipped() {
        return;
    }
    for (length, stray) in (1..=26).flat_map(|length| "-+/:a0".chars().map(move |s| (length, s))) {
        for (place, digit) in (0..length).flat_map(|place| [(place, "0"), (place, "7")]) {
            for sign in ["", "-"] {
                let (before, after) = (digit.repeat(place), digit.repeat(length - place - 1));
                let token = format!("{sign}{before}{stray}{after}");
                let text = format!("1 {token} -1234567 4 ");
                let mut batch = batch_of(&text);
                batch.convert_ahead();
                assert_eq!(batch.take_converted(Some), Some(1));
                match batch.take_converted(Some) {
                    Some(value) => {
                        assert_eq!(Ok(value), token.parse(), "{token}");
                        assert!(value != 0 || !token.contains('-'), "{token}");
                    }
                    None => assert_eq!(batch.take_word(), token),
                }
                assert_eq!(batch.take_converted(Some), Some(-1_234_567), "{token}");
            }
        }
    }
}
