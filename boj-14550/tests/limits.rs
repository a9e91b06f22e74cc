//! Input that breaks the statement: it gets its answer if it has one, and else one line and status 1.

use judge::testing::{answer_of, assert_cases, refusal_of};

const SOLVER: &str = env!("CARGO_BIN_EXE_boj-14550");

/// These are not in `testdata/`, where they would fail a `--solution` that is right for the judge.
#[test]
fn cases_beyond_the_statement_get_their_answers() {
    assert_cases(SOLVER, "tests/beyond");
}

#[test]
fn input_without_an_answer_is_refused() {
    for (input, message) in [
        ("", "line 1: expected u32, found the end of the input"),
        ("3 2", "line 1: expected usize, found the end of the input"),
        (
            "3 2 4\n1 2",
            "line 2: expected i32, found the end of the input",
        ),
        ("3 2 4\n1 x 3\n0\n", "line 2: expected i32, found \"x\""),
        (
            "4294967296 2 3\n",
            "line 1: expected u32, found \"4294967296\"",
        ),
        (
            "4 2 2\n1 2 3 4\n0\n",
            "line 2: cannot pass 4 squares in 2 turns of at most 2",
        ),
        (
            "2 0 9\n1 2\n0\n",
            "line 2: cannot pass 2 squares in 9 turns of at most 0",
        ),
    ] {
        assert_eq!(refusal_of(SOLVER, input), message);
    }
}

#[test]
fn rolls_and_turns_may_be_huge() {
    assert_eq!(
        answer_of(SOLVER, &format!("3 {0} {0}\n4 -1 5\n0\n", u64::MAX)),
        "9\n"
    );
}

/// Each turn but the last stops on one square.
#[test]
fn a_total_may_exceed_32_bits() {
    let board = format!("1000 2 701\n{}", format!("{}\n", i32::MAX).repeat(1000));
    assert_eq!(
        answer_of(SOLVER, &board),
        format!("{}\n", 700 * i64::from(i32::MAX))
    );
}
