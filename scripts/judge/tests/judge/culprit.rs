//! A failure on an input of many tests shows the one that has failed, and never a guess.

use crate::support::ran::Ran;
use crate::support::sandbox::Sandbox;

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
        (777, "WA", "lines 54 to 55"),
        (500, "RE", "lines 54 to 55"),
        (404, "WA", "from line 54"),
    ] {
        let shown = format!("input     {lines} of testdata/boj-1/a.in\n                 2\n                 1 {value}\n");
        checked(&sandbox, "plain", value)
            .gives("a", verdict)
            .says(&shown);
    }
    for mode in ["at-once", "loops", "tells"] {
        checked(&sandbox, mode, 777).says("input     testdata/boj-1/a.in\n");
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
