//! Each verdict, and the evidence that the report gives for it.

use crate::support::ran::Ran;
use crate::support::sandbox::Sandbox;

/// Takes each case's name, input, answer and verdict.
#[track_caller]
fn assert_verdicts(sandbox: &Sandbox, cases: &[(&str, &str, &str, &str)]) -> Ran {
    cases
        .iter()
        .for_each(|(name, input, answer, _)| sandbox.case(name, input, answer));
    let checked = cases
        .iter()
        .fold(sandbox.judge("check 1"), |checked, (name, .., verdict)| {
            checked.gives(name, verdict)
        });
    let failed = cases.iter().filter(|case| case.3 != "AC").count();
    assert!(
        checked.stdout.ends_with(&format!(
            "\n{} passed, {failed} failed\n",
            cases.len() - failed
        )),
        "{}",
        checked.stdout
    );
    checked.exits(i32::from(failed > 0))
}

fn line_of(text: &str) -> usize {
    let mut lines = include_str!("programs/actor.rs").lines();
    1 + lines.position(|line| line.contains(text)).unwrap()
}

#[test]
fn a_wrong_answer_shows_the_place_the_input_and_the_full_output() {
    let sandbox = Sandbox::acting("echo", "");
    assert_verdicts(
        &sandbox,
        &[("a", "ok\n가나\t\x1b[2J\n", "ok\n가나 다\n", "WA")],
    )
    .says("line 2, column 3; 1 of 2 lines differs\n")
    .says(
        "expected  \"가나 다\"\n       actual    \"가나\\t\\u{1b}[2J\"\n                      ^\n",
    )
    .says("input     ok\n")
    .says("output    target/judge/output/boj-1/a.out\n")
    .never_says("\x1b");
    assert_eq!(
        sandbox.read("target/judge/output/boj-1/a.out"),
        "ok\n가나\t\x1b[2J\n"
    );
}

#[test]
fn a_mismatch_deep_in_a_large_output_is_shown_in_a_short_report() {
    let lines: String = (1..=100_000).map(|n| format!("{n}\n")).collect();
    let long = "x".repeat(1_000_000);
    let cases = [
        (
            "deep",
            &*lines,
            &*lines.replace("\n54322\n", "\n54022\n"),
            "WA",
        ),
        (
            "wide",
            &format!("{long}a{long}"),
            &format!("{long}b{long}"),
            "WA",
        ),
    ];
    let checked = assert_verdicts(&Sandbox::acting("echo", ""), &cases)
        .says("line 54322, column 3; 1 of 100,000 lines differs\n")
        .says("line 1, column 1000001\n");
    assert!(checked.stdout.len() < 1500, "{}", checked.stdout);
}

#[test]
fn time_is_cpu_time_with_a_stop_for_sleepers() {
    let sandbox = Sandbox::acting("obey", "time-limit-ms = 100");
    let checked = assert_verdicts(
        &sandbox,
        &[("sleeps", "sleep", "", "TLE"), ("spins", "spin", "", "TLE")],
    )
    .says("it sleeps or waits")
    .says("over the limit of 100 ms of CPU time");
    assert_eq!(
        [checked.row("sleeps")[2], checked.row("spins")[2]],
        [">100"; 2]
    );
}

#[test]
fn memory_counts_when_it_is_touched_and_only_in_the_bundle() {
    assert_verdicts(
        &Sandbox::acting("obey", "memory-limit-mb = 32\ntime-limit-ms = 5000"),
        &[
            ("under", "fill 24", "", "AC"),
            ("untouched", "reserve 1000", "", "AC"),
            ("checked-build", "when-checked fill 64", "", "AC"),
            ("over", "fill 33", "", "MLE"),
            ("runaway", "grow", "", "MLE"),
            ("impossible", "fill 1000000000000", "", "MLE"),
        ],
    )
    .says("over the limit of 32 MB");
}

#[test]
fn output_may_be_twice_the_answer_and_256_kib() {
    let padded = |spaces| format!("print 1{}", " ".repeat(spaces));
    let cases = [
        ("at", &*padded(262_147), "1\n", "AC"),
        ("endless", "flood", "1\n", "OLE"),
        ("past", &padded(262_148), "1\n", "OLE"),
    ];
    assert_verdicts(&Sandbox::acting("obey", ""), &cases)
        .says("over the limit of 262,148 bytes of output");
}

#[test]
fn a_runtime_error_shows_how_it_ended() {
    let cases = [
        ("abort", "abort", "", "RE"),
        ("exit", "exit 3", "", "RE"),
        ("panic", "panic oh no", "", "RE"),
    ];
    assert_verdicts(&Sandbox::acting("obey", ""), &cases)
        .says("ended with signal 6 (SIGABRT)")
        .says("ended with exit code 3")
        .says(&format!("actor.rs:{}:", line_of("panic!(\"{rest}")))
        .says("oh no");
}

#[test]
fn what_only_the_checked_build_shows_is_a_failure() {
    assert_verdicts(
        &Sandbox::acting("obey", ""),
        &[
            ("differs", "differ", "false", "WA"),
            ("wraps", "wrap 100", "1", "RE"),
        ],
    )
    .says("the builds differ: the bundle gets AC, and cargo's build with overflow checks gets WA")
    .says("attempt to add with overflow")
    .says("the wrapped result was right; if it is meant to wrap, say so: wrapping_add")
    .says(&format!("actor.rs:{}:", line_of("\"wrap\"")));
}

#[test]
fn stderr_gets_a_warning() {
    assert_verdicts(
        &Sandbox::acting("obey", ""),
        &[("noisy", "complain x = 5", "", "AC")],
    )
    .says("warning: noisy: wrote to stderr, which some judges count as an error; use shared_io::debug!, or put that under `if cfg!(debug_assertions)`\n");
}

#[test]
fn a_tolerance_explains_its_verdicts() {
    assert_verdicts(
        &Sandbox::acting("echo", "tolerance = 1e-6"),
        &[
            ("absolute", "0.0000009 x\n", "\u{feff}0 x\r\n", "AC"),
            ("whole", "1000000008", "1000000007", "WA"),
            ("far", "0.300002\n", "0.3\n", "WA"),
            ("long", &format!("0.5{}", " ".repeat(300_000)), "0.5", "AC"),
            ("nan", "1\nNaN\n", "1\nNaN\n", "WA"),
            ("word", "Nan\n", "Nan\n", "AC"),
        ],
    )
    .says("^ an error of 2.0e-6, which is over the tolerance")
    .says("1 of 2 lines differs")
    .says("^ NaN never matches")
    .says("^ both are written as whole numbers");
}

#[test]
fn a_checker_decides_by_its_exit_status() {
    let cases = [
        ("right", "1 2", "3 0", "AC"),
        ("wrong", "1 1", "3 0", "WA"),
        ("unreadable", "x", "3 0", "WA"),
    ];
    let sandbox = Sandbox::acting("echo", "checker = 'checker.rs'");
    sandbox.write("boj-1/checker.rs", include_str!("programs/checker.rs"));
    assert_verdicts(&sandbox, &cases)
        .says("checker   the sum is 2")
        .says("actual    1 1\n");
}

#[test]
fn a_checker_gets_the_input_the_output_and_the_answer() {
    let sandbox = Sandbox::acting("obey", "checker = 'arguments.sh'");
    sandbox.script(
        "boj-1/arguments.sh",
        r#"[ "$(cat "$1" "$2" "$3")" = 'print outoutanswer' ]"#,
    );
    assert_verdicts(
        &sandbox,
        &[
            ("right", "print out", "answer", "AC"),
            ("wrong", "print out", "other", "WA"),
            ("endless", "flood", "", "OLE"),
        ],
    );
}

#[test]
fn a_wrong_line_is_shown_among_its_neighbours() {
    let lines = |wrong: &[u32]| {
        String::from_iter(
            (1..=40).map(|n| format!("{}\n", n + 100 * u32::from(wrong.contains(&n)))),
        )
    };
    assert_verdicts(
        &Sandbox::acting("echo", ""),
        &[("a", &lines(&[28, 30, 39]), &lines(&[]), "WA")],
    )
    .says("line 28, column 1; 3 of 40 lines differ\n")
    .says("  27   27        27\n")
    .says("  28 * 28        128\n")
    .says("  30 * 30        130\n");
}

#[test]
fn a_plain_cause_is_named_with_the_setting_that_allows_it() {
    let sandbox = Sandbox::acting("echo", "");
    let cases = |verdict| {
        [
            ("case", "Yes\n", "YES\n", verdict),
            ("digits", "0.3333\n", "0.333333\n", verdict),
            ("space", "1\n2\n", "1 2\n", verdict),
        ]
    };
    assert_verdicts(&sandbox, &cases("WA"))
        .says("only in letter case; if the judge allows that, set ignore-case = true\n")
        .says("only in the last digits of real numbers; if the judge allows that, set tolerance = 1e-4\n")
        .says("only in white space; if the judge allows that, set compare = \"tokens\"\n");
    sandbox.set("ignore-case = true\ntolerance = 1e-4\ncompare = 'tokens'");
    assert_verdicts(&sandbox, &cases("AC"));
}

#[test]
fn an_answer_that_is_rounded_to_few_places_names_the_tolerance() {
    let sandbox = Sandbox::acting("echo", "");
    assert_verdicts(&sandbox, &[("a", "3.414213562373095\n", "3.41\n", "WA")])
        .says("set tolerance = 1e-2\n");
    assert_verdicts(&sandbox, &[("a", "3.42\n", "3.41\n", "WA")]).never_says("tolerance");
}

#[test]
fn a_failed_case_shows_the_end_of_its_stderr() {
    assert_verdicts(
        &Sandbox::acting("obey", ""),
        &[("a", "complain x = 42", "1", "WA")],
    )
    .says("stderr    x = 42");
}

#[test]
fn a_checked_build_that_runs_out_of_memory_or_stack_gets_a_warning() {
    let cases = [
        ("memory", "both complain x and when-checked grow", "", "AC"),
        ("stack", "when-checked recurse-on-a-thread 100000", "", "AC"),
    ];
    assert_verdicts(
        &Sandbox::acting("obey", "memory-limit-mb = 16\ntime-limit-ms = 5000"),
        &cases,
    )
    .says("wrote to stderr")
    .says("overflow went unchecked; add a smaller case with values as large (and 1 more case)")
    .never_says("thread");
}

#[test]
fn the_clock_does_not_stop_a_program_that_is_at_work() {
    // The clock allows 1,900 ms.
    let cases = [("late", "start-late 1400", "", "AC")];
    assert_verdicts(&Sandbox::acting("obey", "time-limit-ms = 300"), &cases);
}

#[test]
fn a_run_that_dies_shows_and_keeps_what_it_printed() {
    let sandbox = Sandbox::acting("obey", "time-limit-ms = 200\nmemory-limit-mb = 16");
    let cases = [
        ("memory", "both count 20 and grow", "", "MLE"),
        ("panic", "both count 30 and panic", "", "RE"),
        ("time", "both count 40 and spin", "", "TLE"),
    ];
    assert_verdicts(&sandbox, &cases)
        .says("printed   ...\n                 18\n                 19\n                 20\n")
        .says("...\n                 28\n")
        .says("...\n                 38\n")
        .says("scripts/run.sh --release boj-1 time\n");
    assert_eq!(
        sandbox
            .read("target/judge/output/boj-1/panic.out")
            .lines()
            .count(),
        30
    );
}

#[test]
fn a_slow_bundle_shows_the_output_that_it_held_back_or_why_it_has_no_buffer() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1 --time-limit-ms 100").exits(0);
    let source = "use shared_io::input;
        fn main() { input! { n: u32 } for i in 1..=n { println!(\"{i}\") } loop { std::hint::black_box(0); } }";
    sandbox.write("boj-1/src/main.rs", source);
    assert_verdicts(&sandbox, &[("a", "7", "", "TLE")])
        .says("...\n                 5\n")
        .never_says("println!");
    sandbox.edit("boj-1/src/main.rs", "box(0)", "box(std::io::stdout())");
    let checked = assert_verdicts(&sandbox, &[("a", "20000", "", "TLE")])
        .says("boj-1/src/main.rs:2: because of `stdout`, println! is not buffered\n")
        .says("writes each of these many lines alone; print into a BufWriter, or remove the word");
    assert_eq!(checked.stdout.matches("because of").count(), 1);
    let std_only =
        "fn main() { for i in 0..20000 { println!(\"{i}\") } loop { std::hint::black_box(0); } }";
    sandbox.write("boj-1/src/main.rs", std_only);
    assert_verdicts(&sandbox, &[("a", "", "", "TLE")]).says("or add `use shared_io::input;`");
}

#[test]
fn an_overflow_is_called_a_wrap_only_if_the_wrapped_result_was_right() {
    assert_verdicts(&Sandbox::acting("obey", ""), &[("a", "wrap 56", "1", "WA")])
        .says("use a wider type")
        .never_says("wrapping")
        .never_says("std's");
}

#[test]
fn an_overflow_inside_std_says_how_to_see_the_solutions_line() {
    let cases = [("a", "9223372036854775807 1", "9223372036854775808", "WA")];
    assert_verdicts(&Sandbox::acting("read sum", ""), &cases)
        .says("to see yours: RUST_BACKTRACE=1 scripts/run.sh");
}

#[test]
fn a_limit_that_is_met_is_called_a_default_only_if_it_is_one() {
    let sandbox = Sandbox::acting("obey", "time-limit-ms = 20000\nstack-limit-mb = 256");
    assert_verdicts(&sandbox, &[("a", "recurse 1000000000", "", "MLE")])
        .says("the stack is a part of the memory")
        .says("set memory-limit-mb in Cargo.toml to the statement's")
        .says("20000 ms, 128 MB (default)");
    sandbox.set("time-limit-ms = 50");
    assert_verdicts(&sandbox, &[("a", "spin", "", "TLE")]).never_says("statement's");
}

#[test]
fn an_order_that_changes_from_run_to_run_is_named() {
    let source = "fn main() { std::collections::HashSet::<u8>::from_iter(1..=20).iter().for_each(|n| print!(\"{n} \")) }";
    let sorted = String::from_iter((1..=20).map(|n| format!("{n} ")));
    assert_verdicts(
        &Sandbox::with_problem("", source),
        &[("a", "", &sorted, "WA")],
    )
    .says("the output changes from run to run")
    .says("HashSet")
    .never_says("the builds differ");
}

#[test]
fn a_long_stderr_is_marked_as_cut() {
    let cases = [("a", "complain 1\n2\n3\n4\n5\n6\n7", "1", "WA")];
    assert_verdicts(&Sandbox::acting("obey", ""), &cases)
        .says("stderr    ...\n                 2\n");
}

#[test]
fn input_that_shared_io_has_not_read_gets_a_warning() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1").exits(0);
    assert_verdicts(&sandbox, &[("a", "1 5\n", "5 5", "AC")]).never_says("warning");
    assert_verdicts(&sandbox, &[("a", "1 5\n6\n", "5 5", "AC")])
        .says("a: input is left over: line 2: expected no more input, found \"6\"");
}

#[test]
fn a_dbg_in_the_bundle_is_named_with_its_line() {
    let source =
        "fn main() {\n    #[cfg(debug_assertions)]\n    dbg!(1);\n    if false { dbg!(2); }\n}";
    let sandbox = Sandbox::with_problem("", source);
    sandbox.case("a", "", "");
    for command in ["check 1", "bundle 1"] {
        sandbox
            .judge(command)
            .exits(0)
            .says("boj-1/src/main.rs:4: this dbg! is in the bundle")
            .never_says("main.rs:3");
    }
}
