//! What the tests of this workspace's solutions share.

use crate::base::files::Scratch;
use std::fs::{self, File};
use std::process::Command;

/// The exit code, stdout and stderr.
fn run(program: &str, input: &str) -> (Option<i32>, String, String) {
    let scratch = Scratch::new().unwrap();
    fs::write(scratch.join("input"), input).unwrap();
    let output = Command::new(program)
        .stdin(File::open(scratch.join("input")).unwrap())
        .output()
        .unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// The output of a run that has to succeed with nothing on stderr.
#[track_caller]
pub fn answer_of(program: &str, input: &str) -> String {
    let (code, stdout, stderr) = run(program, input);
    assert_eq!((code, &*stderr), (Some(0), ""));
    stdout
}

/// The message of a run that has to end with status 1, one line on stderr, and no answer.
#[track_caller]
pub fn refusal_of(program: &str, input: &str) -> String {
    let (code, stdout, stderr) = run(program, input);
    assert_eq!(
        (code, &*stdout, stderr.lines().count()),
        (Some(1), "", 1),
        "{input:?} gave {stderr:?}"
    );
    stderr.trim_end().to_owned()
}
