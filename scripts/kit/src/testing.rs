//! What the tests of this workspace's solutions share.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

fn run(program: &str, input: &str) -> (Option<i32>, String, String) {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // A program that refuses its input need not read all of it.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

/// Gives the output of a run that has to succeed with nothing on stderr.
#[track_caller]
pub fn answer_of(program: &str, input: &str) -> String {
    let (code, stdout, stderr) = run(program, input);
    assert_eq!((code, &*stderr), (Some(0), ""));
    stdout
}

/// Requires each `NAME.in` in the folder, and at least one, to give `NAME.out`.
#[track_caller]
pub fn assert_cases(program: &str, folder: &str) {
    let files = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let inputs = Vec::from_iter(files.filter(|file| file.extension() == Some("in".as_ref())));
    assert!(!inputs.is_empty(), "{folder} has no case");
    for file in inputs {
        let input = fs::read_to_string(&file).unwrap();
        let answer = fs::read_to_string(file.with_extension("out")).unwrap();
        assert_eq!(answer_of(program, &input), answer, "for {file:?}");
    }
}

/// Gives the message of a run that has to end with status 1, one line on stderr, and no answer.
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

/// Builds an example of the workspace around the current folder, and gives its program.
pub fn example(name: &str) -> String {
    let mut cargo = Command::new("cargo");
    cargo.args([
        "build",
        "--quiet",
        "--profile=test",
        "--message-format=json",
        "--example",
        name,
    ]);
    let built = cargo.output().unwrap();
    let messages = String::from_utf8(built.stdout).unwrap();
    let rest = messages.split(r#""executable":""#).nth(1);
    let program = rest.and_then(|rest| Some(rest.split_once('"')?.0.to_owned()));
    program.unwrap_or_else(|| panic!("{messages}{}", String::from_utf8_lossy(&built.stderr)))
}

/// Requires each `$ echo INPUT | cargo run -q --example NAME` of a README, and at least one, to
/// print what stands between it and the end of its block.
#[track_caller]
pub fn assert_worked_examples(readme: &str, name: &str) {
    let (program, call) = (example(name), format!(" | cargo run -q --example {name}\n"));
    let blocks = readme.split("```console\n$ echo ").skip(1);
    let examples: Vec<_> = blocks
        .filter_map(|block| block.split("```").next()?.split_once(&call))
        .collect();
    assert!(!examples.is_empty(), "the README does not show {name}");
    for (input, shown) in examples {
        assert_eq!(answer_of(&program, input), shown);
    }
}

/// Gives the words of each row in the table that follows `heading` in an explanation.
#[track_caller]
pub fn rows_under<'a>(explanation: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let lines = explanation
        .lines()
        .skip_while(|line| !line.starts_with(heading));
    let rows = lines.skip(2).take_while(|line| line.starts_with(' '));
    rows.map(|row| row.split_whitespace().collect()).collect()
}

/// Gives the numbers that an explanation's table has in brackets, row by row.
pub fn marked_cells(explanation: &str) -> Vec<i64> {
    let number = |word: &str| word.strip_prefix('[')?.strip_suffix(']')?.parse().ok();
    explanation.split_whitespace().filter_map(number).collect()
}
