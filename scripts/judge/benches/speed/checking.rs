//! `check.sh` and `run.sh` against a shell loop, rustc and cargo.

use crate::bench::{bundle_of, compare, find, succeed, wall_times, Bench, Target, Times};
use crate::workspace::{add_problem, check, script, workspace, write};
use crate::ROUNDS;
use std::cell::Cell;
use std::path::Path;
use std::process::{Command, Stdio};

pub fn checking_against_a_shell_loop(bench: &mut Bench, root: &Path) {
    let program = bench.compile(&bundle_of(&find(&root.join("boj-1"))));
    let shell_loop =
        r#"for i in testdata/boj-1/*.in; do "$0" < "$i" | diff - "${i%.in}.out" || exit; done"#;
    let mut by_hand = || {
        succeed(
            Command::new("sh")
                .args(["-c", shell_loop])
                .arg(&program)
                .current_dir(root),
        )
    };
    let [ours, by_hand] = wall_times(ROUNDS, [&mut || check(root), &mut by_hand]);
    compare(
        "warm check of 200 tiny cases / shell loop",
        &ours,
        &by_hand,
        Target::AtMost(1.5),
    );
}

pub fn checking_in_a_growing_workspace(bench: &mut Bench) {
    let (few, many) = (workspace(bench, 3, 5), workspace(bench, 300, 5));
    // The calls that a warm check.sh makes: the metadata, and a build of the problem.
    let mut cargo_alone = || {
        for arguments in [
            "metadata --no-deps --format-version=1",
            "build --quiet --release --package boj-1",
        ] {
            succeed(
                Command::new(env!("CARGO"))
                    .args(arguments.split(' '))
                    .current_dir(&many),
            );
        }
    };
    let [among_few, among_many, cargo] = wall_times(
        ROUNDS,
        [&mut || check(&few), &mut || check(&many), &mut cargo_alone],
    );
    compare(
        "warm check among 300 problems / among 3",
        &among_many,
        &among_few,
        Target::None,
    );
    let allowed: Times = among_few
        .iter()
        .zip(cargo)
        .map(|(few, cargo)| 2.0 * few + cargo)
        .collect();
    compare(
        "the same / (twice among 3, plus cargo alone)",
        &among_many,
        &allowed,
        Target::AtMost(1.0),
    );
}

/// Each task first saves an A+B that no build has seen.
pub fn after_an_edit(bench: &mut Bench, root: &Path) {
    let source = include_str!("programs/add_shared_io.rs");
    add_problem(root, "boj-1000", "", source);
    write(root, "testdata/boj-1000/1.in", "1 2\n");
    write(root, "testdata/boj-1000/1.out", "3\n");
    let edits = Cell::new(0);
    let after = |statement: &str, command: &mut Command, status: i32| {
        edits.set(edits.get() + 1);
        let start = format!("fn main() {{ {statement}({});", edits.get());
        write(
            root,
            "boj-1000/src/main.rs",
            &source.replace("fn main() {", &start),
        );
        let input = std::fs::File::open(root.join("testdata/boj-1000/1.in")).unwrap();
        let ended = command
            .stdin(input)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        assert_eq!(ended.unwrap().code(), Some(status), "{command:?}");
    };
    let cargo = |action| {
        let mut command = Command::new("cargo");
        command
            .args([action, "--package", "boj-1000"])
            .current_dir(root);
        command
    };
    let (compiles, fails) = ("std::hint::black_box", "missing");
    after(compiles, &mut cargo("check"), 0);
    let bundle = bundle_of(&find(&root.join("boj-1000")));
    let [check, rustc, error, cargo_check, run, cargo_run] = wall_times(
        ROUNDS,
        [
            &mut || after(compiles, script(root, "check").arg("1000"), 0),
            &mut || drop(bench.compile(&bundle)),
            &mut || after(fails, script(root, "check").arg("1000"), 1),
            &mut || after(fails, &mut cargo("check"), 101),
            &mut || after(compiles, script(root, "run").arg("1000"), 0),
            &mut || after(compiles, &mut cargo("run"), 0),
        ],
    );
    compare(
        "edit of A+B: check.sh / rustc -O on the bundle",
        &check,
        &rustc,
        Target::AtMost(1.3),
    );
    compare(
        "edit of A+B: a compile error / cargo check",
        &error,
        &cargo_check,
        Target::AtMost(2.0),
    );
    compare(
        "edit of A+B: run.sh / cargo run",
        &run,
        &cargo_run,
        Target::AtMost(2.0),
    );
}
