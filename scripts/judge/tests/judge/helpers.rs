//! Helper programs in each language. A checker stands for all roles, which share the way to a program.

use crate::support::sandbox::{is_installed, Sandbox, ECHO};

/// Each takes the output if it is a divisor of the input.
const C: &str = r#"#include <stdio.h>
int main(int count, char **files) {
    int number, divisor;
    if (fscanf(fopen(files[1], "r"), "%d", &number) != 1) return 3;
    if (fscanf(fopen(files[2], "r"), "%d", &divisor) != 1) return 2;
    return number % divisor != 0;
}"#;
const CPP: &str = r#"#include <fstream>
#include <testlib.h>
int main(int, char **files) {
    int number, divisor;
    std::ifstream(files[1]) >> number;
    std::ifstream(files[2]) >> divisor;
    return RULE ? 0 : 1;
}"#;
const PYTHON: &str = "import sys
number, divisor = (int(open(file).read().split()[0]) for file in sys.argv[1:3])
sys.exit(1 if number % divisor else 0)";

/// The solution adds the numbers, which gives 3. That is right for the case `nine` and wrong for `ten`.
fn with_checker(file: &str, source: &str) -> Sandbox {
    let sandbox = Sandbox::acting("read sum", &format!("checker = '{file}'"));
    sandbox.write(&format!("boj-1/{file}"), source);
    sandbox.case("nine", "9 -6", "");
    sandbox.case("ten", "10 -7", "");
    sandbox
}

#[test]
fn a_checker_in_c() {
    if is_installed("cc") {
        with_checker("checker.c", C)
            .judge("check")
            .gives("nine", "AC")
            .gives("ten", "WA");
    }
}

#[test]
fn a_checker_in_cpp_is_compiled_again_only_when_a_header_changes() {
    if is_installed("c++") {
        let sandbox = with_checker("checker.cpp", CPP);
        sandbox.write("boj-1/testlib.h", "#define RULE number % divisor == 0");
        // A program that was compiled here must not hide the system's header of its name.
        sandbox.write("boj-1/fstream", "\x7fELF");
        sandbox
            .judge("check")
            .gives("nine", "AC")
            .gives("ten", "WA")
            .says("compiling boj-1/checker.cpp");
        sandbox
            .judge("check")
            .gives("ten", "WA")
            .never_says("checker.cpp");
        sandbox.write("boj-1/testlib.h", "#define RULE true");
        sandbox.judge("check").exits(0);
    }
}

#[test]
fn a_checker_in_python_whose_exception_is_no_verdict() {
    if is_installed("python3") {
        let sandbox = with_checker("checker.py", PYTHON);
        sandbox
            .judge("check")
            .gives("nine", "AC")
            .gives("ten", "WA");
        sandbox.edit("boj-1/checker.py", "split()[0]", "split('?')[0]");
        sandbox
            .judge("check")
            .exits(2)
            .says("ValueError")
            .never_says("  WA ");
        sandbox.write("boj-1/checker.py", "def (");
        sandbox
            .judge("check")
            .exits(2)
            .says("checker.py does not compile")
            .says("SyntaxError");
    }
}

#[test]
fn a_checker_in_rust_may_use_shared_io_and_its_own_modules() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1").exits(0);
    sandbox.edit("boj-1/Cargo.toml", "# checker", "checker");
    sandbox.write("boj-1/src/main.rs", ECHO);
    sandbox.unpack(
        "=== boj-1/checker.rs
        mod rule;
        fn main() {
            let file = std::fs::File::open(std::env::args().nth(2).unwrap()).unwrap();
            std::process::exit(rule::code(shared_io::Reader::new(file).read().unwrap()));
        }
        === boj-1/rule.rs
        pub fn code(number: i32) -> i32 { number % 2 }",
    );
    sandbox.case("even", "4", "");
    sandbox.case("odd", "5", "");
    sandbox
        .judge("check 1")
        .gives("even", "AC")
        .gives("odd", "WA");
}

#[test]
fn a_script_with_its_run_bit_runs_whatever_its_name() {
    let sandbox = with_checker("checker.py", "");
    sandbox.script("boj-1/checker.py", r#"[ "$(cat "$1")" = '9 -6' ]"#);
    sandbox
        .judge("check")
        .gives("nine", "AC")
        .gives("ten", "WA");
}

#[test]
fn what_stops_a_helper_is_said_with_its_remedy() {
    let sandbox = with_checker("checker.cpp", "#include \"testlib.h\"");
    sandbox
        .shell(r#"CXX=no-such-compiler "$JUDGE" check"#)
        .exits(2)
        .says("there is no `no-such-compiler`: install GCC or Clang, or name one in CXX");
    if is_installed("c++") {
        sandbox
            .judge("check")
            .exits(2)
            .says("needs testlib.h: put it in the same folder");
        sandbox.write("boj-1/checker.cpp", "\nint main() { oops; }");
        sandbox
            .judge("check")
            .exits(2)
            .says("checker.cpp does not compile")
            .says("checker.cpp:2:");
    }
    sandbox
        .shell("mv boj-1/checker.cpp boj-1/checker.java")
        .exits(0);
    sandbox.edit("boj-1/Cargo.toml", "checker.cpp", "checker.java");
    sandbox
        .judge("check")
        .exits(2)
        .says("is no .rs, .cpp, .cc, .c or .py file, and has no run bit");
}

#[test]
fn a_python_exception_is_no_verdict_however_the_file_is_started() {
    if is_installed("python3") {
        let raises = "#!/usr/bin/env python3\nraise ValueError('line\\n' * 5000)";
        let sandbox = with_checker("checker.py", raises);
        sandbox.judge("check").exits(2).never_says("  WA ");
        sandbox
            .shell(r#"cp boj-1/checker.py copy && chmod +x copy && mv copy boj-1/checker.py && "$JUDGE" check"#)
            .exits(2)
            .never_says("  WA ");
    }
}

#[test]
fn a_checker_that_rejects_the_cases_own_answer_is_named() {
    let sandbox = with_checker("checker", "");
    sandbox.case("nine", "9 -6", "3");
    let doubt = "the checker rejects this case's own answer too";
    sandbox.script("boj-1/checker", "if then");
    sandbox
        .judge("check --case nine")
        .gives("nine", "WA")
        .says(doubt);
    sandbox.case("nine", "9 -6", "9");
    sandbox.script("boj-1/checker", r#"grep -q 9 "$2""#);
    sandbox
        .judge("check --case nine")
        .gives("nine", "WA")
        .never_says(doubt);
}

#[test]
fn partially_correct_is_not_right() {
    // As testlib's `_pc(0)` ends.
    let sandbox = with_checker("checker", "");
    sandbox.script("boj-1/checker", "echo 'partially correct (0) half' >&2");
    sandbox
        .judge("check")
        .exits(2)
        .says("gives points")
        .never_says("  AC ");
}

#[test]
fn with_a_checker_a_case_needs_no_answer_and_a_rejection_says_that_it_has_none() {
    let sandbox = Sandbox::acting("echo", "checker = 'check'");
    sandbox.write("testdata/boj-1/alone.in", "1\n");
    sandbox.script("boj-1/check", r#"cmp "$1" "$2""#);
    sandbox.judge("check").exits(0).gives("alone", "AC");
    for (checker, status) in [(r#"cmp "$2" "$3""#, 1), ("exit 3", 2)] {
        sandbox.script("boj-1/check", checker);
        sandbox
            .judge("check")
            .exits(status)
            .says("this case has no answer file");
    }
}
