//! A problem as format 1 stored it, with the interfaces of that release, still works.

use crate::support::sandbox::Sandbox;

#[test]
fn a_stored_problem_is_checked_and_hunted_unchanged() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.take_built_judge();
    sandbox.unpack(include_str!("cases/format_1.txt"));
    sandbox
        .judge("check")
        .exits(0)
        .gives("sample-1", "AC")
        .gives("nested/kattis", "AC")
        .says("2 passed");
    sandbox.judge("stress 1000 --runs 20").exits(0);
}
