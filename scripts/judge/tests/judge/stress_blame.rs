//! A hunt blames the solution only for what is its fault.

use crate::support::processes::{assert_all_end, wait_until, Background};
use crate::support::sandbox::Sandbox;
use crate::support::stress_tests::{planted, summing, test_of_sums};

fn with_faulty_test(generator_fault: &str, reference_fault: &str) -> Sandbox {
    Sandbox::with_stress_test(
        "",
        &summing(""),
        &test_of_sums(generator_fault, reference_fault),
    )
}

#[test]
fn a_reference_that_disagrees_with_a_saved_case_stops_the_hunt() {
    let sandbox = with_faulty_test("", "if input.starts_with('2') { return \"0\".into() }");
    sandbox.case("sample-1", "2 3 4\n", "7\n");
    sandbox
        .hunt()
        .exits(2)
        .says("the reference disagrees with testdata/boj-1/sample-1.in too");
    sandbox
        .shell("cd testdata/boj-1 && mv sample-1.in stress-1.in && mv sample-1.out stress-1.out")
        .exits(0);
    sandbox.hunt().exits(2).says("that case may be stale");
    assert_eq!(sandbox.list("testdata/boj-1").len(), 2);
}

#[test]
fn a_reference_is_not_wrong_for_a_case_beyond_its_size() {
    let sandbox = Sandbox::with_stress_test(
        "",
        &summing("if values.len() == 2 { return }"),
        &test_of_sums(
            "",
            "assert!(!input.starts_with(\"200 \")); while input.starts_with(\"300 \") {}",
        ),
    );
    for count in [200, 300, 100_000] {
        sandbox.case(
            &count.to_string(),
            &format!("{count}{}", " 1".repeat(count)),
            &count.to_string(),
        );
    }
    sandbox
        .hunt()
        .exits(1)
        .says("saved     testdata/boj-1/stress-1.in");
}

#[test]
fn a_panic_of_the_generator_is_not_the_solutions_fault() {
    let sandbox = with_faulty_test("assert!(count < 3)", "");
    sandbox
        .hunt()
        .exits(2)
        .says("the generator boj-1/tests/stress.rs failed")
        .says("count < 3");
    assert!(!sandbox.has("testdata"));
}

#[test]
fn a_panic_of_the_reference_is_not_the_solutions_fault() {
    let sandbox = with_faulty_test("", "assert!(input.len() < 9)");
    sandbox
        .hunt()
        .exits(2)
        .says("the reference boj-1/tests/stress.rs failed")
        .says("input.len() < 9");
    assert!(!sandbox.has("testdata"));
}

#[test]
fn a_reference_that_never_returns_is_named_and_an_interrupt_gives_the_seed() {
    let sandbox = with_faulty_test("", "loop { std::thread::park() }");
    let mut hunt = Background::start(&sandbox, "stress 1 --seed 77");
    hunt.until("input     ")
        .says("the reference boj-1/tests/stress.rs is still running");
    hunt.interrupt().says("interrupted (seed 77)");
}

#[test]
fn slowness_of_the_checked_build_alone_is_no_finding() {
    // The bundle would be stopped after 1.9 s.
    let slow =
        "if cfg!(debug_assertions) { std::thread::sleep(std::time::Duration::from_secs(2)) }";
    planted("time-limit-ms = 300", slow)
        .judge("stress 1 --runs 1")
        .exits(0);
}

#[test]
fn a_failure_that_does_not_repeat_is_named_as_flaky() {
    // Of all its runs, every third fails.
    let sandbox = planted("", "");
    let fault = format!(
        "let file = {:?}; let runs = std::fs::read_to_string(file).unwrap_or_default() + \"x\";
        std::fs::write(file, &runs).unwrap(); if runs.len() % 3 == 0 {{ return }}",
        sandbox.root.join("runs")
    );
    sandbox.write("boj-1/src/main.rs", summing(&fault));
    sandbox.hunt().exits(1).says("flaky WA").says("HashMap");
}

#[test]
fn a_checker_that_panics_is_shown_with_the_input_and_the_output() {
    let sandbox = planted("checker = 'checker.rs'", "");
    sandbox.write("boj-1/checker.rs", "fn main() {\n    panic!()\n}");
    sandbox
        .hunt()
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
    sandbox.write("boj-1/tests/stress.rs", "\nfn oops() { missing }");
    sandbox
        .judge("stress 1")
        .exits(2)
        .says("boj-1/tests/stress.rs:2:");
}

#[test]
fn functions_that_leave_nothing_to_find_and_a_test_that_fails_are_blamed() {
    let tests = r#"
        #[test] fn silent() { judge::stress!(generate, |_| String::new()); }
        #[test] fn constant() { judge::stress!(|_| "1 1".to_owned(), |_| "1".to_owned()); }
        #[test] fn broken() { judge::stress!(generate); panic!("afterwards"); }"#;
    let sandbox = Sandbox::with_stress_test("", &summing(""), &(test_of_sums("", "") + tests));
    for (test, blame) in [
        (
            "silent",
            "the reference boj-1/tests/stress.rs returns only empty text",
        ),
        ("constant", "gives the same input for every seed"),
        ("broken", "afterwards"),
    ] {
        let hunt = format!("stress 1 --runs 5 --test {test}");
        sandbox.judge(&hunt).exits(2).says(blame);
    }
    assert!(!sandbox.has("testdata"));
}

#[test]
fn a_reference_that_loops_does_not_outlive_a_killed_hunt() {
    let fault = r#"std::fs::write("../ids", std::process::id().to_string()).unwrap(); loop { std::thread::park() }"#;
    let sandbox = with_faulty_test("", fault);
    let hunt = Background::start(&sandbox, "stress 1");
    wait_until(|| sandbox.has("ids") && !sandbox.read("ids").is_empty());
    hunt.stop_with("-KILL");
    assert_all_end(&sandbox);
}
