//! Workspaces whose problems have a `tests/stress.rs`.

use super::ran::{run, Ran};
use super::sandbox::{repository, Sandbox};
use std::sync::Once;

impl Sandbox {
    /// `boj-1` with this test. Its `sum(input)` adds all numbers but the first.
    pub fn with_stress_test(settings: &str, solution: &str, test: &str) -> Self {
        Self::unbuilt(settings, solution, test).with_built_kit()
    }

    /// Every stress test needs the kit, which is built once and then copied.
    pub fn with_built_kit(self) -> Self {
        const KEPT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/checked");
        static BUILD: Once = Once::new();
        BUILD.call_once(|| {
            let first = Self::unbuilt("", "fn main() {}", "");
            first.judge("stress 1").refuses("no stress test ran");
            let keep = r#"rm -rf "$0" && find target -name 'boj*' -o -name 'stress*' | xargs rm -rf
                cp -Rp target/judge/checked "$0""#;
            run(first.command("sh").args(["-c", keep, KEPT])).exits(0);
        });
        std::fs::create_dir_all(self.root.join("target/judge")).unwrap();
        run(self.command("cp").args(["-Rp", KEPT, "target/judge"])).exits(0);
        self
    }

    fn unbuilt(settings: &str, solution: &str, test: &str) -> Self {
        let kit = repository().join("scripts/kit");
        let kit = format!(
            "judge = {{ package = 'judge-kit', path = '{}' }}",
            kit.display()
        );
        let sandbox =
            Self::with_problem(&format!("{settings}\n[dev-dependencies]\n{kit}"), solution);
        let sum = "fn sum(input: &str) -> i64 { input.split_whitespace().skip(1).map(|n| n.parse::<i64>().unwrap()).sum() }";
        sandbox.write("boj-1/tests/stress.rs", format!("{test}\n{sum}"));
        sandbox
    }

    /// Hunts in `boj-1`.
    pub fn hunt(&self) -> Ran {
        self.judge("stress 1 --seed 1 --runs 40")
    }
}

/// Sums a list, and does `fault` with its `values` first.
pub fn summing(fault: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let values: Vec<i64> = text.split_whitespace().skip(1).map(|n| n.parse().unwrap()).collect();
            {fault};
            println!(\"{{}}\", values.iter().sum::<i64>());
        }}"
    )
}

/// The test `sums`. The generator's fault may use `count`, and the reference's `input`.
pub fn test_of_sums(generator_fault: &str, reference_fault: &str) -> String {
    format!(
        "fn generate(random: &mut judge::Random) -> String {{
            let count = random.int(1..=100);
            {generator_fault};
            (0..count).fold(count.to_string(), |text, _| text + &format!(\" {{}}\", random.int(0..=1_000_000_000)))
        }}
        #[test]
        fn sums() {{
            judge::stress!(generate, |input| {{ {reference_fault}; sum(input).to_string() }});
        }}"
    )
}

/// A solution with this fault, and a test with none.
pub fn planted(settings: &str, fault: &str) -> Sandbox {
    Sandbox::with_stress_test(settings, &summing(fault), &test_of_sums("", ""))
}
