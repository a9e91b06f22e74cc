//! A failure on an input of many tests shows the one that has failed, and never a guess.

use crate::support::ran::Ran;
use crate::support::sandbox::Sandbox;

const OR_EARLIER: &str = "; the fault is in this test or in an earlier one";
const NO_TEST: &str =
    "input     testdata/boj-1/a.in\n                 no single test is shown, since ";

/// Each test is a count and its values, and gets a heading and the values back. A value says how to fail.
const LISTS: &str = r#"use shared_io::input;
    fn main() {
        input! { mode: String, tests: usize }
        if mode == "at-once" {
            input! { lists: [[u32]; tests] }
            return lists.iter().enumerate().for_each(|(test, list)| answer(test, list));
        }
        for test in 0..tests {
            while mode == "loops" && shared_io::at_end() {}
            if mode == "tells" && shared_io::at_end() { println!("cut short") }
            input! { list: [u32] }
            answer(test, &list);
        }
    }
    fn answer(test: usize, list: &[u32]) {
        if list.contains(&404) { std::process::exit(0) }
        assert!(!list.contains(&500));
        println!("Case {test}:");
        list.iter().for_each(|value| println!("{}", value % 777));
    }"#;

/// Of 40 tests, the one on lines 54 and 55 has this value.
fn checked(sandbox: &Sandbox, mode: &str, value: u32) -> Ran {
    let (mut input, mut answer) = (format!("{mode} 40\n"), String::new());
    for test in 0..40 {
        let last = if test == 26 { value } else { test };
        input += &format!("2\n1 {last}\n");
        answer += &format!("Case {test}:\n1\n{last}\n");
    }
    sandbox.case("a", &input, &answer);
    sandbox.judge("check 1").exits(1)
}

#[test]
fn the_failing_test_is_shown_unless_that_would_be_a_guess() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1").exits(0);
    sandbox.write("boj-1/src/main.rs", LISTS);
    for (value, verdict, lines) in [
        (777, "WA", "lines 54 to 55 of testdata/boj-1/a.in"),
        (500, "RE", "lines 54 to 55 of testdata/boj-1/a.in"),
        (
            404,
            "WA",
            &format!("from line 54 of testdata/boj-1/a.in{OR_EARLIER}"),
        ),
    ] {
        let shown = format!("input     {lines}\n                 2\n                 1 {value}\n");
        checked(&sandbox, "plain", value)
            .gives("a", verdict)
            .says(&shown);
    }
    for mode in ["at-once", "loops", "tells"] {
        checked(&sandbox, mode, 777).says(NO_TEST);
    }
    assert!(sandbox
        .list("target/judge")
        .iter()
        .all(|name| !name.starts_with('.')));
}

#[test]
fn an_overflow_is_traced_in_the_build_that_has_seen_it() {
    let source = "use std::io::*;
        fn main() {
            let mut out = BufWriter::new(stdout().lock());
            for line in stdin().lines() { writeln!(out, \"{}\", line.unwrap().parse::<u8>().unwrap() + 200).unwrap() }
        }";
    let sandbox = Sandbox::with_problem("", source);
    let lines = |usual: &str, odd: &str| usual.repeat(30) + odd + &usual.repeat(9);
    sandbox.case("a", &lines("1\n", "60\n"), &lines("201\n", "4\n"));
    sandbox
        .judge("check 1")
        .gives("a", "RE")
        .says("input     line 31 of testdata/boj-1/a.in\n                 60\n");
}

/// The input is `14`, and then `1 1` to `14 1`, but for `9 0` on line 10. Each answer is `YES`.
#[test]
fn a_range_is_shown_only_as_far_as_the_runs_bear_it_out() {
    let source = r#"use shared_io::input;
    use std::io::{BufWriter, Write};
    fn main() {
        let (role, mut out) = (std::env::var("ROLE").unwrap(), BufWriter::new(std::io::stdout()));
        input! { tests: u32 }
        for _ in 0..tests {
            if role == "alike" {
                let mut line = String::new();
                std::io::stdin().read_line(&mut line).unwrap();
                println!("NO");
                continue;
            }
            input! { a: u32, b: u32 }
            match (&*role, b) {
                ("divides", _) => { println!("YES"); let _ = a / b; }
                ("buffered", _) => writeln!(out, "{}", if a / b > 0 { "YES" } else { "" }).unwrap(),
                ("held", _) => writeln!(out, "{}", if b > 0 { "YES" } else { "NO" }).unwrap(),
                ("extra", 0) => println!("YES\n{a}"),
                ("missing", 0) => {}
                ("missing", _) if a > 9 => println!("{a}"),
                _ => println!("YES"),
            }
        }
    }"#;
    let mut sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1").exits(0);
    sandbox.write("boj-1/src/main.rs", source);
    let tests = (1..=14).map(|test| format!("{test} {}\n", u8::from(test != 9)));
    sandbox.case(
        "a",
        &format!("14\n{}", String::from_iter(tests)),
        &"YES\n".repeat(14),
    );
    let line = |number, rest| format!("input     line {number} of testdata/boj-1/a.in{rest}\n");
    for (role, shown) in [
        ("divides", line(10, "")),
        ("buffered", line(10, OR_EARLIER)),
        ("extra", line(10, OR_EARLIER)),
        (
            "missing",
            format!("lines 10 to 11 of testdata/boj-1/a.in{OR_EARLIER}"),
        ),
        ("held", format!("{NO_TEST}its output is held back")),
        ("alike", format!("{NO_TEST}it goes on past the end")),
    ] {
        sandbox.role = role.to_owned();
        sandbox.judge("check 1").exits(1).says(&shown);
    }
}
