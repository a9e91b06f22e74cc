//! Problems as each released format stored them, with the interfaces of that release, still work.

use crate::support::sandbox::Sandbox;

#[test]
fn a_problem_of_format_1_is_checked_and_hunted_unchanged() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.unpack(include_str!("cases/format_1.txt"));
    sandbox
        .judge("check")
        .exits(0)
        .gives("sample-1", "AC")
        .gives("nested/kattis", "AC")
        .says("2 passed");
    sandbox.judge("stress 1000 --seed 1 --runs 20").exits(0);
}

#[test]
fn problems_of_format_2_are_checked_unchanged() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.unpack(include_str!("cases/format_2.txt"));
    sandbox
        .judge("check")
        .exits(0)
        .gives("cf-1a", "AC")
        .gives("cf-1b", "AC")
        .says("2 passed");
}

#[test]
fn a_problem_of_format_3_is_checked_and_hunted_unchanged() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.unpack(include_str!("cases/format_3.txt"));
    sandbox.script("usaco-1/generate", "echo $1");
    sandbox.script("usaco-1/reference", "echo $((2 * $(cat cow.in))) > cow.out");
    sandbox.judge("check").exits(0).gives("sample-1", "AC");
    sandbox.judge("stress usaco-1 --seed 1 --runs 5").exits(0);
}

#[test]
fn a_problem_of_format_4_is_checked_and_hunted_unchanged() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.unpack(include_str!("cases/format_4.txt"));
    sandbox.script(
        "bin/rustup",
        r#"[ "$1 $2" = "run 1.73" ] && shift 2 && exec "$@""#,
    );
    sandbox
        .judge("check")
        .exits(0)
        .says("boj-1001: 1000 ms, 128 MB\n")
        .says("from the toolchain 1.73")
        .gives("deep", "AC");
    sandbox.judge("stress 1001 --seed 1 --runs 20").exits(0);
}

#[test]
fn a_problem_of_format_5_keeps_its_verdicts() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.unpack(include_str!("cases/format_5.txt"));
    sandbox
        .judge("check")
        .exits(1)
        .says("256 MB of stack")
        .gives("near", "AC")
        .gives("split", "WA");
}

#[test]
fn a_problem_of_format_6_keeps_its_verdicts() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.unpack(include_str!("cases/format_6.txt"));
    // In that folder, a whole case of an earlier format is judged as any other.
    sandbox.unpack(
        "=== testdata/boj-1002/unanswered/old.in\n1\n=== testdata/boj-1002/unanswered/old.out\n3\n",
    );
    sandbox
        .judge("check")
        .exits(1)
        .gives("sample-1", "AC")
        .gives("unanswered/largest", "ran")
        .gives("unanswered/stress-1", "RE")
        .gives("unanswered/old", "WA");
}
