//! Hunts with a generator or a reference that is a program of its own.

use crate::support::processes::{assert_all_end, wait_until, Background};
use crate::support::ran::run;
use crate::support::sandbox::{is_installed, skip, Sandbox, ADD, JUDGE};

const HUNT: &str = "stress 1 --generator generator --reference reference --seed 1 --runs 4";

/// It adds two numbers, after this fault. The input for a seed is `1 SEED`, and longer for the seed 1.
fn adding(fault: &str) -> Sandbox {
    let sandbox = Sandbox::acting(&format!("read {fault} sum"), "");
    sandbox.script(
        "generator",
        r#"if [ "$1" = 1 ]; then echo "1000000 $1"; else echo "1 $1"; fi"#,
    );
    sandbox.script("reference", "read a b; echo $((a + b))");
    sandbox
}

#[test]
fn a_generator_in_python_and_a_reference_in_cpp() {
    if is_installed("python3") && is_installed("c++") {
        let sandbox = adding("");
        sandbox.write("generator.py", "import sys\nprint(sys.argv[1], 5)");
        sandbox.write("reference.cpp", "#include <cstdio>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a + b); }");
        sandbox
            .judge("stress 1 --generator generator.py --reference reference.cpp --seed 1 --runs 2")
            .exits(0)
            .says("no counterexample in 2 different inputs")
            .never_says("warning");
    }
}

#[test]
fn a_reference_is_held_to_the_saved_cases_only_after_a_finding() {
    let sandbox = adding("");
    sandbox.case("negative", "-1 -2\n", "-3\n");
    sandbox.script("reference", "read a b; echo $((a < 0 ? 0 : a + b))");
    sandbox.judge(HUNT).exits(0);
    sandbox.script("reference", "echo 0");
    sandbox
        .judge(HUNT)
        .exits(2)
        .says("WA with seed ")
        .says("the reference disagrees with testdata/boj-1/negative.in too")
        .says("input     -1 -2");
    assert_eq!(sandbox.list("testdata/boj-1").len(), 2);
}

#[test]
fn words_after_two_dashes_reach_the_generator_as_they_are() {
    let sandbox = adding("");
    sandbox.script(
        "generator",
        r#"[ "$1|$2|$3" = 'a b|$(c)|--help' ] && echo 1 $4"#,
    );
    sandbox.script("reference", "read a b; echo $((b == 2 ? 0 : a + b))");
    run(sandbox
        .command(JUDGE)
        .args(HUNT.split(' '))
        .args(["--", "a b", "$(c)", "--help"]))
    .exits(1)
    .says("input     1 2\n")
    .says("--seed 1 -- 'a b' '$(c)' --help\n");
}

#[test]
fn settings_remember_the_helpers_and_flags_override_them() {
    let sandbox = adding("");
    let settings = "generator = '../generator'\nreference = 'src/bin/brute.rs'";
    sandbox.problem("boj-1", settings, ADD);
    sandbox.write("boj-1/src/bin/brute.rs", ADD);
    sandbox
        .judge("stress 1 --seed 1 --runs 5")
        .exits(0)
        .says("no counterexample in 5 different");
    sandbox.script("broken", "exit 1");
    for role in ["generator", "reference"] {
        sandbox
            .judge(&format!("stress 1 --seed 1 --{role} broken"))
            .exits(2)
            .says(&format!("the {role} broken failed"));
    }
}

#[test]
fn a_generator_that_fails_is_a_set_up_error() {
    let sandbox = adding("");
    sandbox.script("generator", "echo broken >&2; exit 1");
    sandbox
        .judge(HUNT)
        .exits(2)
        .says("the generator generator failed with exit code 1")
        .says("broken");
}

#[test]
fn a_generator_that_never_ends_is_named() {
    let sandbox = adding("");
    sandbox.script("generator", "exec sleep 1000");
    let mut hunt = Background::start(&sandbox, HUNT);
    hunt.until("the generator generator is still running after 3 s, with seed ")
        .says("hunting with --seed 1\n");
}

#[test]
fn a_hunt_needs_the_bundle_and_the_checker() {
    let sandbox = adding("");
    sandbox.problem("boj-1", "", "const _: &str = env!(\"PATH\"); fn main() {}");
    sandbox.judge(HUNT).exits(1).says("cannot bundle env!");
    let sandbox = adding("");
    sandbox.set("checker = '../checker'");
    sandbox.script("checker", r#"cmp "$2" "$3""#);
    sandbox.case("a", "1 2\n", "3\n");
    sandbox
        .judge("stress 1 --generator generator")
        .exits(2)
        .says("the checker needs an answer file");
}

#[test]
fn a_reference_alone_goes_with_the_rust_generator_and_its_shrinking() {
    let sandbox = Sandbox::summing("", "");
    let sum = "sum=0; for value in $rest; do sum=$((sum + value)); done; echo $sum";
    sandbox.script(
        "reference",
        &format!("read count rest; [ $count = 3 ] && exec echo none; {sum}"),
    );
    sandbox
        .judge("stress 1 --reference reference --seed 1 --runs 40")
        .exits(1)
        .says("input     3 0 0 0\nexpected  none\n");
}

#[test]
fn a_generator_alone_reports_the_worst_time_and_memory() {
    let sandbox = adding("fill-at-4");
    let report = sandbox
        .judge("stress 1 --generator generator --seed 1 --runs 6")
        .exits(0)
        .says(" ms with seed ")
        .says("no crash and no limit exceeded in 6 different")
        .stdout;
    let (_, peak) = report.split_once(", peak memory ").unwrap();
    let megabytes: f64 = peak.split(' ').next().unwrap().parse().unwrap();
    assert!((30.0..40.0).contains(&megabytes), "{report}");
}

#[test]
fn a_generator_alone_finds_a_crash() {
    let sandbox = adding("panic-at-4");
    sandbox
        .judge("stress 1 --generator generator --seed 1 --runs 5")
        .exits(1)
        .says("RE with seed 4");
}

#[test]
fn the_solution_is_no_reference_for_itself() {
    let sandbox = adding("");
    sandbox.problem("boj-1", "reference = 'src/bin/brute.rs'", ADD);
    sandbox.write("boj-1/src/bin/brute.rs", ADD);
    sandbox.shell("ln -s boj-1/src/main.rs link.rs").exits(0);
    for call in [
        "1 --reference boj-1/src/main.rs",
        "1 --reference link.rs",
        "boj-1/src/bin/brute.rs",
    ] {
        sandbox
            .judge(&format!("stress {call} --generator generator"))
            .refuses("the reference is the solution itself");
    }
}

#[test]
fn a_helper_that_never_prints_is_named_and_nothing_is_saved() {
    let sandbox = adding("");
    sandbox.script("silent", "echo 1 2 > file");
    for (role, call) in [
        ("generator", "--generator silent --reference reference"),
        ("reference", "--generator generator --reference silent"),
    ] {
        sandbox
            .judge(&format!("stress 1 {call} --seed 1 --runs 5"))
            .exits(2)
            .says(&format!("the {role} silent prints nothing"));
    }
    assert!(!sandbox.has("testdata"));
}

#[test]
fn a_generator_that_fails_after_a_last_flag_is_told_what_to_reorder() {
    let sandbox = adding("");
    sandbox.script("generator", r#"[ "$3" != -big ] && echo 1 $4"#);
    sandbox
        .judge(&format!("{HUNT} -- -n 10 -big"))
        .exits(2)
        .says("put -big before another flag, or write -big=true");
    sandbox.judge(&format!("{HUNT} -- -big -n 10")).exits(0);
}

#[test]
fn a_generator_that_repeats_itself_gets_the_count_of_its_different_inputs() {
    let sandbox = adding("");
    sandbox.script("generator", "echo 1 $(($1 % 3))");
    sandbox
        .judge("stress 1 --generator generator --reference reference --seed 1 --runs 1000")
        .exits(0)
        .says("since the generator gave nothing new")
        .says("no counterexample in 3 different inputs, 3 compared");
}

#[test]
fn a_reference_whose_shift_wraps_blames_no_right_solution() {
    let sandbox = adding("");
    sandbox.script("generator", "echo $(($1 * 4)) 0");
    // Each gives n for the input `n 0`, by counting the bits of 2^n - 1.
    sandbox.unpack(
        "=== mask.rs
        fn main() {
            let line = std::io::stdin().lines().next().unwrap().unwrap();
            let n: u32 = line.split(' ').next().unwrap().parse().unwrap();
            println!(\"{}\", ((1u32 << n) - 1).count_ones());
        }
        === mask.c
        #include <stdio.h>
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\", __builtin_popcount((1u << n) - 1)); }",
    );
    let with_c = is_installed("cc").then_some("mask.c");
    for reference in ["mask.rs"].into_iter().chain(with_c) {
        sandbox
            .judge(&format!(
                "stress 1 --generator generator --reference {reference} --seed 1 --runs 10"
            ))
            .exits(0)
            .says("in 10 different inputs, 7 compared");
    }
}

#[test]
fn a_finding_does_not_wait_for_a_reference_that_is_stuck_on_another_core() {
    if std::thread::available_parallelism().unwrap().get() == 1 {
        return skip("it needs two cores");
    }
    let sandbox = adding("skip-count");
    let ids = sandbox.root.join("ids");
    let stuck = format!("echo $$ > '{}'; exec sleep 100000", ids.display());
    let wait = format!("until [ -s '{}' ]; do sleep 0.02; done", ids.display());
    sandbox.script(
        "reference",
        &format!("read a b; if [ $b = 2 ]; then {stuck}; fi; {wait}; echo $((a + b))"),
    );
    sandbox
        .judge("stress 1 --generator generator --reference reference --seed 1 --runs 2")
        .exits(1)
        .says("WA with seed 1,");
    assert_all_end(&sandbox);
}

#[test]
fn a_hunt_goes_on_after_it_was_stopped_for_longer_than_a_reference_may_take() {
    let sandbox = Sandbox::summing("", "");
    let [started, resumed] = ["started", "resumed"].map(|name| sandbox.root.join(name));
    let add = r#"tr ' ' '\n' | awk 'NR > 1 { sum += $1 } END { printf "%.0f", sum }'"#;
    let wait = format!("until [ -e '{}' ]; do sleep 0.02; done", resumed.display());
    sandbox.script(
        "reference",
        &format!("touch '{}'; {wait}; {add}", started.display()),
    );
    let hunt = Background::start(&sandbox, "stress 1 --reference reference --seed 1 --runs 3");
    wait_until(|| sandbox.has("started"));
    hunt.signal("-STOP");
    sandbox.write("resumed", "");
    std::thread::sleep(std::time::Duration::from_millis(1500));
    hunt.signal("-CONT");
    hunt.wait().exits(0).says("3 different inputs, 3 compared");
}
