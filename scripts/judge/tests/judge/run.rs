use crate::support::processes::{assert_all_end, wait_until, Background};
use crate::support::ran::Ran;
use crate::support::sandbox::{Sandbox, ADD};

fn acting(settings: &str, order: &str) -> Ran {
    Sandbox::acting("obey", settings).shell(&format!(r#"printf '{order}' | "$JUDGE" run 1"#))
}

#[test]
fn stdout_is_the_solutions_alone_and_no_case_or_bundle_is_needed() {
    let sandbox = Sandbox::with_problem("", &ADD.replace("numbers[0]", "dbg!(numbers[0])"));
    let ran = sandbox.shell(r#"echo 1 2 | "$JUDGE" run 1"#).exits(0);
    let notes: Vec<_> = ran.stderr.lines().collect();
    assert_eq!((&*ran.stdout, notes.len()), ("3\n", 2), "{notes:?}");
    assert!(
        notes[0].ends_with("numbers[0] = 1")
            && notes[1].starts_with("boj-1: ")
            && notes[1].ends_with(" MB")
    );
    assert!(!sandbox.has("target/submit") && !sandbox.has("target/judge/builds"));
}

#[test]
fn a_saved_case_gives_the_input() {
    let sandbox = Sandbox::acting("read sum", "");
    sandbox.case("a", "20 22", "not looked at");
    assert_eq!(sandbox.judge("run 1 a").exits(0).stdout, "42\n");
    sandbox.judge("run 1 b").refuses("the cases are a");
}

#[test]
fn output_passes_through_at_once_and_there_is_no_time_limit() {
    let source = "fn main() {
        std::thread::sleep(std::time::Duration::from_millis(1200));
        println!(\"so far\");
        std::fs::write(\"ids\", std::process::id().to_string()).unwrap();
        std::thread::park();
    }";
    let sandbox = Sandbox::with_problem("time-limit-ms = 1", source);
    let mut judge = Background::start(&sandbox, "run 1");
    judge.until("so far");
    wait_until(|| sandbox.has("ids") && !sandbox.read("ids").is_empty());
    assert_eq!(judge.interrupt().code, None);
    assert_all_end(&sandbox);
}

#[test]
fn a_typed_line_is_answered_before_the_input_ends() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1").exits(0);
    // The solution goes on only when its answer is on the screen.
    let wait = "println!(\"sum={}\", values.iter().sum::<i32>());
        let is_shown = || std::fs::read_to_string(\"screen\").unwrap().contains(\"sum=7\");
        let nap = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(10));
        assert!((0..3000).inspect(nap).any(|_| is_shown()));";
    sandbox.edit("boj-1/src/main.rs", "values.sort_unstable();", wait);
    sandbox
        .on_terminal_after("ready", r#"echo ready; "$JUDGE" run 1"#, "2 3 4\n")
        .exits(0)
        .says("sum=7");
}

#[test]
fn a_recursion_300000_deep_has_the_judges_stack() {
    assert_eq!(acting("", "recurse 300000").exits(0).stdout, "300000");
}

#[test]
fn an_overflow_is_a_bad_ending() {
    acting("", "wrap 100")
        .exits(1)
        .says("attempt to add with overflow")
        .says("MB; ended with exit code 101\n");
}

#[test]
fn a_runaway_allocation_is_stopped() {
    acting("memory-limit-mb = 1", "grow")
        .exits(1)
        .says("MB; over the limit of 260 MB\n");
}

#[test]
fn a_compile_error_goes_to_stderr() {
    let ran = Sandbox::with_problem("", "fn main() { oops }")
        .judge("run 1")
        .exits(1)
        .says("1 | fn main() { oops }");
    assert_eq!(ran.stdout, "");
}

#[test]
fn a_backtrace_has_the_files_and_lines_of_the_solution() {
    let source = "fn fail() { panic!() }\nfn main() {\n    fail();\n}";
    Sandbox::with_problem("", source)
        .shell(r#"RUST_BACKTRACE=1 "$JUDGE" run 1"#)
        .exits(1)
        .says("boj-1/src/main.rs:3:5");
}

#[test]
fn release_runs_the_bundle_and_sets_it_against_the_limits() {
    let sandbox = Sandbox::acting("obey", "time-limit-ms = 5000\nmemory-limit-mb = 32");
    sandbox.case("large", "fill 40", "");
    let ran = sandbox
        .shell(r#"printf differ | "$JUDGE" run 1 --release"#)
        .exits(0);
    assert_eq!(ran.says(" of 5000 ms, ").stdout, "false");
    sandbox
        .judge("run --release 1 large")
        .exits(1)
        .says(" of 32 MB; over the limit\n");
    sandbox.set("time-limit-ms = 1");
    sandbox.case("long", "count 200000", "");
    sandbox
        .judge("run --release 1 long")
        .exits(1)
        .says("\n200000\n")
        .says(" of 1 ms, ");
}

#[test]
fn the_memory_that_bundling_took_is_not_counted_as_the_solutions() {
    let long_source = format!("fn main() {{ stringify!({}); }}", "(word) ".repeat(50_000));
    let sandbox = Sandbox::with_problem("memory-limit-mb = 8", &long_source);
    sandbox.judge("run 1 --release").exits(0).says(" of 8 MB\n");
}
