use crate::ran::Ran;
use crate::sandbox::Sandbox;

/// Hunts with ten seeds, and gives each counterexample's numbers.
fn counterexamples(sandbox: &Sandbox, problem: &str) -> Vec<Vec<i64>> {
    let hunt = |seed| {
        let _ = std::fs::remove_dir_all(sandbox.root.join("testdata"));
        sandbox
            .judge(&format!("stress {problem} --seed {seed}"))
            .exits(1)
            .says(&format!("--seed {seed}\n"));
        let input = sandbox.read(&format!("testdata/boj-{problem}/stress-1.in"));
        input
            .split_whitespace()
            .map(|token| token.parse().unwrap())
            .collect()
    };
    (1..=10).map(hunt).collect()
}

#[test]
fn planted_faults_shrink_to_tiny_inputs() {
    let sandbox = Sandbox::like_repository(&["boj-11062", "boj-14550"]);
    sandbox.edit(
        "boj-11062/src/main.rs",
        "middle < i64::max(left, right)",
        "true",
    );
    for game in counterexamples(&sandbox, "11062") {
        assert!(
            game[0] == 1 && game[1] <= 5 && game[2..].iter().all(|card| (1..=10).contains(card)),
            "{game:?}"
        );
    }
    // The best total in exactly T turns, where there is such a game.
    let exact = "let mut row = vec![None; board.len() + 1];
        row[0] = Some(0);
        for _ in 1..max_turns {
            let reach = |to: usize| Some((*row[to.saturating_sub(max_roll)..to].iter().max()?)? + i128::from(board[to - 1]));
            row = (0..=board.len()).map(reach).collect();
        }
        if let Some(&Some(total)) = row.iter().rev().take(max_roll).max() { return total; }
        let play =";
    sandbox.edit("boj-14550/src/main.rs", "let play =", exact);
    for board in counterexamples(&sandbox, "14550") {
        assert!(
            board[0] <= 3 && board.len() as i64 == 3 + board[0] + 1,
            "{board:?}"
        );
    }
}

/// `boj-1` sums a list. Its tests share one workspace, since building `judge` there takes a while.
struct Sums(Sandbox);

impl Sums {
    fn plant(&self, fault: &str, generator_fault: &str, reference_fault: &str) -> &Sandbox {
        let solution = format!(
            "fn main() {{
                let text = std::io::read_to_string(std::io::stdin()).unwrap();
                let values: Vec<i64> = text.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();
                {fault};
                println!(\"{{}}\", values.iter().sum::<i64>());
            }}"
        );
        let test = format!(
            "fn generate(random: &mut judge::Random) -> String {{
                let count = random.int(1..=100);
                {generator_fault};
                (0..count).fold(count.to_string(), |text, _| text + &format!(\" {{}}\", random.int(0..=1_000_000_000)))
            }}
            #[test]
            fn sums() {{
                judge::stress!(generate, |input| {{
                    {reference_fault};
                    input.split_whitespace().skip(1).map(|n| n.parse::<i64>().unwrap()).sum::<i64>().to_string()
                }});
            }}"
        );
        self.0.write("boj-1/src/main.rs", solution);
        self.0.write("boj-1/tests/stress.rs", test);
        let _ = std::fs::remove_dir_all(self.0.root.join("testdata"));
        &self.0
    }

    fn hunt(&self, fault: &str) -> Ran {
        self.plant(fault, "", "")
            .judge("stress 1 --seed 1 --runs 200")
    }

    fn a_right_solution_passes(&self) {
        self.hunt("")
            .exits(0)
            .says("no counterexample in 200 runs (seed 1)");
        assert!(!self.0.has("testdata"));
    }

    fn a_threshold_is_found_exactly_and_saved_once(&self) {
        let sandbox = self.plant(
            "if values.iter().any(|&value| value >= 123_456_789) { print!(\"1\") }",
            "",
            "",
        );
        assert_eq!(counterexamples(sandbox, "1"), vec![[1, 123_456_789]; 10]);
        let hunt = || {
            sandbox
                .judge("stress 1 --seed 10")
                .says("expected  123456789\n")
                .says("actual    1123456789\n")
        };
        assert_eq!(hunt().stdout, hunt().stdout);
        assert_eq!(
            sandbox.list("testdata/boj-1"),
            ["stress-1.in", "stress-1.out"]
        );
        sandbox.judge("check 1").exits(1).gives("stress-1", "WA");
    }

    fn elements_go_from_anywhere_in_a_list(&self) {
        let fault =
            "if values.len() > 1 && values[0] > 900 && values[values.len() - 1] > 70 { return }";
        self.hunt(fault).exits(1).says("input     2 901 71\n");
    }

    fn many_small_values_give_way_to_a_few_large_ones(&self) {
        let sandbox = self.plant(
            "let _: i32 = values.iter().map(|&value| value as i32).sum()",
            "",
            "",
        );
        sandbox.edit("boj-1/tests/stress.rs", "1..=100)", "1..=100_000)");
        sandbox
            .judge("stress 1 --seed 7 --runs 200")
            .exits(1)
            .says("input     3 ")
            .says("expected  2147483648\n");
    }

    fn a_generator_may_draw_everything_through_one_helper(&self) {
        let sandbox = self.plant(
            "if values.iter().filter(|&&value| value > 5000).count() > 1 { return }",
            "",
            "",
        );
        sandbox.edit(
            "boj-1/tests/stress.rs",
            "let count = random.int(",
            "let mut draw = |range| random.int(range); let count = draw(",
        );
        sandbox.edit("boj-1/tests/stress.rs", "random.int(0", "draw(0");
        sandbox
            .judge("stress 1 --seed 1 --runs 200")
            .exits(1)
            .says("input     2 5001 5001\n");
    }

    fn a_crash_an_overflow_a_hang_and_a_flood_are_findings(&self) {
        self.hunt("let _ = values[values.len() / 3 * 3]")
            .exits(1)
            .says("RE in run")
            .says("input     3 0 0 0\n");
        self.hunt("let _ = values[0] as i32 * 4")
            .exits(1)
            .says("with overflow")
            .says("input     1 536870912\n");
        self.hunt("while std::hint::black_box(values.len()) == 2 {}")
            .exits(1)
            .says("TLE in run")
            .says("input     2 0 0\n");
        self.hunt("while values[0] > 0 { println!(\"more and more\") }")
            .exits(1)
            .says("OLE in run");
    }

    fn the_problems_tolerance_and_checker_count(&self) {
        let fault = "return println!(\"{}.01\", values.iter().sum::<i64>())";
        self.hunt(fault).exits(1);
        self.0
            .edit("boj-1/Cargo.toml", "# tolerance = 1e-6", "tolerance = 0.1");
        self.hunt(fault).exits(0);
        self.0
            .script("boj-1/checker.sh", "echo never right; exit 1");
        self.0.edit(
            "boj-1/Cargo.toml",
            "# checker = \"checker.rs\"",
            "checker = 'checker.sh'",
        );
        self.hunt(fault).exits(1).says("never right");
    }

    fn a_panic_of_the_test_is_not_the_solutions_fault(&self) {
        self.plant("", "assert!(count < 3)", "")
            .judge("stress 1")
            .exits(2)
            .says("the generator panicked at");
        self.plant("", "", "assert!(input.len() < 9)")
            .judge("stress 1")
            .exits(2)
            .says("the reference panicked at");
        assert!(!self.0.has("testdata"));
    }

    fn plain_cargo_test_fails_and_saves_nothing(&self) {
        let sandbox = self.plant("if values.len() > 2 { return }", "", "");
        sandbox
            .cargo("test --package boj-1")
            .exits(101)
            .says("input     3 0 0 0\n")
            .says("scripts/stress.sh boj-1 --runs");
        assert!(!sandbox.has("testdata"));
    }
}

#[test]
fn a_new_problem_is_hunted() {
    let sums = Sums(Sandbox::like_repository(&["boj-2579"]));
    sums.0.judge("new 1 --time-limit-ms 200").exits(0);
    sums.a_right_solution_passes();
    sums.a_threshold_is_found_exactly_and_saved_once();
    sums.elements_go_from_anywhere_in_a_list();
    sums.many_small_values_give_way_to_a_few_large_ones();
    sums.a_generator_may_draw_everything_through_one_helper();
    sums.a_crash_an_overflow_a_hang_and_a_flood_are_findings();
    sums.a_panic_of_the_test_is_not_the_solutions_fault();
    sums.plain_cargo_test_fails_and_saves_nothing();
    sums.the_problems_tolerance_and_checker_count();
}

#[test]
fn refusals() {
    let sandbox = Sandbox::with_problem("", "fn main() {}");
    sandbox
        .judge("stress 1")
        .refuses("there is no boj-1/tests/stress.rs");
    sandbox.judge("stress 2").refuses("unknown problem");
    sandbox
        .judge("stress 1 --runs 0")
        .refuses("--runs takes a whole number");
    sandbox.write("boj-1/tests/stress.rs", "\nfn oops() { missing }");
    sandbox
        .judge("stress 1")
        .exits(2)
        .says("boj-1/tests/stress.rs:2:");
}
