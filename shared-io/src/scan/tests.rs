//! Holds the portable steps against the ones that this processor uses, and against `str::parse`.

use super::*;
use judge::Random;

#[test]
fn masks_agree_on_every_byte_in_every_place() {
    for (low, high) in [(b'0', b'9'), (b' ', b' '), (b'\t', b'\r'), (b'-', b'-')] {
        for shift in 0..=255u8 {
            let block: [u8; 64] = std::array::from_fn(|index| {
                shift.wrapping_add((index as u8).wrapping_mul(shift | 1))
            });
            let expected: u64 = (0..64)
                .map(|index| u64::from((low..=high).contains(&block[index])) << index)
                .sum();
            assert_eq!(portable::mask(&block, low, high), expected, "{block:?}");
            assert_eq!(mask(&block, low, high), expected, "{block:?}");
        }
    }
}

/// The end and the value of each token that the fast path takes, up to the first that it cannot find.
fn scan(text: &str, fill: fn(&mut Scanner) -> usize) -> Vec<(u16, Option<i128>)> {
    let mut scanner = Scanner::new(Buffer::new(Box::new(text.as_bytes())));
    scanner.buffer.peek(1).unwrap();
    let mut tokens = Vec::new();
    while let count @ 1.. = fill(&mut scanner) {
        for slot in 0..count {
            scanner.unread = slot..count;
            tokens.push((scanner.ends[slot], scanner.take(true, u64::MAX)));
        }
        scanner.unread = count..count;
    }
    tokens
}

#[test]
fn conversions_agree_with_each_other_and_with_parse() {
    let mut random = Random::new(1);
    for _ in 0..300 {
        let max_digits = random.int(1..=30);
        let mut text = String::new();
        for _ in 0..400 {
            text += ["", "-"][random.int(0..2)];
            text.extend(
                (0..random.int(1..=max_digits)).map(|_| char::from(random.int(b'0'..=b'9'))),
            );
            text += [" ", " ", "\n", "\r\n", "\t", "   "][random.int(0..6)];
        }
        text += &" ".repeat(64);
        let (vector, portable) = (scan(&text, fill), scan(&text, portable::fill));
        assert_eq!((vector.len(), portable.len()), (400, 400));
        for ((vector, portable), token) in vector
            .into_iter()
            .zip(portable)
            .zip(text.split_whitespace())
        {
            let value: i128 = token.parse().unwrap();
            assert_eq!(vector.0, portable.0, "the end of {token}");
            for (_, taken) in [vector, portable] {
                match taken {
                    Some(taken) => assert_eq!(taken, value),
                    None => assert!(
                        token.len() >= 24 || value.abs() >= 1844 * 10i128.pow(16),
                        "{token} was declined"
                    ),
                }
            }
        }
    }
}

#[test]
fn a_batch_ends_before_the_first_token_that_is_no_plain_integer() {
    for stray in [
        "5x", "x5", "-", "--5", "5-", "5-5", "+5", "5.0", "\u{a0}", "\0", "5\u{1a}",
    ] {
        for count in 0..70 {
            for first in ["7 ", "77 "] {
                let text = format!("{first}{}{stray} {}", "1 ".repeat(count), "2 ".repeat(64));
                assert_eq!(scan(&text, fill).len(), 1 + count, "{text:?}");
            }
        }
    }
}
