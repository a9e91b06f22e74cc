//! What the reader gives, and what it says, for chosen inputs.

mod common;

use common::readers;
use shared_io::{Readable, Reader};
use std::io::{self, Read};

/// The first error when reading values of this type.
fn refusal<T: Readable>(input: impl AsRef<[u8]>) -> String {
    let mut messages =
        readers(&input).map(|mut reader| reader.vec::<T>(usize::MAX).err().unwrap().to_string());
    let first = messages.next().unwrap();
    messages.for_each(|other| assert_eq!(other, first));
    first
}

fn assert_lines(input: &str, tokens: usize, expected: &[&str]) {
    for mut reader in readers(input) {
        reader.vec::<i32>(tokens).unwrap();
        let mut lines = Vec::new();
        while !reader.at_end().unwrap() {
            lines.push(reader.read_line().unwrap());
        }
        assert_eq!(lines, expected, "{input:?}");
    }
}

#[test]
fn files_as_people_save_them_read_as_the_clean_one() {
    let spellings = [
        "2\n5 7\n",
        "2\r\n5 7\r\n",
        "2\r5 7\r",
        "2\n5\t7",
        "\n\n 2 \n\n5  7 \n\n",
        "\u{feff}2\n5 7\n",
        "2\r\n5 7\r\n\x1a",
        "2\n5 7\x1a",
        "+2\n+5 007\n",
        "2\n5\u{a0}7\u{a0}\n",
    ];
    for text in spellings {
        for mut reader in readers(text) {
            assert_eq!(reader.vec::<u32>(3).unwrap(), [2, 5, 7], "{text:?}");
            assert!(reader.at_end().unwrap(), "{text:?}");
        }
    }
}

#[test]
fn other_types_and_tuples() {
    for mut reader in readers(b"-1.5e3 \xEA\xB0\x80 \xEB\x82\x98\xEB\xAC\xB4 0101 #\xFF. 9") {
        let read: (f64, char, String, Vec<u8>, Vec<u8>, u128) = reader.read().unwrap();
        assert_eq!(
            read,
            (
                -1500.0,
                '가',
                "나무".to_owned(),
                b"0101".to_vec(),
                b"#\xFF.".to_vec(),
                9
            )
        );
    }
}

#[test]
fn arrays_matrices_positions_and_long_tuples() {
    type Eight = (u8, u8, u8, u8, u8, u8, u8, char);
    for mut reader in readers("1 2 3 4\n5 6\n7 8\n9 1 2 3 4 5 6 7 x\n0") {
        assert_eq!(reader.read::<[[u8; 2]; 2]>().unwrap(), [[1, 2], [3, 4]]);
        assert_eq!(reader.matrix::<i32>(2, 2).unwrap(), [[5, 6], [7, 8]]);
        assert_eq!(reader.index().unwrap(), 8);
        assert_eq!(reader.read::<Eight>().unwrap(), (1, 2, 3, 4, 5, 6, 7, 'x'));
        assert_eq!(
            reader.index().unwrap_err().to_string(),
            "line 5: expected a position counted from 1, found 0"
        );
    }
    assert_eq!(
        refusal::<[u8; 3]>("1 2"),
        "line 1: expected u8, found the end of the input"
    );
}

#[test]
fn a_failed_parse_passes_through_the_question_mark() {
    let hours = |text: &str| -> shared_io::Result<f64> {
        Ok(f64::from(text[..2].parse::<u8>()?) + text[3..].parse::<f64>()? / 60.0)
    };
    assert_eq!(hours("12:30").unwrap(), 12.5);
    assert_eq!(
        hours("1x:30").unwrap_err().to_string(),
        "cannot parse: invalid digit found in string"
    );
    assert_eq!(
        hours("12:3x").unwrap_err().to_string(),
        "cannot parse: invalid float literal"
    );
}

#[test]
fn lines_keep_their_spaces_and_blank_lines() {
    for line_end in ["\n", "\r\n", "\r"] {
        let check = |text: &str, tokens, lines: &[&str]| {
            assert_lines(&text.replace('\n', line_end), tokens, lines)
        };
        check(
            "\u{feff} a  b \n\n \n한글 줄",
            0,
            &[" a  b ", "", " ", "한글 줄"],
        );
        check("\nsecond\n\x1a", 0, &["", "second"]);
        check("1 2 rest\nnext\n", 2, &[" rest", "next"]);
        check("1 2 \t\n\n next\n", 2, &["", " next"]);
        check(&format!("1\n{}\n", "2 ".repeat(99)), 1, &[&"2 ".repeat(99)]);
    }
    let mut reader = Reader::new("only\n".as_bytes());
    reader.read_line().unwrap();
    assert_eq!(
        reader.read_line().unwrap_err().to_string(),
        "line 2: expected a line, found the end of the input"
    );
}

#[test]
fn next_line_gives_the_blank_lines_at_the_end_too() {
    let cases: [(&str, usize, &[&str]); 7] = [
        ("a\n  \n", 0, &["a", "  "]),
        ("a\n\n", 0, &["a", ""]),
        ("a\n \x1a", 0, &["a", " "]),
        ("\u{feff}", 0, &[]),
        ("1 \n", 1, &[]),
        ("1 \n \n", 1, &[" "]),
        ("1 a\nb", 1, &[" a", "b"]),
    ];
    for (text, tokens, expected) in cases {
        for mut reader in readers(text) {
            reader.vec::<u8>(tokens).unwrap();
            let lines = Vec::from_iter(std::iter::from_fn(|| reader.next_line().unwrap()));
            assert_eq!(lines, expected, "{text:?}");
            assert_eq!(reader.next_line().unwrap(), None);
        }
    }
}

#[test]
fn errors_name_the_line_and_what_was_expected_and_found() {
    for line_end in ["\n", "\r\n"] {
        assert_eq!(
            refusal::<i32>(["1", "2", "5x", "4"].join(line_end)),
            r#"line 3: expected i32, found "5x""#
        );
        assert_eq!(
            refusal::<i32>(["1", ""].join(line_end)),
            "line 2: expected i32, found the end of the input"
        );
        let long = format!("12 345{line_end}").repeat(54_321) + "oops";
        assert_eq!(
            refusal::<u16>(long),
            r#"line 54322: expected u16, found "oops""#
        );
    }
    assert_eq!(
        refusal::<i32>(""),
        "line 1: expected i32, found the end of the input"
    );
    assert_eq!(
        refusal::<i32>("2147483648"),
        r#"line 1: expected i32, found "2147483648""#
    );
    assert_eq!(
        refusal::<usize>("-1"),
        r#"line 1: expected usize, found "-1""#
    );
    assert_eq!(
        refusal::<char>("ab"),
        r#"line 1: expected char, found "ab""#
    );
    assert_eq!(
        refusal::<String>(b"a\xFFb"),
        "line 1: expected a UTF-8 word, found \"a\u{fffd}b\""
    );
}

#[test]
fn errors_are_escaped_and_short() {
    assert_eq!(
        refusal::<u8>("\x1b[31m"),
        r#"line 1: expected u8, found "\u{1b}[31m""#
    );
    assert_eq!(
        refusal::<u8>("가".repeat(500)),
        format!("line 1: expected u8, found \"{}\"...", "가".repeat(42))
    );
    assert_eq!(
        Reader::new(io::empty()).error("a\n\x07b").to_string(),
        r"line 1: a\n\u{7}b"
    );
}

#[test]
fn utf_16_is_refused() {
    for mark in ["\u{feff}", ""] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = format!("{mark}6\r\n10\r\n")
                .encode_utf16()
                .flat_map(to_bytes)
                .collect();
            assert!(refusal::<i32>(&bytes).starts_with("line 1: expected i32, found \""));
            assert!(refusal::<Vec<u8>>(&bytes).starts_with("line 1: expected a word, found \""));
        }
    }
}

#[test]
fn an_endless_number_is_refused_after_one_buffer() {
    let mut digits = io::repeat(b'7').take(50_000_000);
    let error = Reader::new(&mut digits)
        .read::<u64>()
        .unwrap_err()
        .to_string();
    assert!(error.ends_with("\"... (over 4096 bytes)"), "{error}");
    assert!(digits.limit() >= 50_000_000 - 65_536);
}

#[test]
fn a_number_over_the_limit_is_refused_however_it_arrives() {
    let text = format!("1 {}5 and some more", "0".repeat(4096));
    for mut reader in readers(&text) {
        let error = reader.read::<(u8, u8)>().unwrap_err().to_string();
        assert!(error.ends_with("(over 4096 bytes)"), "{error}");
    }
}

#[test]
fn looking_ahead_at_the_end_keeps_the_line_number() {
    let mut reader = Reader::new("1\n\n".as_bytes());
    assert!(reader.read::<(u8, u8)>().is_err() && reader.at_end().unwrap());
    assert_eq!(reader.error("here").to_string(), "line 3: here");
}

#[test]
fn a_long_line_with_only_non_breaking_spaces_is_not_held_whole() {
    let text = "7\u{a0}".repeat(500_000);
    let mut rest = text.as_bytes();
    assert_eq!(Reader::new(&mut rest).read::<u8>().unwrap(), 7);
    assert!(text.len() - rest.len() <= 65_536);
    let sevens: Vec<u8> = Reader::new(text.as_bytes()).vec(500_000).unwrap();
    assert!(sevens == [7; 500_000]);
}

#[test]
fn text_may_be_as_long_as_its_limit_and_no_longer() {
    let word = |length| Reader::new(io::repeat(b'a').take(length)).read::<Vec<u8>>();
    assert_eq!(word(64 << 20).unwrap().len(), 64 << 20);
    assert!(word(u64::MAX)
        .unwrap_err()
        .to_string()
        .ends_with("(over 67108864 bytes)"));
}

#[test]
fn long_runs_of_blank_lines() {
    assert_lines(
        &format!("a{}b", "\n".repeat(60_001)),
        0,
        &[&["a"][..], &[""; 60_000], &["b"]].concat(),
    );
    let text = format!("1{0}2{0}", "\n".repeat(200_000));
    for mut reader in readers(&text) {
        assert_eq!(
            (reader.read::<u8>().unwrap(), reader.at_end().unwrap()),
            (1, false)
        );
        assert!(reader
            .read_line()
            .unwrap_err()
            .to_string()
            .ends_with("found over 64 KiB of white space"));
        assert_eq!(
            (reader.read::<u8>().unwrap(), reader.at_end().unwrap()),
            (2, true)
        );
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Other, "asked for more"))
    }
}

#[test]
fn nothing_is_asked_for_before_it_is_needed() {
    for line_end in ["\n", "\r"] {
        let text = ["12 ok", "a line", "", "7", ""].join(line_end);
        let mut reader = Reader::new(text.as_bytes().chain(Broken));
        assert_eq!(
            reader.read::<(u8, String)>().unwrap(),
            (12, "ok".to_owned())
        );
        assert_eq!(
            [reader.read_line().unwrap(), reader.read_line().unwrap()],
            ["a line", ""]
        );
        assert_eq!(
            (reader.at_end().unwrap(), reader.read::<u8>().unwrap()),
            (false, 7)
        );
        assert_eq!(
            reader.read::<u8>().unwrap_err().to_string(),
            "cannot read the input: asked for more"
        );
    }
}

#[test]
fn a_token_that_a_failed_read_cuts_short_is_no_value() {
    let mut reader = Reader::new("1 23".as_bytes().chain(Broken));
    assert_eq!(reader.read::<u8>().unwrap(), 1);
    assert!(reader.read::<u8>().is_err() && reader.at_end().is_err() && reader.word().is_err());
}

#[test]
fn looking_ahead_first_loses_no_digit() {
    let blanks = "\u{a0} \n".repeat(40_000);
    for text in [String::new(), blanks].map(|blanks| format!("{blanks}12 34{:30}", "")) {
        for mut reader in readers(&text) {
            assert!(!reader.at_end().unwrap());
            assert_eq!(reader.read::<(u8, u8)>().unwrap(), (12, 34));
        }
    }
}
