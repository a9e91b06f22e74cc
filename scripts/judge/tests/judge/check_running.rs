//! Limits, measurements, processes and terminals.

use crate::ran::run;
use crate::sandbox::{Sandbox, ACTOR, ECHO, JUDGE};
use std::process::Stdio;
use std::time::{Duration, Instant};

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(
            start.elapsed() < Duration::from_secs(120),
            "it did not happen"
        );
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn kill(sandbox: &Sandbox, signal: &str, id: &str) -> bool {
    run(sandbox
        .command("sh")
        .args(["-c", r#"kill "$0" "$1""#, signal, id]))
    .code
        == Some(0)
}

/// A zombie counts as gone: in a container, nobody may reap it.
fn all_are_gone(sandbox: &Sandbox) -> bool {
    let is_zombie = |id| {
        std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| stat.contains(") Z "))
    };
    sandbox
        .read("ids")
        .lines()
        .all(|id| !kill(sandbox, "-0", id) || is_zombie(id))
}

#[test]
fn recursion_may_use_the_whole_memory_limit() {
    let sandbox = Sandbox::with_problem("memory-limit-mb = 48\ntime-limit-ms = 5000", ACTOR);
    sandbox.case("deep", "recurse 200000", "200000");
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
    let sandbox = Sandbox::with_problem("time-limit-ms = 10000", ACTOR);
    sandbox.case(
        "1-large",
        "count 3000000",
        &String::from_iter((1..=3_000_000).map(|n| format!("{n}\n"))),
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
    let sandbox = Sandbox::with_problem("time-limit-ms = 200", ACTOR);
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
    wait_until(|| all_are_gone(&sandbox));
}

#[test]
fn no_process_is_left_when_the_judge_is_stopped() {
    let sandbox = Sandbox::with_problem("time-limit-ms = 1000000", ACTOR);
    sandbox.case(
        "a",
        &format!("linger {}", sandbox.root.join("ids").display()),
        "",
    );
    // SIGTERM takes the way of Ctrl-C, which a test that runs in the background has to ignore.
    for signal in ["-TERM", "-KILL"] {
        sandbox.write("ids", "");
        let judge = sandbox
            .command(JUDGE)
            .arg("check")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| sandbox.read("ids").lines().count() == 2);
        assert!(kill(&sandbox, signal, &judge.id().to_string()));
        let ended = judge.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), &ended.stdout[..]), (None, &b""[..]));
        wait_until(|| all_are_gone(&sandbox));
        assert!(
            signal == "-KILL"
                || sandbox
                    .list("target/judge")
                    .iter()
                    .all(|name| !name.starts_with(".judge"))
        );
    }
}

#[test]
fn colour_needs_a_terminal_and_honours_no_color() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.case("a", "1", "1");
    sandbox.judge("check").exits(0).never_says("\x1b");
    sandbox
        .on_terminal(r#""$JUDGE" check"#, "")
        .exits(0)
        .says("\x1b[1;32mAC");
    sandbox
        .on_terminal(r#"NO_COLOR=1 "$JUDGE" check"#, "")
        .exits(0)
        .says("1 passed")
        .never_says("\x1b");
}
