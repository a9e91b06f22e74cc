//! Input that breaks the statement: it gets its answer if it has one, and else one line and status 1.

use judge::testing::{answer_of, optimised, refusal_of};

const SOLVER: &str = env!("CARGO_BIN_EXE_boj-2579");

#[test]
fn input_without_an_answer_is_refused() {
    for (input, message) in [
        ("", "line 1: expected usize, found the end of the input"),
        (
            "3\n10\n20",
            "line 3: expected i32, found the end of the input",
        ),
        ("2\n10\n2.5\n", "line 3: expected i32, found \"2.5\""),
        ("-1\n", "line 1: expected usize, found \"-1\""),
        (
            "10000001\n",
            "line 1: expected at most 10000000 stairs, found 10000001",
        ),
    ] {
        assert_eq!(refusal_of(SOLVER, input), message);
    }
}

/// A climb leaves out at least one stair of every three.
#[test]
fn the_largest_count_does_not_overflow() {
    let stairs = format!("10000000\n{}", format!("{}\n", i32::MAX).repeat(10_000_000));
    assert_eq!(
        answer_of(&optimised("boj-2579"), &stairs),
        format!("{}\n", 6_666_667 * i64::from(i32::MAX))
    );
}
