//! Seeded tests that compare the reader with `str::parse`, and the writer with `Display`.
//! `.ci/run` runs them with the feature `simd` too.

mod common;

use common::readers;
use judge::Random;
use shared_io::{Readable, Reader, Writable, Writer};
use std::fmt::{Debug, Display};
use std::io::Read;
use std::str::FromStr;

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
        921 * 10u128.pow(16),
        922 * 10u128.pow(16),
        923 * 10u128.pow(16),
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
        .flat_map(|token| [token.as_str(), *random.pick(&blanks)])
        .collect()
}

/// What reading each token has to give, worked out with std alone.
fn expected_reads<T: FromStr>(tokens: &[String], text: &str) -> Vec<Result<T, String>> {
    let (mut rest, mut line) = (text, 1);
    let read = |token: &String| {
        let (blanks, after) = rest.split_once(token).unwrap();
        rest = after;
        line += blanks.matches('\n').count();
        let shown: String = token.chars().take(42).collect();
        let more = if shown == *token { "" } else { "..." };
        let name = std::any::type_name::<T>();
        let error = |_| format!("line {line}: expected {name}, found {shown:?}{more}");
        token.parse().map_err(error)
    };
    tokens.iter().map(read).collect()
}

fn assert_gives<T: Readable + PartialEq + Debug>(mut reader: Reader, reads: &[Result<T, String>]) {
    for expected in reads {
        assert_eq!(&reader.read().map_err(|error| error.to_string()), expected);
    }
    assert!(reader.at_end().unwrap() && reader.read::<T>().is_err());
}

fn assert_reads_as_parse<T: Readable + FromStr + PartialEq + Debug>(tokens: &[String], text: &str) {
    let reads = expected_reads::<T>(tokens, text);
    readers(text).for_each(|reader| assert_gives(reader, &reads));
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
            tokens.retain(|token| token.parse::<$type>().is_ok() && !token.starts_with('+') && !token.starts_with("-0"));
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
fn one_odd_token_among_many_integers_is_noticed() {
    for odd in [
        "5x", "x5", "-", "--5", "5-", "5-5", "-0", "+5", "5.0", "/", ":", "5\x7f", "-5",
    ] {
        for before in (0..70).chain([600]) {
            let tokens = [
                vec!["12".to_owned(); before],
                vec![odd.to_owned()],
                vec!["3".to_owned(); 40],
            ]
            .concat();
            assert_reads_as_parse::<u32>(&tokens, &tokens.join(" "));
        }
    }
}

#[test]
fn every_way_of_cutting_a_short_input_gives_the_same() {
    let text = "-1\r\n가\u{a0}300\r7";
    let reads = expected_reads::<i8>(&["-1", "가", "300", "7"].map(String::from), text);
    for cuts in 0..1 << (text.len() - 1) {
        let mut source: Box<dyn Read> = Box::new(std::io::empty());
        let mut start = 0;
        for end in (1..=text.len()).filter(|end| (cuts << 1 | 1 << text.len()) >> end & 1 == 1) {
            source = Box::new(source.chain(&text.as_bytes()[start..end]));
            start = end;
        }
        assert_gives(Reader::new(source), &reads);
    }
}

/// Numbers of each length, with each sign, whole or with a byte that is no digit in some place.
fn tokens_of_each_length(random: &mut Random) -> Vec<String> {
    let mut tokens = Vec::new();
    for (length, sign) in (1..=20).flat_map(|length| ["", "-", "+"].map(|sign| (length, sign))) {
        let digits = random.word(length, '0'..='9');
        tokens.extend([&digits, &"9".repeat(length)].map(|digits| format!("{sign}{digits}")));
        for place in 0..length {
            // These lie next to the digits and the blanks, or differ from a digit in one bit.
            let stray = *random.pick(&["/", ":", "-", "!", "\x1f", "\x7f", "p", "±", "é"]);
            let (before, after) = (&digits[..place], &digits[place + 1..]);
            tokens.push(format!("{sign}{before}{stray}{after}"));
        }
    }
    tokens
}

#[test]
fn each_length_agrees_with_parse_whatever_byte_is_among_the_digits() {
    let mut random = Random::new(6);
    for _ in 0..6 {
        let tokens = tokens_of_each_length(&mut random);
        for tokens in tokens.chunks(100) {
            let text = joined(tokens, &mut random);
            assert_reads_as_parse::<i64>(tokens, &text);
            assert_reads_as_parse::<u64>(tokens, &text);
        }
    }
}

/// The first read ends at each place before, in and after the token.
#[test]
fn each_length_agrees_with_parse_at_each_distance_from_the_end_of_the_buffer() {
    let padding = " ".repeat(24);
    for token in tokens_of_each_length(&mut Random::new(7)) {
        let tokens = ["1".to_owned(), token, "2".to_owned()];
        let text = format!("1 {}{padding}2", tokens[1]);
        let reads = expected_reads::<i128>(&tokens, &text);
        for cut in 1..text.len() {
            let (first, second) = text.as_bytes().split_at(cut);
            assert_gives(Reader::new(first.chain(second)), &reads);
        }
    }
}

#[test]
fn reals_agree_with_parse_bit_for_bit() {
    let mut random = Random::new(3);
    let chosen = "-0.0 0.0 .5 5. -.5 . - -. 1e3 1.5E-7 1e400 4.9e-324 inf NaN +1.5 1.2.3 1.-2 --1.0 9007199254740993.0 0.1x 7";
    let mut tokens: Vec<_> = chosen.split(' ').map(str::to_owned).collect();
    for _ in 0..30_000 {
        let mut digits = |most| {
            String::from_iter(
                (0..random.int(0..=most)).map(|_| *random.pick(b"0123456789") as char),
            )
        };
        let (whole, fraction) = (digits(10), digits(16));
        tokens.push(format!(
            "{}{whole}.{fraction}{}",
            random.pick(&["", "-"]),
            random.pick(&["", "", "", "e-12"])
        ));
    }
    let text = joined(&tokens, &mut random);
    for (mut wide, mut narrow) in readers(&text).zip(readers(&text)) {
        for token in &tokens {
            assert_eq!(
                wide.read().ok().map(f64::to_bits),
                token.parse().ok().map(f64::to_bits),
                "{token}"
            );
            assert_eq!(
                narrow.read().ok().map(f32::to_bits),
                token.parse().ok().map(f32::to_bits),
                "{token}"
            );
        }
    }
    assert_writes_as_display::<f64>(&tokens[..500]);
    assert_writes_as_display::<f32>(&tokens[..500]);
}

#[test]
fn words_agree_with_std() {
    let mut random = Random::new(4);
    let pieces: [&[u8]; 8] = [
        b"a",
        b"Zz",
        b"12",
        b"~!",
        &[b'w'; 70],
        "가".as_bytes(),
        "é¢".as_bytes(),
        b"\x80",
    ];
    for variety in 4..=pieces.len() {
        let mut word = || {
            Vec::from_iter(
                (0..random.int(1..=4)).flat_map(|_| random.pick(&pieces[..variety]).to_vec()),
            )
        };
        let words: Vec<_> = (0..2000).map(|_| word()).collect();
        let text = words.join(&b" \r\n"[..]);
        for mut reader in readers(&text) {
            for (index, word) in words.iter().enumerate() {
                let expected = std::str::from_utf8(word).ok();
                match index % 4 {
                    0 => assert_eq!(reader.word().ok(), expected),
                    1 => assert_eq!(reader.read::<String>().ok().as_deref(), expected),
                    2 => assert_eq!(
                        reader.read::<Vec<char>>().ok(),
                        expected.map(|word| word.chars().collect())
                    ),
                    _ => assert_eq!(&reader.read::<Vec<u8>>().unwrap(), word),
                }
            }
        }
    }
}

/// Where the first reads of an endless input end.
fn edges_of_the_buffer() -> Vec<usize> {
    struct Watched<'a>(&'a mut Vec<usize>);

    impl Read for Watched<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.push(self.0.last().unwrap_or(&0) + buffer.len());
            buffer.fill(b' ');
            Ok(if self.0.len() > 2 { 0 } else { buffer.len() })
        }
    }

    let mut edges = Vec::new();
    assert!(Reader::new(Watched(&mut edges)).read::<u8>().is_err());
    edges[..2].to_vec()
}

#[test]
fn a_token_may_lie_across_any_edge_of_a_block_or_of_the_buffer() {
    let near_edges = edges_of_the_buffer()
        .into_iter()
        .flat_map(|edge| edge - 40..edge + 10);
    for start in (0..200).chain(near_edges) {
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

#[test]
fn lines_agree_with_std() {
    let mut random = Random::new(5);
    for _ in 0..500 {
        let parts = ["a", "b c", " ", "\t", "가", "\n", "\n"];
        let text: String = (0..random.int(0..12))
            .map(|_| *random.pick(&parts))
            .collect();
        for line_end in ["\n", "\r\n", "\r"] {
            for mut reader in readers(&text.replace('\n', line_end)) {
                let lines = Vec::from_iter(std::iter::from_fn(|| reader.next_line().unwrap()));
                assert_eq!(lines, Vec::from_iter(text.lines()), "{text:?}");
            }
        }
    }
}

/// Everything that a random series of calls gives, errors too.
fn transcript(mut reader: Reader, seed: u64) -> Vec<String> {
    let mut random = Random::new(seed);
    let call = |_| match random.int(0..16) {
        0 => format!("{:?}", reader.read::<u8>()),
        1 => format!("{:?}", reader.read::<f64>()),
        2 => format!("{:?}", reader.read::<char>()),
        3 => format!("{:?}", reader.read::<String>()),
        4 => format!("{:?}", reader.read::<Vec<u8>>()),
        5 => format!("{:?}", reader.read_line()),
        6 => format!("{:?}", reader.at_end()),
        7 => format!("{:?}", reader.error("here")),
        8 => format!("{:?}", reader.word()),
        9 => format!("{:?}", reader.read::<Vec<char>>()),
        10 => format!("{:?}", reader.read::<f32>()),
        11 => format!("{:?}", reader.next_line()),
        _ => format!("{:?}", reader.read::<i64>()),
    };
    (0..150).map(call).collect()
}

/// With reads of one byte the window never holds the next token, so this also compares each fast
/// path with `Window::token`.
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
                false => bytes.extend(random.pick(&parts[..variety]).bytes()),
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

/// The reader looks at eight bytes at a time, and takes 24,000 at once, or 60,000 with `simd`.
fn lengths_around_each_end() -> impl Iterator<Item = usize> {
    let around = |end: usize| end - 10..=end + 10;
    (1..=40).chain(
        [24_000, 48_000, 60_000, 120_000]
            .into_iter()
            .flat_map(around),
    )
}

#[test]
fn words_and_lines_of_each_length_are_those_that_std_finds() {
    let mut random = Random::new(1);
    for length in lengths_around_each_end() {
        for stray in ["", "\x7f", "é", "\x01", " ", "\t"] {
            let mut word = String::from_iter(('!'..='~').cycle().take(length));
            word.insert_str(length - random.int(0..length.min(18)), stray);
            let line_end = *random.pick(&["\n", "\r\n"]);
            let text = [&word, "x", &word].join(line_end) + *random.pick(&["", line_end]);
            let (mut by_words, mut by_lines) =
                (Reader::new(text.as_bytes()), Reader::new(text.as_bytes()));
            for word in text.split_ascii_whitespace() {
                assert!(by_words.word().unwrap() == word, "{length} {stray:?}");
            }
            for line in text.lines() {
                assert!(by_lines.read_line().unwrap() == line, "{length} {stray:?}");
            }
            assert!(by_words.at_end().unwrap() && by_lines.next_line().unwrap().is_none());
        }
    }
}
