//! What a hunt finds in a faulty solution, and how small that gets.

use crate::support::sandbox::Sandbox;
use crate::support::stress_tests::{planted, summing, test_of_sums};

/// Hunts with each seed, and gives each counterexample's numbers.
fn counterexamples(sandbox: &Sandbox, problem: &str, seeds: u64) -> Vec<Vec<i64>> {
    let hunt = |seed| {
        let _ = std::fs::remove_dir_all(sandbox.root.join("testdata"));
        sandbox
            .judge(&format!("stress {problem} --seed {seed} --runs 150"))
            .exits(1)
            .says(&format!("--seed {seed}\n"));
        let input = sandbox.read(&format!("testdata/boj-{problem}/stress-1.in"));
        input
            .split_whitespace()
            .map(|token| token.parse().unwrap())
            .collect()
    };
    (1..=seeds).map(hunt).collect()
}

#[test]
fn a_greedy_card_game_fails_on_a_few_small_cards() {
    let sandbox = Sandbox::like_repository(&["boj-11062"]).with_built_kit();
    sandbox.edit(
        "boj-11062/src/game.rs",
        "middle >= left.max(right)",
        "false",
    );
    for game in counterexamples(&sandbox, "11062", 2) {
        assert!(
            game[0] == 1 && game[1] <= 5 && game[2..].iter().all(|card| (1..=10).contains(card)),
            "{game:?}"
        );
    }
}

#[test]
fn exactly_t_turns_fail_on_a_tiny_board() {
    let sandbox = Sandbox::like_repository(&["boj-14550"]).with_built_kit();
    // The best total in exactly T turns, where there is such a game.
    let exact = "let mut row = vec![None; board.squares.len() + 1];
        row[0] = Some(0);
        for _ in 1..board.max_turns {
            let reach = |to: usize| Some((*row[to.saturating_sub(board.max_roll)..to].iter().max()?)? + i64::from(board.squares[to - 1]));
            row = (0..row.len()).map(reach).collect();
        }
        if let Some(&Some(total)) = row.iter().rev().take(board.max_roll).max() { println!(\"{total}\"); continue; }
        let total = best_total(";
    sandbox.edit("boj-14550/src/main.rs", "let total = best_total(", exact);
    for board in counterexamples(&sandbox, "14550", 2) {
        assert!(
            board[0] <= 3 && board.len() as i64 == 3 + board[0] + 1,
            "{board:?}"
        );
    }
}

#[test]
fn a_clean_hunt_has_a_line_for_each_test_and_one_can_be_picked() {
    let more = "#[test] #[ignore] fn slow() { judge::stress!(generate, |_| \"none\".to_owned()); }";
    let sandbox = Sandbox::with_stress_test("", &summing(""), &(test_of_sums("", "") + more));
    sandbox
        .hunt()
        .exits(0)
        .says("sums: 40 runs, largest input ")
        .says(" bytes, slowest run ")
        .says("slow: ignored\n")
        .says("no counterexample in 40 runs (seed 1)");
    assert!(!sandbox.has("testdata"));
    sandbox
        .judge("stress 1 --test fast")
        .refuses("its tests are slow, sums");
    sandbox
        .judge("stress 1 --test slow")
        .exits(1)
        .never_says("sums");
}

#[test]
fn a_finding_is_saved_once_and_fails_in_check() {
    let sandbox = planted("", "if dbg!(values.len()) > 1 { print!(\"1\") }");
    let hunt = || {
        sandbox
            .hunt()
            .exits(1)
            .says("input     2 0 0\nexpected  0\nactual    10\n")
            .says("values.len() = 2\n")
    };
    assert_eq!(hunt().stdout, hunt().stdout);
    assert_eq!(
        sandbox.list("testdata/boj-1"),
        ["stress-1.in", "stress-1.out"]
    );
    sandbox.judge("check 1").exits(1).gives("stress-1", "WA");
}

#[test]
fn a_crash_is_a_finding() {
    planted("", "let _ = values[values.len() / 3 * 3]")
        .hunt()
        .exits(1)
        .says("RE in run")
        .says("input     3 0 0 0\n");
}

#[test]
fn an_overflow_is_a_finding() {
    planted("", "let _ = values[0] as i32 * 4")
        .hunt()
        .exits(1)
        .says("with overflow")
        .says("input     1 536870912\n");
}

#[test]
fn a_flood_is_a_finding() {
    planted("", "while values[0] > 0 { println!(\"{:999}\", 1) }")
        .hunt()
        .exits(1)
        .says("OLE in run");
}

#[test]
fn a_hang_on_a_tiny_input_is_shrunk() {
    planted(
        "time-limit-ms = 50",
        "while std::hint::black_box(values.len()) == 2 {}",
    )
    .hunt()
    .exits(1)
    .says("TLE in run")
    .says("input     2 0 0\n");
}

#[test]
fn a_slow_solution_gets_a_case_that_fails_clearly() {
    let quadratic = "for a in &values { for b in &values { std::hint::black_box(a + b); } }";
    let sandbox = planted("time-limit-ms = 50", quadratic);
    sandbox.edit("boj-1/tests/stress.rs", "1..=100)", "1..=50_000)");
    sandbox
        .judge("stress 1 --seed 1 --runs 20")
        .exits(1)
        .says("TLE in run")
        .says("not shrunk")
        .never_says("by chance");
    sandbox.edit("boj-1/Cargo.toml", "= 50", "= 60");
    sandbox.judge("check").gives("stress-1", "TLE");
}

#[test]
fn the_problems_tolerance_counts() {
    let sandbox = planted(
        "tolerance = 0.1",
        "return println!(\"{}.01\", values.iter().sum::<i64>())",
    );
    sandbox.hunt().exits(0);
    sandbox.edit("boj-1/Cargo.toml", "tolerance", "# tolerance");
    sandbox.hunt().exits(1);
}

const WITHOUT_REFERENCE: &str =
    "#[test] fn alone() { judge::stress!(|random| format!(\"1 {}\", random.int(0..=99))); }";

#[test]
fn without_a_reference_the_checker_judges_alone() {
    let sandbox =
        Sandbox::with_stress_test("checker = 'checker.sh'", &summing(""), WITHOUT_REFERENCE);
    sandbox.script(
        "boj-1/checker.sh",
        r#"read n < "$2"; [ "$n" -lt 17 ] || { echo too large; exit 1; }"#,
    );
    sandbox
        .hunt()
        .exits(1)
        .says("input     1 17\n")
        .says("too large");
    sandbox.judge("check").gives("stress-1", "WA");
}

#[test]
fn without_a_reference_or_a_checker_only_crashes_count() {
    let sandbox =
        Sandbox::with_stress_test("", &summing("assert!(values[0] < 17)"), WITHOUT_REFERENCE);
    sandbox.hunt().exits(1).says("RE in run");
    assert_eq!(
        (
            sandbox.read("target/judge/found/boj-1.in"),
            sandbox.has("testdata")
        ),
        ("1 17\n".into(), false)
    );
}

#[test]
fn plain_cargo_test_fails_and_saves_nothing() {
    let sandbox = planted("", "if values.len() > 2 { return }");
    sandbox
        .cargo("test --test stress")
        .exits(101)
        .says("input     3 0 0 0\n")
        .says("scripts/stress.sh boj-1 --runs");
    assert!(!sandbox.has("testdata"));
}

#[test]
fn a_side_effect_that_the_bundle_loses_is_a_finding() {
    let fault = "let mut kept = Vec::new(); debug_assert!({ kept = values.clone(); true }); let values: Vec<i64> = kept";
    planted("", fault)
        .hunt()
        .exits(1)
        .says("the bundle gets WA");
}

#[test]
fn a_second_kept_input_does_not_replace_the_first() {
    let sandbox = Sandbox::with_problem("", "fn main() { panic!() }");
    sandbox.script("generator", "echo $1");
    for seed in [5, 6, 5] {
        let hunt = format!("stress 1 --generator generator --runs 1 --seed {seed}");
        sandbox.judge(&hunt).exits(1).says("scripts/run.sh boj-1 <");
    }
    let kept = sandbox.shell("cat target/judge/found/boj-1.in target/judge/found/boj-1.*.in");
    assert_eq!(kept.stdout, "5\n6\n");
}

#[test]
fn a_later_hunt_shrinks_although_its_functions_print_read_and_panic() {
    let test = r#"#[test] fn twice() {
        judge::stress!(|random| format!("1 {}", random.int(0..=9)), |input| sum(input).to_string());
        let marker = std::path::Path::new("has-failed");
        judge::stress!(|random| {
            let value = random.int(0..=1000);
            println!("{value} {:?}", std::io::stdin().lines().next());
            assert!(value != 16 || !marker.exists(), "only while it is shrunk");
            if value >= 17 { std::fs::write(marker, "").unwrap() }
            format!("1 {value}")
        }, |input| { print!("{input}"); sum(input).to_string() });
    }"#;
    Sandbox::with_stress_test("", &summing("if values[0] >= 17 { return }"), test)
        .hunt()
        .exits(1)
        .says("twice: 40 runs")
        .says("input     1 17\n");
}
