//! Input that breaks the statement: it gets its answer if it has one, and else one line and status 1.

use judge::testing::{answer_of, assert_cases, refusal_of};

const SOLVER: &str = env!("CARGO_BIN_EXE_boj-11062");

/// These are not in `testdata/`, where they would fail a `--solution` that is right for the judge.
#[test]
fn cases_beyond_the_statement_get_their_answers() {
    assert_cases(SOLVER, "tests/beyond");
}

#[test]
fn input_without_an_answer_is_refused() {
    for (input, message) in [
        ("", "line 1: expected u32, found the end of the input"),
        (
            "1\n3\n1 2",
            "line 3: expected i32, found the end of the input",
        ),
        ("1\n2\n1 two\n", "line 3: expected i32, found \"two\""),
        (
            "1\n4294967296\n",
            "line 2: expected u32, found \"4294967296\"",
        ),
    ] {
        assert_eq!(refusal_of(SOLVER, input), message);
    }
}

#[test]
fn no_cards_make_a_sum_of_zero() {
    assert_eq!(answer_of(SOLVER, "1\n0\n"), "0\n");
}

/// The first player can take every card at an even place, and no half of the cards is worth more.
#[test]
fn a_sum_may_exceed_32_bits() {
    let game = format!(
        "1\n1000\n{}",
        format!("{} {}\n", -i32::MAX, i32::MAX).repeat(500)
    );
    assert_eq!(
        answer_of(SOLVER, &game),
        format!("{}\n", 500 * i64::from(i32::MAX))
    );
}
