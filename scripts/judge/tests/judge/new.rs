use crate::sandbox::{Sandbox, ECHO};

#[test]
fn three_commands_and_one_edit_lead_to_a_checked_bundle() {
    let sandbox = Sandbox::like_repository(&["boj-2579"]);
    sandbox
        .judge("new 1000 --time-limit-ms 2000 --memory-limit-mb 64")
        .exits(0)
        .says("scripts/add-case.sh 1000");
    assert!(
        sandbox.has("testdata/boj-1000")
            && sandbox
                .read("boj-1000/README.md")
                .contains("acmicpc.net/problem/1000")
    );
    sandbox.unpack("=== in\n2 3 4\n=== out\n12\n");
    sandbox
        .judge("add-case 1000 --input in --output out")
        .exits(0);
    sandbox.judge("check 1000").exits(1).gives("sample-1", "WA");
    sandbox.edit("boj-1000/src/main.rs", "sum", "product");
    sandbox
        .judge("check 1000")
        .exits(0)
        .says("boj-1000: 2000 ms, 64 MB")
        .never_says("warning");
    assert!(sandbox.has("target/submit/boj-1000.rs"));

    sandbox
        .cargo("test --package boj-1000 --test stress")
        .exits(0)
        .says("0 passed; 0 failed; 1 ignored")
        .never_says("warning");
    sandbox
        .judge("stress 1000")
        .refuses("fill in `generate` and `reference`, and remove the #[ignore] line");
}

#[test]
fn refusals_leave_nothing_behind() {
    let sandbox = Sandbox::like_repository(&["boj-2579"]);
    let before = (sandbox.list(""), sandbox.read("boj-2579/src/main.rs"));
    sandbox.judge("new 2579").refuses("boj-2579 already exists");
    for name in ["abc", "12a", "../1", "1/2", "0", "007", "+1", "１２"] {
        sandbox
            .judge(&format!("new {name}"))
            .refuses("expected a problem number");
    }
    sandbox
        .judge("new 1 --time-limit-ms 0")
        .refuses("--time-limit-ms takes a whole number");
    assert_eq!(
        (sandbox.list(""), sandbox.read("boj-2579/src/main.rs")),
        before
    );
}

#[test]
fn a_failure_halfway_leaves_no_crate() {
    let sandbox = Sandbox::like_repository(&["boj-2579"]);
    sandbox.write("testdata", "a file, where a folder has to be");
    sandbox
        .judge("new 1")
        .refuses("cannot create testdata/boj-1");
    assert!(!sandbox.has("boj-1"));

    let without_shared_io = Sandbox::with_problem("", ECHO);
    without_shared_io
        .judge("new 2")
        .exits(2)
        .says("this workspace cannot take boj-2");
    assert_eq!(without_shared_io.list(""), ["Cargo.toml", "boj-1"]);
}
