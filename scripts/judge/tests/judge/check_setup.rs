//! A faulty set-up is an error with status 2, and never a pass.

use crate::sandbox::{package, Sandbox, ECHO};

#[test]
fn cases_have_to_exist_and_come_in_pairs() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox
        .judge("check")
        .exits(2)
        .says("no cases in testdata/boj-1")
        .says("0 passed, 1 failed");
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
        .says("testdata/boj-1/lonely.in has no answer");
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
        .says("2 passed, 1 failed");
    sandbox
        .judge("check 1 --cases nowhere")
        .exits(2)
        .says("no cases in nowhere");
}

#[test]
fn a_kattis_package_is_read_in_natural_order() {
    let sandbox = Sandbox::with_problem("", ECHO);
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
fn wrong_calls_get_one_line() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.problem("boj-2", "", ECHO);
    sandbox.judge("check 99").refuses("unknown problem \"99\"");
    sandbox
        .judge("check \x1b[2J")
        .refuses("unknown problem \"\\u{1b}[2J\"");
    sandbox
        .judge("check --fast")
        .refuses("unknown option \"--fast\"");
    sandbox
        .judge("check 1 --cases")
        .refuses("--cases needs a value");
    sandbox
        .judge("check --cases data")
        .refuses("--cases needs exactly one problem");
    sandbox
        .judge("check 1 --rustc ./missing")
        .refuses("cannot run");
    sandbox.judge("bundle").refuses("an argument is missing");
    sandbox.judge("submit").refuses("unknown command");
    Sandbox::empty()
        .judge("check")
        .refuses("could not find `Cargo.toml`");
}

#[test]
fn settings_are_checked() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.case("a", "1", "1");
    for (settings, message) in [
        (
            "time-limit = 5",
            "boj-1/Cargo.toml:7: unknown key \"time-limit\"",
        ),
        (
            "time-limit-ms = '1s'",
            "time-limit-ms must be a whole number",
        ),
        (
            "memory-limit-mb = 0",
            "memory-limit-mb must be a whole number",
        ),
        ("tolerance = -1", "tolerance must be a number of at least 0"),
        (
            "checker = 'missing.rs'",
            "there is no checker at boj-1/missing.rs",
        ),
    ] {
        sandbox.problem("boj-1", settings, ECHO);
        sandbox.judge("check").exits(2).says(message);
    }
    sandbox.write("boj-1/Cargo.toml", package("boj-1"));
    sandbox
        .judge("check")
        .exits(2)
        .says("it has no [package.metadata.judge] table");
}

#[test]
fn a_broken_checker_gives_no_verdict() {
    let sandbox = Sandbox::with_problem("checker = 'check.sh'", ECHO);
    sandbox.case("a", "1", "1");
    let no_verdict = |message| {
        sandbox
            .judge("check")
            .exits(2)
            .says(message)
            .never_says("  AC ")
            .never_says("  WA ")
    };
    for (body, message) in [
        ("exit 3", "failed with exit code 3"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("sleep 1000", "did not finish"),
    ] {
        sandbox.script("boj-1/check.sh", body);
        no_verdict(message);
    }
    sandbox.problem("boj-1", "checker = 'checker.rs'", ECHO);
    sandbox.write("boj-1/checker.rs", "fn main() { panic!() }");
    no_verdict("failed with exit code 101");
    sandbox.write("boj-1/checker.rs", "\nfn main() { oops }");
    no_verdict("boj-1/checker.rs:2:");
}
