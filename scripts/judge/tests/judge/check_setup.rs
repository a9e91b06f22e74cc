//! A faulty set-up is an error with status 2, and never a pass.

use crate::support::sandbox::{package, skip, Sandbox, ECHO};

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
    sandbox
        .judge("bundle")
        .refuses("name a problem, or call this in its folder");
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
        (
            "compare = 'words'",
            "compare must be \"lines\" or \"tokens\"",
        ),
        ("ignore-case = 1", "ignore-case must be true or false"),
        ("tolerance = -1", "tolerance must be a number from 0"),
        ("tolerance = 0.1\nabsolute-tolerance = 0.1", "and not both"),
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
    let sandbox = Sandbox::acting("echo", "checker = 'check.sh'");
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
        ("exit 7", "gives points"),
        ("exit 42", "as a Kattis validator does"),
    ] {
        sandbox.script("boj-1/check.sh", body);
        no_verdict(message);
    }
    sandbox.set("checker = 'checker.rs'");
    sandbox.write("boj-1/checker.rs", "fn main() { panic!() }");
    no_verdict("to reject an output, call std::process::exit(1)")
        .says("boj-1/checker.rs:1:")
        .never_says("Main.rs")
        .says("input     1\n")
        .says("output    1\n");
    sandbox.write("boj-1/checker.rs", "\nfn main() { oops }");
    no_verdict("boj-1/checker.rs:2:");
}

#[test]
fn an_empty_folder_is_named_with_its_remedy() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.shell("mkdir boj-3").exits(0);
    sandbox
        .judge("check 1")
        .refuses("boj-3 has no Cargo.toml")
        .says("remove that folder");
}

#[test]
fn a_copied_folder_is_named_with_its_remedy() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.shell("cp -r boj-1 boj-3").exits(0);
    sandbox
        .judge("check 1")
        .refuses("boj-1 and boj-3 have the same package name")
        .says("set `name`");
}

#[test]
fn a_typo_in_another_manifest_is_named_with_its_remedy() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.problem("boj-3", "time-limit-ms 5", ECHO);
    sandbox
        .judge("check 1")
        .exits(2)
        .says("fix boj-3/Cargo.toml, or move boj-3 out");
}

#[test]
fn cases_that_a_renamed_folder_would_leave_unread_are_an_error() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.case("a", "1", "1");
    sandbox.unpack("=== testdata/boj-9/b.in\n1\n=== testdata/boj-9/b.out\n2\n");
    sandbox.shell("mv boj-1 boj-9").exits(0);
    sandbox
        .judge("check")
        .exits(2)
        .says("testdata/boj-9 would not be read; set name = \"boj-9\"");
}

#[test]
fn a_renamed_folder_gets_a_warning_and_no_new_case() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.case("a", "1", "1");
    sandbox.shell("mv boj-1 boj-9").exits(0);
    let cause = "the package in the folder boj-9 is named boj-1";
    sandbox.judge("check").exits(0).says("warning:").says(cause);
    sandbox
        .judge("add-case boj-9 --input Cargo.toml --output Cargo.toml")
        .refuses(cause);
    assert_eq!(sandbox.list("testdata/boj-1"), ["a.in", "a.out"]);
}

#[test]
fn a_full_disk_is_not_the_solutions_fault() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.case("a", "1", "1");
    sandbox.write("target/.keep", "");
    let mount = "mount -t tmpfs -o size=48m none target";
    if sandbox.shell(&format!("unshare -rm {mount}")).code != Some(0) {
        return skip("a small file system cannot be mounted");
    }
    sandbox.script(
        "fill",
        &format!(
            r#"{mount}; "$JUDGE" check; cat /dev/zero > target/filler
            "$JUDGE" check; echo "running: $?"
            echo '// edited' >> boj-1/src/main.rs
            for room in 0 16k 200k; do
                cat /dev/zero >> target/filler; truncate -s -$room target/filler
                "$JUDGE" check; echo "compiling with $room: $?"
            done"#
        ),
    );
    let ran = sandbox
        .shell("unshare -rm ./fill")
        .says("1 passed")
        .says("running: 2");
    ran.says("with 0: 2")
        .says("with 16k: 2")
        .says("with 200k: 2")
        .never_says("  RE ")
        .never_says("  CE ");
}

#[test]
fn brackets_in_the_workspaces_path_are_named_as_the_cause() {
    let sandbox = Sandbox::empty();
    sandbox.write("[ps]/Cargo.toml", "[workspace]\nmembers = ['[a-z]*-*']");
    sandbox.problem("boj-1", "", ECHO);
    sandbox
        .shell(r#"mv boj-1 '[ps]' && cd '[ps]' && "$JUDGE" check"#)
        .refuses("cargo takes the brackets in ");
}

#[test]
fn a_hard_limit_on_files_is_not_held_against_the_solution() {
    let sandbox = Sandbox::with_problem("", ECHO);
    let text = "7\n".repeat(1 << 20);
    sandbox.case("large", &text, &text);
    let check = r#"ulimit -f 1000; "$JUDGE" check"#;
    sandbox
        .shell(check)
        .exits(2)
        .says("`ulimit -f`")
        .never_says("CE");
    sandbox.judge("check").exits(0);
    sandbox
        .shell(check)
        .exits(2)
        .says("`ulimit -f`")
        .never_says("OLE");
}

#[test]
fn a_relative_tolerance_of_one_or_more_is_refused_and_no_case_counts_as_failed() {
    let sandbox = Sandbox::with_problem("tolerance = 1e6", ECHO);
    sandbox.case("a", "-912.75", "0.25");
    sandbox
        .judge("check 1")
        .exits(2)
        .says("tolerance must be a number from 0 to below 1")
        .says("1 problem not fully judged, since the set-up is wrong\n0 passed, 0 failed\n");
}
