//! Input that breaks the statement: it gets its answer if it has one, and else one line and status 1.

use judge::testing::{answer_of, assert_cases, refusal_of};

const SOLVER: &str = env!("CARGO_BIN_EXE_boj-2579");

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
            "3\n10\n20",
            "line 3: expected i32, found the end of the input",
        ),
        ("2\n10\n2.5\n", "line 3: expected i32, found \"2.5\""),
        ("-1\n", "line 1: expected u32, found \"-1\""),
        ("4294967296\n", "line 1: expected u32, found \"4294967296\""),
    ] {
        assert_eq!(refusal_of(SOLVER, input), message);
    }
}

/// A climb leaves out at least one stair of every three.
#[test]
fn a_total_may_exceed_32_bits() {
    let stairs = format!("1000\n{}", format!("{}\n", i32::MAX).repeat(1000));
    assert_eq!(
        answer_of(SOLVER, &stairs),
        format!("{}\n", 667 * i64::from(i32::MAX))
    );
}
