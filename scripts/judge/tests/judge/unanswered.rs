//! Cases that have no answer on purpose.

use crate::support::sandbox::Sandbox;

#[test]
fn one_is_run_for_crashes_and_limits_and_proves_nothing_alone() {
    let sandbox = Sandbox::acting("obey", "memory-limit-mb = 16");
    sandbox.script("bin/pbcopy", "cat > copied");
    sandbox.write("largest", "count 100000");
    let add = "add-case 1 max --input largest";
    sandbox.write("testdata/boj-1/unanswered/max.in", "");
    sandbox.judge(add).refuses("already exists");
    sandbox.shell("rm -r testdata").exits(0);
    sandbox
        .judge(add)
        .exits(0)
        .says("Saved testdata/boj-1/unanswered/max.in, with no answer");
    sandbox.write("testdata/boj-1/unanswered/max.in", "print 1");
    sandbox
        .judge("check --copy")
        .exits(2)
        .gives("unanswered/max", "ran")
        .says("no cases with an answer in testdata/boj-1");
    assert!(!sandbox.has("copied"));
    sandbox.judge("check --case max").exits(0);
    assert_eq!(sandbox.judge("run 1 max").exits(0).stdout, "1");
    sandbox.case("a", "print 1", "1");
    sandbox.judge("check").exits(0).says("2 passed");
    for (order, verdict) in [("wrap 100", "RE"), ("fill 20", "MLE"), ("flood", "OLE")] {
        sandbox.write("testdata/boj-1/unanswered/max.in", order);
        sandbox
            .judge("check")
            .exits(1)
            .gives("unanswered/max", verdict)
            .never_says("gets AC");
    }
}

#[test]
fn a_checker_does_not_judge_one() {
    let sandbox = Sandbox::acting("echo", "checker = 'check'");
    sandbox.case("a", "1\n", "1\n");
    sandbox.write("largest", "2\n");
    sandbox.script("boj-1/check", r#"cmp "$2" "$3""#);
    sandbox.judge("add-case 1 max --input largest").exits(0);
    sandbox
        .judge("check")
        .exits(0)
        .gives("unanswered/max", "ran");
    // The saved case does not show that this one reads the answer.
    sandbox.script("boj-1/check", r#"grep -q 1 "$2" || cmp "$2" "$3""#);
    sandbox
        .judge("check")
        .exits(0)
        .gives("unanswered/max", "ran");
}

#[test]
fn a_panic_in_a_thread_whose_join_is_ignored_is_a_runtime_error() {
    let sandbox = Sandbox::acting("obey", "");
    sandbox.case("on-purpose", "both print 1 and unjoined panic", "1");
    for (name, order) in [
        ("fine", "unjoined wrap 1"),
        (
            "overflows",
            "both unjoined wrap 100 and when-checked complain 1\n2\n3\n4\n5\n6\n7",
        ),
        ("panics", "unjoined panic oh no"),
    ] {
        sandbox.write(&format!("testdata/boj-1/unanswered/{name}.in"), order);
    }
    sandbox
        .judge("check")
        .gives("on-purpose", "AC")
        .gives("unanswered/fine", "ran")
        .gives("unanswered/overflows", "RE")
        .gives("unanswered/panics", "RE")
        .says("attempt to add with overflow");
    sandbox.script("generator", "printf 'unjoined wrap %s' $(($1 * 10))");
    sandbox
        .judge("stress 1 --generator generator --seed 5 --runs 2")
        .exits(1)
        .says("RE with seed 6");
}
