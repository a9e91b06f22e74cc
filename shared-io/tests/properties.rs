//! Seeded tests that hold the reader against `str::parse`, and the writer against `Display`.

mod common;

use common::readers;
use judge::Random;
use shared_io::{Readable, Reader, Writable, Writer};
use std::fmt::{Debug, Display};
use std::str::FromStr;

fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.int(0..options.len())]
}

/// Values around every power of two and of ten, so around every type's bounds, and other spellings.
fn tricky_tokens() -> Vec<String> {
    let powers = (0..128)
        .map(|bits| 1u128 << bits)
        .chain((0..39).map(|digits| 10u128.pow(digits)));
    let powers = powers.chain([
        u128::MAX,
        1843 * 10u128.pow(16),
        1844 * 10u128.pow(16),
        1845 * 10u128.pow(16),
    ]);
    let sizes = powers.flat_map(|power| {
        [
            power.saturating_sub(2),
            power - 1,
            power,
            power.saturating_add(1),
        ]
    });
    let spellings = sizes
        .flat_map(|size| ["", "-", "+", "00", "-00000000"].map(|prefix| format!("{prefix}{size}")));
    let others = "- + --1 +-1 1- 1-1 5x x5 1.0 1e3 0x1 ５ / : 340282366920938463463374607431768211456 \
                  100000000000000000000000005 0000000000000000000000000000000000000000000000000000000000000000000007";
    spellings
        .chain(others.split(' ').map(str::to_owned))
        .collect()
}

fn joined(tokens: &[String], random: &mut Random) -> String {
    let blanks = [
        " ", " ", " ", " ", "\n", "\n", "\r\n", "\r", "\t", "  \n\n ", "\x0b\x0c",
    ];
    tokens
        .iter()
        .flat_map(|token| [token.as_str(), pick(random, &blanks)])
        .collect()
}

fn assert_reads_as_parse<T: Readable + FromStr + PartialEq + Debug>(tokens: &[String], text: &str) {
    for mut reader in readers(text) {
        for token in tokens {
            assert_eq!(
                reader.read::<T>().ok(),
                token.parse().ok(),
                "{token} as {}",
                std::any::type_name::<T>()
            );
        }
        assert!(reader.at_end().unwrap() && reader.read::<T>().is_err());
    }
}

fn assert_writes_as_display<T: Writable + FromStr + Display>(tokens: &[String]) {
    let values: Vec<T> = tokens
        .iter()
        .filter_map(|token| token.parse().ok())
        .collect();
    let mut written = Vec::new();
    let mut writer = Writer::new(&mut written);
    // Enough rounds to fill the buffer, so that numbers fall across its end.
    let repeated = || values.iter().cycle().take(20_000);
    repeated().for_each(|value| writer.line(value));
    drop(writer);
    assert!(
        written
            == repeated()
                .flat_map(|value| format!("{value}\n").into_bytes())
                .collect::<Vec<_>>()
    );
}

macro_rules! for_each_integer_type {
    ($($type:ident)+) => {$(
        #[test]
        fn $type() {
            let (mut random, mut tokens) = (Random::new(1), tricky_tokens());
            for index in 1..tokens.len() {
                tokens.swap(index, random.int(0..=index));
            }
            assert_writes_as_display::<$type>(&tokens);
            // An error counts the lines before it, so many errors are cheaper in short inputs.
            for tokens in tokens.chunks(100) {
                assert_reads_as_parse::<$type>(tokens, &joined(tokens, &mut random));
            }
            // Without errors in between, batches grow to their full size.
            tokens.retain(|token| token.parse::<$type>().is_ok() && !token.starts_with('+'));
            assert_reads_as_parse::<$type>(&tokens, &joined(&tokens, &mut random));
        }
    )+};
}

mod integers_agree_with_std {
    use super::*;
    for_each_integer_type!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
}

#[test]
fn long_inputs_agree_with_parse() {
    let mut random = Random::new(2);
    for min_shift in [0, 32, 48, 60] {
        let mut number = || random.int(i64::MIN..=i64::MAX) >> random.int(min_shift..64);
        let tokens: Vec<_> = (0..40_000).map(|_| number().to_string()).collect();
        assert_reads_as_parse::<i64>(&tokens, &joined(&tokens, &mut random));
    }
}

#[test]
fn a_token_may_lie_across_any_edge_of_a_block_or_of_the_buffer() {
    for start in (0..200).chain(65_536 - 100..65_536 + 10) {
        let ones = start / 2;
        let text = format!(
            "{}{}-9223372036854775808\u{a0}42\r\n{}",
            " ".repeat(start % 2),
            "1 ".repeat(ones),
            "3 ".repeat(40)
        );
        let mut reader = Reader::new(text.as_bytes());
        assert_eq!(reader.vec::<i8>(ones).unwrap(), vec![1; ones]);
        assert_eq!(
            reader.read::<(i64, u8, u8)>().unwrap(),
            (i64::MIN, 42, 3),
            "at {start}"
        );
        assert_eq!(
            reader.error("here").to_string(),
            "line 2: here",
            "at {start}"
        );
    }
}

/// Everything that a random series of calls gives, errors too.
fn transcript(mut reader: Reader, seed: u64) -> Vec<String> {
    let mut random = Random::new(seed);
    let call = |_| match random.int(0..12) {
        0 => format!("{:?}", reader.read::<u8>()),
        1 => format!("{:?}", reader.read::<f64>()),
        2 => format!("{:?}", reader.read::<char>()),
        3 => format!("{:?}", reader.read::<String>()),
        4 => format!("{:?}", reader.read::<Vec<u8>>()),
        5 => format!("{:?}", reader.read_line()),
        6 => format!("{:?}", reader.at_end()),
        7 => format!("{:?}", reader.error("here")),
        _ => format!("{:?}", reader.read::<i64>()),
    };
    (0..150).map(call).collect()
}

/// Reads of one byte never fill a block, so this also holds the fast path against the slow one.
#[test]
fn random_bytes_give_the_same_values_and_errors_however_they_are_split() {
    let parts = "1|23|4567|890123456| | | |\n|\n|\r\n|\r|-|\t|+|.|x|가|\u{a0}|\u{feff}|\x1a|\0";
    let parts: Vec<_> = parts.split('|').collect();
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let variety = random.int(6..=parts.len());
        let mut bytes = Vec::new();
        for _ in 0..random.int(0..400) {
            match random.int(0..100) < [0, 2, 100][seed as usize % 3] {
                true => bytes.push(random.int(0..=255)),
                false => bytes.extend(pick(&mut random, &parts[..variety]).bytes()),
            }
        }
        let transcripts: Vec<_> = readers(&bytes)
            .map(|reader| transcript(reader, seed))
            .collect();
        transcripts
            .iter()
            .for_each(|other| assert_eq!(*other, transcripts[0], "seed {seed}"));
    }
}
