//! `--solution FILE`, and the path of a program that stands for it.

use crate::support::processes::Background;
use crate::support::sandbox::{is_installed, Sandbox, ECHO};

/// The crate's own solution prints its input, and so fails the one case.
fn doubling(settings: &str) -> Sandbox {
    let sandbox = Sandbox::with_problem(settings, ECHO);
    sandbox.case("a", "21\n", "42\n");
    sandbox
}

#[test]
fn each_kind_of_file_is_judged_or_is_a_compile_error() {
    let sandbox = doubling("");
    let in_c =
        "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }";
    for (file, tool, source, error) in [
        (
            "mine.rs",
            "rustc",
            "fn main() { println!(\"42\") }",
            "mine.rs:2:",
        ),
        ("mine.c", "cc", in_c, "mine.c:3:"),
        ("mine.cpp", "c++", in_c, "mine.cpp:3:"),
        (
            "mine.py",
            "python3",
            "print(2 * int(input()))",
            "SyntaxError",
        ),
    ] {
        if is_installed(tool) {
            let check = format!("check 1 --solution {file}");
            sandbox.write(file, source);
            sandbox.judge(&check).exits(0).says(&format!(
                "\njudging {file}; it has one build, so overflow is not looked for\n"
            ));
            sandbox.write(file, format!("{source}\n)"));
            sandbox
                .judge(&check)
                .exits(1)
                .gives(&format!("boj-1.{file}"), "CE")
                .says(error);
        }
    }
    assert!(!sandbox.has("target/submit") && !sandbox.has("target/judge/checked"));
}

#[test]
fn a_file_gets_each_verdict_under_the_problems_limits() {
    if !is_installed("python3") {
        return;
    }
    let sandbox = Sandbox::with_problem("memory-limit-mb = 48\ntime-limit-ms = 20000", ECHO);
    sandbox.write("mine.py", "exec(input())");
    let cases = [
        ("AC", "print(1)"),
        ("WA", "print(2)"),
        ("MLE", "a = b'x' * (99 << 20)"),
        ("OLE", "while True: print('x' * 9999)"),
    ];
    for (verdict, code) in cases {
        sandbox.case(verdict, code, "1");
    }
    sandbox.case("0-traceback", "1 / 0", "1");
    let checked = sandbox.judge("check 1 --solution mine.py").exits(1);
    (cases
        .iter()
        .fold(checked, |checked, (name, _)| checked.gives(name, name)))
    .gives("0-traceback", "RE")
    .says("ZeroDivisionError")
    .never_says("more time");
    sandbox.problem("boj-1", "time-limit-ms = 50", ECHO);
    sandbox.case("slow", "while True: pass", "");
    sandbox
        .judge("check 1 --solution mine.py --case slow")
        .gives("slow", "TLE")
        .says("scripts/run.sh --release boj-1 --solution mine.py slow\n")
        .says("judges often give Python more time");
}

#[test]
fn a_file_is_run_hunted_and_watched() {
    let sandbox = doubling("");
    sandbox.script("mine", "read n; echo $((n == 3 ? 0 : 2 * n))");
    assert_eq!(
        sandbox.judge("run 1 a --solution mine").exits(0).stdout,
        "42\n"
    );
    sandbox.script("generator", "echo $1");
    sandbox.script("reference", "read n; echo $((2 * n))");
    let hunt = "1 --solution mine --generator generator --reference reference --runs 4 --seed 1";
    sandbox
        .judge(&format!("stress {hunt}"))
        .exits(1)
        .says("judging mine;")
        .says(&format!("repeat    scripts/stress.sh {hunt}\n"));
    assert_eq!(sandbox.read("testdata/boj-1/stress-1.out"), "6\n");

    let mut watch = Background::start(&sandbox, "check 1 --watch --solution mine");
    watch.until("watching for a save").gives("stress-1", "WA");
    sandbox.shell("mv reference mine").exits(0);
    watch.until("watching for a save").gives("stress-1", "AC");
}

#[test]
fn what_makes_no_sense_with_a_file_is_refused() {
    let sandbox = doubling("");
    sandbox.problem("boj-2", "", ECHO);
    sandbox.script("boj-1/mine", "echo 42");
    for (call, reason) in [
        (
            "check 1 --solution boj-1/mine --copy",
            "cannot go with --solution",
        ),
        ("check boj-1/mine --copy", "cannot go with --solution"),
        (
            "check 1 2 --solution boj-1/mine",
            "--solution needs exactly one problem",
        ),
        ("check --solution boj-1/mine", "name a problem"),
        ("check 1 --solution missing.py", "cannot read missing.py"),
        ("bundle boj-1/mine", "is no Rust file"),
        (
            "stress boj-1/mine --reference boj-1/mine",
            "the reference is the solution itself",
        ),
    ] {
        sandbox.judge(call).refuses(reason);
    }
}

#[test]
fn a_path_means_a_program_only_if_that_is_no_part_of_the_crate() {
    let sandbox = doubling("reference = 'brute.py'");
    sandbox.unpack(
        "=== boj-1/src/main.rs
        mod solve; fn main() { solve::main() }
        === boj-1/src/solve.rs
        pub fn main() { println!(\"42\") }
        === boj-1/src/second.rs
        fn main() { println!(\"nonsense\") }
        === boj-1/examples/show.rs
        fn main() {}
        === boj-1/Main.java
        === boj-1/brute.py
        === boj-1/notes.txt\n",
    );
    sandbox.script("boj-1/mine", "echo nonsense");
    for file in ["src/solve.rs", "examples/show.rs", "brute.py", "notes.txt"] {
        let ran = sandbox.judge(&format!("run boj-1/{file}"));
        assert_eq!(ran.exits(0).stdout, "42\n");
    }
    for file in ["src/second.rs", "mine"] {
        sandbox
            .judge(&format!("check boj-1/{file}"))
            .gives("a", "WA");
    }
    sandbox.judge("bundle boj-1/src/second.rs").says("nonsense");
    sandbox
        .judge("check boj-1/Main.java")
        .exits(2)
        .says("is no .rs, .cpp");
}
