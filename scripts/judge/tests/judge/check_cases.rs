//! Which cases `check` finds, and runs.

use crate::support::sandbox::{Sandbox, ADD, ECHO};

#[test]
fn cases_have_to_exist_and_come_in_pairs() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox
        .judge("check")
        .exits(2)
        .says("no cases in testdata/boj-1")
        .says("0 passed, 0 failed");
    sandbox.write("boj-1/src/main.rs", "oops");
    sandbox
        .judge("check")
        .exits(2)
        .gives("boj-1", "CE")
        .says("no cases")
        .says("0 passed, 1 failed");
    sandbox.write("boj-1/src/main.rs", ECHO);
    sandbox.case("good", "1", "1");
    sandbox.write("testdata/boj-1/lonely.in", "1");
    sandbox
        .judge("check")
        .exits(2)
        .says("testdata/boj-1/lonely.in has no answer: expected testdata/boj-1/lonely.out; to run it with none, move it into testdata/boj-1/unanswered\n");
    sandbox.write("testdata/boj-1/lonely.out", "1");
    sandbox.write("testdata/boj-1/other.out", "1");
    sandbox
        .judge("check")
        .exits(2)
        .says("testdata/boj-1/other.out has no input");
    sandbox.write("testdata/boj-1/other.in", "1");
    sandbox.write("testdata/boj-1/other.out", b"\xFF\xFE1\0");
    sandbox
        .judge("check")
        .exits(2)
        .says("other.out: it is UTF-16")
        .says("2 passed, 0 failed");
    sandbox
        .judge("check 1 --cases nowhere")
        .exits(2)
        .says("no cases in nowhere");
    sandbox.write("samples.zip", "");
    sandbox
        .judge("check 1 --cases samples.zip")
        .exits(2)
        .says("samples.zip is no folder");
}

#[test]
fn the_half_of_a_case_that_is_missing_is_named_by_its_path() {
    let sandbox = Sandbox::acting("echo", "");
    for (index, (whole, lone, missing)) in [
        ("in/01 out/01", "in/02", "out/02"),
        ("in/01.in out/01.out", "in/02.in", "out/02.out"),
        (
            "in/01.txt out/01.txt",
            "out/no_answer.txt",
            "in/no_answer.txt",
        ),
        (
            "input/input00.txt output/output00.txt",
            "input/input01.txt",
            "output/output01.txt",
        ),
    ]
    .into_iter()
    .enumerate()
    {
        for file in whole.split(' ').chain([lone]) {
            sandbox.write(&format!("{index}/{file}"), "1");
        }
        let check = format!("check 1 --cases {index}");
        sandbox
            .judge(&check)
            .exits(2)
            .says(&format!("expected {index}/{missing}"));
        sandbox.write(&format!("{index}/{missing}"), "1");
        sandbox.judge(&check).exits(0).says("2 passed");
    }
}

#[test]
fn a_kattis_package_is_read_in_natural_order() {
    let sandbox = Sandbox::acting("echo", "");
    let names = [
        "sample/1",
        "secret/g2/case9",
        "secret/g2/case10",
        "secret/g10/a.b",
    ];
    for name in names {
        sandbox.unpack(&format!(
            "=== data/{name}.in\n1\n=== data/{name}.ans\n1\n=== data/{name}.desc\n"
        ));
    }
    let checked = sandbox
        .judge("check boj-1 --cases data")
        .exits(0)
        .says("4 files not judged, since no case is named like that: sample/1.desc, ")
        .says("4 passed, 0 failed");
    let rows: Vec<_> = checked
        .stdout
        .lines()
        .filter(|line| line.starts_with("  AC"))
        .collect();
    assert_eq!(
        Vec::from_iter(
            rows.iter()
                .map(|row| row.split_whitespace().nth(1).unwrap())
        ),
        names
    );
    assert!(
        rows.iter().all(|row| row.len() == rows[0].len()),
        "the rows are not aligned"
    );
}

#[test]
fn only_the_named_cases_are_judged() {
    let sandbox = Sandbox::acting("echo", "");
    for name in ["a", "b", "c"] {
        sandbox.case(name, name, "a");
    }
    sandbox
        .judge("check 1 --case a")
        .exits(0)
        .says("1 passed, 0 failed");
    sandbox
        .judge("check 1 --case c --case a")
        .gives("c", "WA")
        .says("1 passed, 1 failed");
    sandbox
        .judge("check 1 --case d")
        .refuses("unknown case \"d\"; the cases are a, b, c");
}

#[test]
fn any_file_of_a_problem_names_it() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.case("a", "1", "1");
    sandbox.problem("boj-2", "", "oops");
    for file in [
        "boj-1/src/main.rs",
        "boj-1/Cargo.toml",
        "testdata/boj-1/a.in",
    ] {
        sandbox
            .judge(&format!("check {file}"))
            .exits(0)
            .gives("a", "AC");
    }
}

#[test]
fn a_byte_order_mark_crlf_or_utf_16_that_trips_the_solution_is_named() {
    let by_lines = ADD.replace("split_whitespace()", "split_terminator('\\n')");
    let sandbox = Sandbox::with_problem("", &by_lines);
    sandbox.case("crlf", "1\r\n2\r\n", "3");
    sandbox.case("mark", "\u{feff}1\n2\n", "3");
    sandbox.case("wrong-anyway", "1\r\n2\r\n", "4");
    sandbox
        .judge("check 1 --case crlf")
        .gives("crlf", "RE")
        .says("cause     the input file has CRLF");
    sandbox
        .judge("check 1 --case mark")
        .says("the input file has a byte-order mark");
    sandbox
        .judge("check 1 --case wrong-anyway")
        .exits(1)
        .never_says("cause");
    for input in [
        &b"\xFF\xFE1\0\n\x002\0"[..],
        b"1\0\n\x002\0",
        b"\x001\0\n\x002",
    ] {
        sandbox.write("testdata/boj-1/mark.in", input);
        sandbox
            .judge("check 1 --case mark")
            .says("cause     the input file is UTF-16");
    }
}

#[test]
fn every_file_among_the_cases_is_judged_or_named() {
    let sandbox = Sandbox::acting("echo", "");
    sandbox.case("1", "1", "1");
    for file in ["task.in.1a", "task.out.1a", "I.1", "O.1", ".hidden"] {
        sandbox.write(&format!("testdata/boj-1/{file}"), file);
    }
    sandbox
        .judge("check 1")
        .gives("task.1a", "WA")
        .says("2 files not judged, since no case is named like that: I.1, O.1\n");
}

#[test]
fn an_input_without_an_answer_stops_only_a_check_that_would_judge_it() {
    let sandbox = Sandbox::acting("echo", "");
    sandbox.case("a", "1", "1");
    sandbox.write("testdata/boj-1/lonely.in", "7");
    assert_eq!(sandbox.judge("run 1 lonely").exits(0).stdout, "7");
    sandbox.judge("check 1 --case a").exits(0);
    sandbox
        .judge("check 1 --case lonely")
        .refuses("lonely.in has no answer");
}
