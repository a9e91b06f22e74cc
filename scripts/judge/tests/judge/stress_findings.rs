//! What a hunt finds in a faulty solution, and how small that gets.

use crate::support::sandbox::Sandbox;

/// The numbers of the counterexample that a hunt saves.
fn counterexample(sandbox: &Sandbox, problem: &str) -> Vec<i64> {
    sandbox
        .judge(&format!("stress {problem} --seed 1 --runs 150"))
        .exits(1)
        .says("--seed 1\n");
    let input = sandbox.read(&format!("testdata/boj-{problem}/stress-1.in"));
    input
        .split_whitespace()
        .map(|token| token.parse().unwrap())
        .collect()
}

#[test]
fn a_greedy_card_game_fails_on_a_few_small_cards() {
    let sandbox = Sandbox::like_repository(&["boj-11062"]);
    sandbox.edit(
        "boj-11062/src/main.rs",
        "middle >= left.max(right)",
        "false",
    );
    let game = counterexample(&sandbox, "11062");
    assert!(
        game[0] == 1 && game[1] <= 5 && game[2..].iter().all(|card| (1..=10).contains(card)),
        "{game:?}"
    );
}

#[test]
fn exactly_t_turns_fail_on_a_tiny_board() {
    let sandbox = Sandbox::like_repository(&["boj-14550"]);
    // The best total in exactly T turns, where there is such a game.
    let exact = "let mut row = vec![None; squares.len() + 1];
        row[0] = Some(0);
        for _ in 1..max_turns {
            let reach = |to: usize| Some((*row[to.saturating_sub(max_roll)..to].iter().max()?)? + i64::from(squares[to - 1]));
            row = (0..row.len()).map(reach).collect();
        }
        if let Some(&Some(total)) = row.iter().rev().take(max_roll).max() { println!(\"{total}\"); continue; }
        let play =";
    sandbox.edit("boj-14550/src/main.rs", "let play =", exact);
    let board = counterexample(&sandbox, "14550");
    assert!(
        board[0] <= 3 && board.len() as i64 == 3 + board[0] + 1,
        "{board:?}"
    );
}

#[test]
fn a_clean_hunt_has_a_line_for_each_test_and_one_can_be_picked() {
    let sandbox = Sandbox::summing("", "");
    sandbox
        .judge("stress 1 --seed 1 --runs 4")
        .exits(0)
        .says("sums: 4 different inputs, 4 compared, slowest ")
        .says(" of 1000 ms, peak memory ")
        .says("silent: ignored\n")
        .says("no counterexample in 4 different inputs, 4 compared (seed 1)");
    assert!(!sandbox.has("testdata"));
    sandbox
        .judge("stress 1 --test fast")
        .refuses("its tests are all_subsets, constant, ");
    sandbox
        .judge("stress 1 --seed 1 --seconds 1 --test reference_reads_stdin")
        .exits(0)
        .never_says("sums");
}

#[test]
fn a_finding_is_saved_once_and_fails_in_check() {
    let sandbox = Sandbox::summing("stray-digit", "");
    let first = sandbox
        .judge("stress 1 --seed 1 --seconds 600")
        .exits(1)
        .says("input     2 0 0\nexpected  0\nactual    10\n")
        .says("2 values\n");
    let (_, repeat) = first.stdout.split_once("repeat    scripts/").unwrap();
    let again = sandbox.judge(&repeat.trim().replace("stress.sh", "stress"));
    assert_eq!(again.exits(1).stdout, first.stdout);
    assert_eq!(
        sandbox.list("testdata/boj-1"),
        ["stress-1.in", "stress-1.out"]
    );
    sandbox.judge("check 1").exits(1).gives("stress-1", "WA");
}

#[test]
fn an_overflow_is_shown_with_its_line_whether_or_not_the_output_is_wrong() {
    for (fault, verdict) in [("overflow", "RE with"), ("wrap-the-sum", "WA with")] {
        let sandbox = Sandbox::summing(fault, "");
        sandbox.script("generator", "echo 2 2000000000 200000000$1");
        sandbox.script("reference", "read n a b; echo $((a + b)); echo");
        sandbox
            .judge("stress 1 --generator generator --reference reference --seed 1 --runs 1")
            .exits(1)
            .says(verdict)
            .says("programs/actor.rs:")
            .says("with overflow\nhint      use a wider type");
        assert_eq!(sandbox.read("testdata/boj-1/stress-1.out"), "4000000001\n");
    }
}

#[test]
fn a_crash_beyond_the_references_reach_is_saved_with_no_answer() {
    let sandbox = Sandbox::summing("panic-if-long", "");
    sandbox
        .hunt("all_subsets")
        .exits(1)
        .says("saved     testdata/boj-1/unanswered/stress-1.in, with no answer");
    assert!(sandbox
        .read("testdata/boj-1/unanswered/stress-1.in")
        .starts_with("10 0 0 "));
    sandbox.case("a", "1 1", "1");
    sandbox
        .judge("check")
        .exits(1)
        .gives("unanswered/stress-1", "RE");
}

#[test]
fn a_flood_is_a_finding() {
    let sandbox = Sandbox::summing("flood-unless-zero", "");
    sandbox.script("reference", "echo 5");
    sandbox
        .hunt_on(&["1 5"], "--reference reference")
        .exits(1)
        .says("OLE with seed 1");
}

#[test]
fn a_hang_on_a_tiny_input_is_shrunk() {
    Sandbox::summing("spin-at-two-values", "time-limit-ms = 50")
        .hunt("sums")
        .exits(1)
        .says("TLE in run")
        .says("input     2 0 0\n");
}

#[test]
fn without_a_reference_the_checker_judges_alone() {
    let sandbox = Sandbox::summing("", "checker = 'checker.sh'");
    sandbox.script(
        "boj-1/checker.sh",
        r#"read n < "$2"; [ "$n" -lt 17 ] || { echo too large; exit 1; }"#,
    );
    sandbox
        .hunt_on(&["1 16", "1 17"], "")
        .exits(1)
        .says("input     1 17\n")
        .says("too large");
    sandbox.judge("check").gives("stress-1", "WA");
}

#[test]
fn without_a_reference_or_a_checker_only_crashes_count() {
    let sandbox = Sandbox::summing("panic-from-17", "");
    sandbox
        .hunt("without_a_reference")
        .exits(1)
        .says("RE in run");
    assert_eq!(
        sandbox.read("testdata/boj-1/unanswered/stress-1.in"),
        "1 17\n"
    );
    assert!(!sandbox.has("target/judge/found"));
}

#[test]
fn a_side_effect_that_the_bundle_loses_is_a_finding() {
    let sandbox = Sandbox::summing("lost-unless-checked", "");
    sandbox.script("reference", "echo 5");
    sandbox
        .hunt_on(&["1 5"], "--reference reference")
        .exits(1)
        .says("the bundle gets WA");
}

#[test]
fn a_second_kept_input_does_not_replace_the_first() {
    let sandbox = Sandbox::acting("echo", "");
    sandbox.script("broken", "exit 1");
    sandbox.script("generator", "echo $1");
    for seed in [5, 6, 5] {
        let hunt =
            format!("stress 1 --generator generator --reference broken --runs 1 --seed {seed}");
        sandbox
            .judge(&hunt)
            .exits(2)
            .says("the input is in target/judge/found/");
    }
    let kept = sandbox.shell("cat target/judge/found/boj-1.in target/judge/found/boj-1.*.in");
    assert_eq!(kept.stdout, "5\n6\n");
}

#[test]
fn a_later_hunt_shrinks_although_its_functions_print_read_and_panic() {
    Sandbox::summing("quit-from-17", "")
        .hunt("twice_and_unruly")
        .exits(1)
        .says("twice_and_unruly: 9 different inputs")
        .says("input     1 17\n");
}
