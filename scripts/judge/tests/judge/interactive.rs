//! Each way in which a dialogue can end.

use crate::support::processes::assert_all_end;
use crate::support::ran::Ran;
use crate::support::sandbox::{is_installed, Sandbox};

/// Interactors, as shell scripts.
const ASKS: &str = r#"echo 21; read reply || { echo 'no reply' >&2; exit 2; }; [ "$reply" = 42 ] || { echo "$reply is wrong" >&2; exit 1; }"#;

/// The case `a` has no answer file. Each interactor leaves its id in `ids`.
fn with_dialogue(settings: &str, role: &str, interactor: &str) -> Sandbox {
    let settings = format!("interactor = 'interactor.sh'\n{settings}");
    let sandbox = Sandbox::acting(role, &settings);
    sandbox.script(
        "boj-1/interactor.sh",
        &format!(
            "echo $$ >> '{}'\n{interactor}",
            sandbox.root.join("ids").display()
        ),
    );
    sandbox.write("testdata/boj-1/a.in", "21\n");
    sandbox
}

#[track_caller]
fn judged(role: &str, interactor: &str) -> Ran {
    let sandbox = with_dialogue("", role, interactor);
    let checked = sandbox.judge("check");
    assert_all_end(&sandbox);
    checked
}

#[test]
fn an_accepted_solution_that_ends_well_is_right_on_both_builds() {
    judged("double", ASKS).exits(0).gives("a", "AC");
    judged("double-by-a-wrap", ASKS)
        .gives("a", "RE")
        .says("with overflow");
}

#[test]
fn a_checker_then_judges_what_the_interactor_wrote() {
    let sandbox = with_dialogue(
        "checker = 'checker.sh'",
        "double",
        r#"cat "$1"; read reply; echo "$reply" > "$2""#,
    );
    sandbox.script("boj-1/checker.sh", r#"[ "$(cat "$2")" = 42 ]"#);
    sandbox.write("testdata/boj-1/b.in", "5\n");
    sandbox
        .judge("check")
        .gives("a", "AC")
        .gives("b", "WA")
        .says("the checker rejects");
}

#[test]
fn an_interactors_file_that_no_checker_reads_is_a_set_up_error() {
    judged("double", r#"echo 21; read reply; echo "$reply" > "$2""#)
        .exits(2)
        .says("writes OUTPUT for a checker, and nothing judges that");
}

#[test]
fn an_interactors_rejection_asks_for_no_answer_file() {
    judged("repeat", ASKS)
        .gives("a", "WA")
        .never_says("answer file");
}

#[test]
fn a_complaint_after_a_rejection_gives_no_warning() {
    judged("complain repeat spin", ASKS)
        .gives("a", "WA")
        .never_says("wrote to stderr");
}

#[test]
fn a_crash_after_acceptance_counts() {
    judged("double panic", ASKS).gives("a", "RE");
}

#[test]
fn a_loop_after_acceptance_counts_and_its_hint_starts_the_interactor() {
    let sandbox = with_dialogue("time-limit-ms = 100", "double spin", ASKS);
    sandbox.write("data/b.in", "21\n");
    sandbox.judge("check --cases data").says(
        "scripts/add-case.sh boj-1 slow --input data/b.in && scripts/run.sh --release boj-1 slow\n",
    );
    sandbox
        .judge("check")
        .gives("a", "TLE")
        .says("takes: scripts/run.sh --release boj-1 a\n");
}

#[test]
fn a_rejection_stands_whatever_the_solution_does_next() {
    let after_its_end = "echo 21; read pid; while kill -0 $pid 2>&-; do sleep 0.01; done; echo $pid is wrong >&2; exit 1";
    for (next, interactor) in [("panic", after_its_end), ("spin", ASKS), ("hear", ASKS)] {
        let role = format!("hear tell-id {next}");
        judged(&role, interactor).gives("a", "WA").says(" is wrong");
    }
}

#[test]
fn an_interactors_child_that_computes_is_no_idleness() {
    // It works now and then, for longer than both sides may rest.
    let computes = "sh -c 'for step in $(seq 12); do n=0; while [ $n -lt 9000 ]; do n=$((n + 1)); done; sleep 0.1; done'";
    let once = format!("[ -e ../thought ] || {computes}; touch ../thought; {ASKS}");
    judged("double", &once).gives("a", "AC");
}

#[test]
fn a_crash_is_not_hidden_by_the_end_of_input_that_follows() {
    judged("hear panic", ASKS).gives("a", "RE").says("oh no");
}

#[test]
fn an_early_end_is_wrong() {
    judged("", ASKS).gives("a", "WA").says("no reply");
}

#[test]
fn two_that_wait_are_idle() {
    judged("double-unflushed hear", ASKS)
        .gives("a", "TLE")
        .says("both wait, so a flush is probably missing");
}

#[test]
fn a_flood_is_rejected_or_meets_a_limit() {
    judged("flood", ASKS).gives("a", "WA");
    let ignored = with_dialogue("time-limit-ms = 100", "flood", "exec cat")
        .judge("check")
        .exits(1);
    assert!(
        ["TLE", "OLE"].contains(&ignored.row("a")[0]),
        "{}",
        ignored.stdout
    );
}

#[test]
fn an_interactor_that_fails_crashes_or_hangs_is_a_set_up_error() {
    let sandbox = with_dialogue("", "double", "");
    for (interactor, message) in [
        ("exit 3", "failed with exit code 3"),
        ("kill -SEGV $$", "SIGSEGV"),
        ("echo 21; exec sleep 1000", "did not finish"),
    ] {
        sandbox.script("boj-1/interactor.sh", interactor);
        sandbox
            .judge("check")
            .exits(2)
            .says(message)
            .never_says("  RE ");
    }
}

#[test]
fn a_failure_shows_the_last_lines_and_keeps_them_all() {
    let interactor = "for n in $(seq 30); do echo $n; read reply; done; exit 1";
    let sandbox = with_dialogue("", "double-for-ever", interactor);
    sandbox
        .judge("check")
        .gives("a", "WA")
        .says("dialogue  ...\n")
        .says("interactor: 30\n")
        .says("  solution: 60\n")
        .never_says("interactor: 1\n");
    let kept = sandbox.read("target/judge/output/boj-1/a.dialogue");
    assert!(kept.starts_with("interactor: 1\n  solution: 2\n") && kept.lines().count() == 60);
}

#[test]
fn run_shows_the_dialogue() {
    with_dialogue("", "double", ASKS)
        .judge("run 1 a")
        .exits(0)
        .says("interactor: 21\n  solution: 42\n");
}

#[test]
fn interactors_in_rust_cpp_and_python() {
    let sandbox = with_dialogue("", "double", "");
    for (file, tool, source) in [
        ("a.rs", "rustc", r#"fn main() { println!("21"); assert_eq!(std::io::stdin().lines().next().unwrap().unwrap(), "42") }"#),
        ("a.cc", "c++", "#include <cstdio>\nint main() { int n; puts(\"21\"); fflush(stdout); return scanf(\"%d\", &n) != 1 || n != 42; }"),
        ("a.py", "python3", "print(21, flush=True)\nraise SystemExit(int(input()) - 42)"),
    ] {
        if is_installed(tool) {
            sandbox.set(&format!("interactor = '{file}'"));
            sandbox.write(&format!("boj-1/{file}"), source);
            sandbox.judge("check").exits(0);
        }
    }
}
