//! How `check` shows what the compiler says.

use crate::support::sandbox::{package, Sandbox, ECHO};

const BORROW_ERROR: &str = "fn main() {
    let words = vec![String::new()];
    drop(words);
    drop(words);
    let number = 1;
    number = 2;
}";

fn with_source(source: &str) -> Sandbox {
    let sandbox = Sandbox::with_problem("", source);
    sandbox.case("a", "", "");
    sandbox
}

#[test]
fn errors_are_shown_whole_and_once() {
    let checked = with_source(BORROW_ERROR)
        .judge("check 1")
        .exits(1)
        .says("--> boj-1/src/main.rs:4:10")
        .says("4 |     drop(words);")
        .says("help: consider cloning")
        .says("error[E0384]")
        .never_says("\x1b");
    assert_eq!(checked.stdout.matches("error[E0382]").count(), 1);
}

#[test]
fn on_a_terminal_errors_keep_their_colour() {
    let shown = with_source(BORROW_ERROR)
        .on_terminal(r#""$JUDGE" check"#)
        .exits(1);
    let before_error = shown.stdout.split("error[E0382]").next().unwrap();
    assert!(
        before_error.lines().last().unwrap().contains("\x1b["),
        "{}",
        shown.stdout
    );
}

#[test]
fn many_problems_get_their_first_error_each() {
    let sandbox = with_source(BORROW_ERROR);
    sandbox.problem("boj-2", "", "fn main() { oops }");
    sandbox
        .judge("check")
        .says("error[E0382]")
        .says("... and 1 more")
        .never_says("E0384")
        .says("error[E0425]");
}

#[test]
fn the_solutions_own_warnings_show_once_also_when_nothing_is_compiled() {
    let sandbox = with_source("fn main() { let unused_here = tools::seven(); }");
    sandbox.write("tools/Cargo.toml", package("tools"));
    sandbox.write(
        "tools/src/lib.rs",
        "pub fn seven() -> u32 { let unused_there = 1; 7 }",
    );
    sandbox.edit(
        "boj-1/Cargo.toml",
        "[package.m",
        "[dependencies]\ntools.path = '../tools'\n[package.m",
    );
    for _ in 0..2 {
        let checked = sandbox.judge("check 1").exits(0).never_says("unused_there");
        assert_eq!(
            checked
                .stdout
                .matches("unused variable: `unused_here`")
                .count(),
            1
        );
    }
}

#[test]
fn an_error_that_only_the_bundle_has_says_so() {
    with_source(&format!(
        "#[cfg(debug_assertions)]\nfn f() {{}}\nconst F: fn() = f;\n{ECHO}"
    ))
    .judge("check 1")
    .exits(1)
    .says("only the bundle has this error")
    .says("boj-1/src/main.rs:3:17: error[E0425]");
}

#[test]
fn an_error_that_quotes_a_full_disk_is_still_the_solutions() {
    with_source("compile_error!(\"Bus error: No space left on device\"); fn main() {}")
        .judge("check 1")
        .exits(1)
        .gives("boj-1", "CE");
}

#[test]
fn a_compile_error_is_not_compiled_again_with_whole_libraries() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1").exits(0);
    sandbox.case("a", "", "");
    sandbox.write("boj-1/src/main.rs", BORROW_ERROR);
    sandbox.script(
        "rustc.sh",
        r#"[ "$1" = -vV ] || echo >> "${0%/*}/log"; exec rustc "$@""#,
    );
    sandbox
        .judge("check 1 --rustc ./rustc.sh")
        .exits(1)
        .says("error[E0382]");
    assert_eq!(sandbox.read("log"), "\n");
}
