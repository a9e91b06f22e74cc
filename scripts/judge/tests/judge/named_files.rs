//! Problems that read and write files in place of stdin and stdout.

use crate::support::sandbox::{Sandbox, ECHO};

const SETTINGS: &str = "input-file = 'sum.in'\noutput-file = 'sum.out'";
/// It writes nothing for the input 0.
const COPIES: &str = r#"fn main() {
    if std::fs::read("sum.in").unwrap() != b"0\n" { std::fs::copy("sum.in", "sum.out").unwrap(); }
}"#;

#[test]
fn each_run_of_each_command_gets_the_files_in_a_folder_of_its_own() {
    let sandbox = Sandbox::with_problem(SETTINGS, COPIES);
    for name in ["a", "b", "c"] {
        sandbox.case(name, "1\n", "1\n");
    }
    sandbox.case("d", "0\n", "1\n");
    sandbox
        .judge("check")
        .says("3 passed")
        .gives("d", "WA")
        .says("it wrote no file sum.out");
    assert_eq!(sandbox.judge("run 1 a").exits(0).stdout, "1\n");
    assert_eq!(
        sandbox.shell(r#"echo 5 | "$JUDGE" run 1"#).exits(0).stdout,
        "5\n"
    );
    sandbox.script("generator", "echo $1");
    sandbox.script("reference", "cat");
    sandbox
        .judge("stress 1 --generator generator --reference reference --seed 1 --runs 5")
        .exits(0);
    assert!(!sandbox.has("sum.out") && !sandbox.has("boj-1/sum.out"));
}

#[test]
fn a_solution_that_uses_a_stream_in_place_of_a_file_fails_and_is_told_why() {
    let sandbox = Sandbox::acting("echo", "input-file = 'sum.in'");
    sandbox.case("a", "1\n", "1\n");
    sandbox
        .judge("check")
        .gives("a", "WA")
        .says("this problem's input is the file sum.in");
    sandbox.set("output-file = 'sum.out'");
    for command in ["check", "run 1 a"] {
        sandbox
            .judge(command)
            .exits(1)
            .says("stdout does not count");
    }
}

#[test]
fn a_name_is_never_a_path() {
    for name in ["../sum.in", "/tmp/sum.in", "..", ""] {
        let sandbox = Sandbox::with_problem(&format!("output-file = '{name}'"), ECHO);
        sandbox.case("a", "", "");
        sandbox
            .judge("check")
            .exits(2)
            .says("output-file must be a plain file name");
    }
}
