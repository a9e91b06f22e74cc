//! A hunt blames the solution only for what is its fault.

use crate::support::processes::{assert_all_end, wait_until, Background};
use crate::support::sandbox::Sandbox;

#[test]
fn a_reference_that_disagrees_with_a_saved_case_stops_the_hunt() {
    let sandbox = Sandbox::summing("", "");
    sandbox.case("sample-1", "2 3 4\n", "7\n");
    sandbox
        .hunt("wrong_for_two_values")
        .exits(2)
        .says("the reference disagrees with testdata/boj-1/sample-1.in too");
    sandbox
        .shell("cd testdata/boj-1 && mv sample-1.in stress-1.in && mv sample-1.out stress-1.out")
        .exits(0);
    sandbox.script("reference", "echo 0");
    sandbox
        .hunt_on(&["1 5"], "--reference reference")
        .exits(2)
        .says("that case may be stale");
    assert_eq!(sandbox.list("testdata/boj-1").len(), 2);
}

#[test]
fn a_reference_is_not_wrong_for_a_case_beyond_its_size() {
    let sandbox = Sandbox::summing("quit-at-two-values", "");
    for count in [200, 100_000] {
        sandbox.case(
            &count.to_string(),
            &format!("{count}{}", " 1".repeat(count)),
            &count.to_string(),
        );
    }
    sandbox
        .hunt("only_for_short_lists")
        .exits(1)
        .says("saved     testdata/boj-1/stress-1.in");
}

#[test]
fn a_reference_that_overflows_a_shift_leaves_larger_inputs_unanswered() {
    Sandbox::summing("", "")
        .hunt("all_subsets")
        .exits(0)
        .says("the reference gave up from about ");
}

#[test]
fn a_function_starts_with_clean_globals_and_may_read_its_input_from_stdin() {
    let sandbox = Sandbox::summing("", "");
    for test in ["reference_keeps_a_global", "reference_reads_stdin"] {
        let hunt = format!("stress 1 --seed 1 --runs 8 --test {test}");
        sandbox.judge(&hunt).exits(0);
    }
}

#[test]
fn a_checker_is_not_asked_where_the_reference_gave_up() {
    let sandbox = Sandbox::summing("", "checker = 'checker'");
    // The saved case does not show that it needs the answer.
    sandbox.case("a", "1 5\n", "5\n");
    sandbox.script(
        "boj-1/checker",
        r#"read n rest < "$1"; [ $n -lt 5 ] || cmp "$2" "$3""#,
    );
    sandbox.hunt("all_subsets").exits(0);
    sandbox.script("generator", "echo 5 1 1 1 1 $1");
    sandbox
        .judge("stress 1 --seed 1 --runs 2 --generator generator")
        .exits(2)
        .says("the checker needs an answer for this output");
    assert_eq!(sandbox.list("testdata/boj-1"), ["a.in", "a.out"]);
}

#[test]
fn a_hunt_says_in_how_many_runs_overflow_went_unchecked() {
    Sandbox::summing("too-deep-when-checked", "")
        .judge("stress 1 --seed 1 --runs 1")
        .exits(0)
        .says("; overflow went unchecked in 1 of them");
}

#[test]
fn a_generator_that_ignores_its_seed_gets_a_warning() {
    let sandbox = Sandbox::summing("", "");
    let warning = "ignores its seed, so --seed cannot repeat this hunt";
    let hunt = |test| sandbox.judge(&format!("stress 1 --seed 1 --runs 1 --test {test}"));
    hunt("ignores_its_seed").exits(0).says(warning);
    hunt("sums").exits(0).never_says(warning);
    for (value, is_warned) in [("$$", true), ("$1", false)] {
        sandbox.script("generator", &format!("echo 1 {value}"));
        let hunted = sandbox
            .judge("stress 1 --generator generator --seed 1 --runs 2")
            .exits(0);
        assert_eq!(hunted.stderr.contains(warning), is_warned);
    }
}

#[test]
fn a_failure_that_does_not_repeat_is_named_as_flaky() {
    Sandbox::summing("quit-every-third-run", "")
        .shell(r#"TALLY="$PWD/runs" "$JUDGE" stress 1 --seed 1 --runs 40"#)
        .exits(1)
        .says("flaky WA")
        .says("HashMap");
}

#[test]
fn a_failure_that_never_comes_again_is_not_saved() {
    let sandbox = Sandbox::summing("panic-once", "");
    sandbox.script("generator", "echo 1 $1");
    sandbox
        .shell(r#"TALLY="$PWD/once" "$JUDGE" stress 1 --generator generator --seed 1 --runs 1"#)
        .exits(1)
        .says("flaky RE");
    assert!(!sandbox.has("testdata"));
}

#[test]
fn a_reference_that_prints_without_end_is_at_fault_on_any_input() {
    let sandbox = Sandbox::summing("", "");
    sandbox.script(
        "reference",
        "read count value; [ $value = 900 ] && exec cat /dev/zero; echo $value",
    );
    sandbox
        .hunt_on(&["1 5", "1 6", "1 900"], "--reference reference")
        .exits(2)
        .says("used too much memory or output");
}

#[test]
fn a_checker_that_panics_is_shown_with_the_input_and_the_output() {
    let sandbox = Sandbox::summing("", "checker = 'checker.rs'");
    sandbox.write("boj-1/checker.rs", "fn main() {\n    panic!()\n}");
    sandbox
        .hunt("sums")
        .exits(2)
        .says("checker.rs:2:")
        .says("\ninput     ")
        .says("\noutput    ")
        .never_says("Main.rs")
        .says("the input is in target/judge/found/boj-1.in");
    assert!(!sandbox.read("target/judge/found/boj-1.in").is_empty());
}

#[test]
fn a_wrong_call_or_a_broken_test_is_refused() {
    let sandbox = Sandbox::with_problem("", "fn main() {}");
    sandbox
        .judge("stress 1")
        .refuses("there is no boj-1/tests/stress.rs");
    sandbox.judge("stress 2").refuses("unknown problem");
    sandbox
        .judge("stress 1 --runs 0")
        .refuses("--runs takes a whole number");
    sandbox
        .judge("stress 1 --runs 5 --seconds 5")
        .refuses("give --seconds or --runs");
    sandbox.write("boj-1/tests/stress.rs", "\nfn oops() { missing }");
    sandbox
        .judge("stress 1")
        .exits(2)
        .says("boj-1/tests/stress.rs:2:");
}

#[test]
fn a_faulty_function_or_test_is_blamed_and_nothing_is_saved() {
    let sandbox = Sandbox::summing("", "");
    for (test, blame, evidence) in [
        ("generator_panics", "the generator ", "no input"),
        ("reference_panics", "the reference ", "no answer"),
        (
            "silent",
            "the reference ",
            "hunts.rs returns only empty text",
        ),
        (
            "constant",
            "the generator ",
            "gives the same input for every seed",
        ),
        ("reference_exits", "the reference ", "returned nothing"),
        ("fails_afterwards", "the test ", "afterwards"),
        ("has_no_hunt", "passed, with no hunt", "no stress test ran"),
    ] {
        let hunt = format!("stress 1 --seed 1 --runs 3 --test {test}");
        sandbox
            .judge(&hunt)
            .exits(2)
            .says(blame)
            .says(evidence)
            .never_says("WA");
    }
    assert!(!sandbox.has("testdata"));
}

#[test]
fn a_reference_that_loops_does_not_outlive_a_killed_hunt() {
    let sandbox = Sandbox::summing("", "");
    sandbox.write("ids", "");
    let hunt = Background::start(&sandbox, "stress 1 --seed 1 --test reference_never_returns");
    wait_until(|| !sandbox.read("ids").is_empty());
    hunt.stop_with("-KILL");
    assert_all_end(&sandbox);
}
