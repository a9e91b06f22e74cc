//! Limits, measurements, processes and terminals.

use crate::support::processes::{assert_all_end, wait_until, Background};
use crate::support::sandbox::Sandbox;

#[test]
fn recursion_may_use_the_whole_memory_limit() {
    let sandbox = Sandbox::acting("obey", "memory-limit-mb = 48\ntime-limit-ms = 5000");
    sandbox.case("deep", "recurse 100000", "100000");
    sandbox.case("endless", "recurse 1000000000", "");
    let checked = sandbox
        .judge("check")
        .exits(1)
        .gives("deep", "AC")
        .gives("endless", "MLE");
    assert!(
        checked.row("deep")[4].parse::<f64>().unwrap() > 10.0,
        "it would fit the usual stack"
    );
}

#[test]
fn the_memory_figure_is_the_programs_own_also_after_a_large_output() {
    let sandbox = Sandbox::acting("obey", "time-limit-ms = 10000");
    sandbox.case(
        "1-large",
        "count 1000000",
        &String::from_iter((1..=1_000_000).map(|n| format!("{n}\n"))),
    );
    (2..6).for_each(|number| sandbox.case(&format!("{number}-small"), "fill 0", ""));
    sandbox.case("6-filled", "fill 50", "");
    let checked = sandbox.judge("check").exits(0);
    let megabytes = |name| checked.row(name)[4].parse::<f64>().unwrap();
    assert!(
        ["1-large", "2-small", "5-small"]
            .into_iter()
            .all(|name| megabytes(name) < 4.0),
        "{}",
        checked.stdout
    );
    assert!(
        (50.0..54.0).contains(&megabytes("6-filled")),
        "{}",
        checked.stdout
    );
}

#[test]
fn no_process_is_left_after_a_verdict() {
    let sandbox = Sandbox::acting("obey", "time-limit-ms = 50");
    for order in ["leave", "linger"] {
        sandbox.case(
            order,
            &format!("{order} {}", sandbox.root.join("ids").display()),
            "",
        );
    }
    sandbox
        .judge("check")
        .gives("leave", "AC")
        .gives("linger", "TLE");
    assert_eq!(sandbox.read("ids").lines().count(), 8);
    assert_all_end(&sandbox);
}

#[test]
fn no_process_is_left_when_the_judge_is_stopped() {
    let sandbox = Sandbox::acting("obey", "time-limit-ms = 1000000");
    sandbox.case(
        "a",
        &format!("linger {}", sandbox.root.join("ids").display()),
        "",
    );

    for signal in ["-TERM", "-KILL"] {
        sandbox.write("ids", "");
        let judge = Background::start(&sandbox, "check");
        wait_until(|| sandbox.read("ids").lines().count() == 2);
        assert_eq!(
            judge
                .stop_with(signal)
                .never_says("passed")
                .never_says("  AC ")
                .code,
            None
        );
        assert_all_end(&sandbox);
        sandbox.judge("bundle 1").exits(0);
        let names = sandbox.list("target/judge");
        assert!(names.iter().all(|name| !name.starts_with(".judge")));
    }
}

#[test]
fn an_interrupt_ends_the_compiler_too() {
    let sandbox = Sandbox::acting("echo", "");
    sandbox.case("a", "1", "1");
    sandbox.write("ids", "");
    let hangs = r#"[ "$1" = -vV ] && exit; sleep 1000 & echo $! >> "${0%/*}/ids"; wait"#;
    sandbox.script("rustc.sh", hangs);
    let judge = Background::start(&sandbox, "check --rustc ./rustc.sh");
    wait_until(|| !sandbox.read("ids").is_empty());
    assert_eq!(judge.interrupt().never_says("CE").code, None);
    assert_all_end(&sandbox);
}

#[test]
fn colour_needs_a_terminal_and_honours_no_color() {
    let sandbox = Sandbox::acting("echo", "");
    sandbox.case("a", "1", "1");
    sandbox.judge("check").exits(0).never_says("\x1b");
    sandbox
        .on_terminal(r#""$JUDGE" check"#)
        .exits(0)
        .says("\x1b[1;32mAC");
    sandbox
        .on_terminal(r#"NO_COLOR=1 "$JUDGE" check"#)
        .exits(0)
        .says("1 passed")
        .never_says("\x1b");
}

#[test]
fn the_folders_of_killed_runs_are_swept() {
    let sandbox = Sandbox::acting("", "");
    let ended = sandbox.shell("echo $$").stdout;
    let dead = format!("target/judge/.judge-{}-0/file", ended.trim());
    let live = format!("target/judge/.judge-{}-0/file", std::process::id());
    sandbox.write(&dead, "");
    sandbox.write(&live, "");
    sandbox.judge("run 1").exits(0);
    assert!(!sandbox.has(&dead) && sandbox.has(&live));
}
