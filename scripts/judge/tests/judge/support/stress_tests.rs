//! Workspaces whose problems have a `tests/stress.rs`.

use super::ran::{run, Ran};
use super::sandbox::{package, Sandbox, QUICK_BUILDS};
use std::path::Path;
use std::sync::OnceLock;

impl Sandbox {
    /// `boj-1` with this test. Its `sum(input)` adds all numbers but the first.
    pub fn with_stress_test(settings: &str, solution: &str, test: &str) -> Self {
        let sandbox = unbuilt(settings, solution, test);
        sandbox.take_built_judge();
        sandbox
    }

    /// Every stress test needs the `judge` library, which is built once and then copied.
    pub fn take_built_judge(&self) {
        static BUILT: OnceLock<&Path> = OnceLock::new();
        let built = BUILT.get_or_init(|| {
            let (first, kept) = (
                unbuilt("", "fn main() {}", ""),
                Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/checked")),
            );
            // What an earlier run has kept saves the build, unless the sources have changed.
            if kept.exists() {
                first.copy_builds(kept);
            }
            first.judge("stress 1").refuses("no stress test ran");

            let _ = std::fs::remove_dir_all(kept);
            run(first
                .command("cp")
                .args(["-Rp", "target/judge/checked"])
                .arg(kept))
            .exits(0);
            kept
        });
        self.copy_builds(built);
    }

    fn copy_builds(&self, from: &Path) {
        std::fs::create_dir_all(self.root.join("target/judge")).unwrap();
        run(self.command("cp").arg("-Rp").arg(from).arg("target/judge")).exits(0);
    }

    /// `cargo test`, with the settings under which the copied `judge` library is up to date.
    pub fn cargo_test(&self) -> Ran {
        self.shell(
            r#"RUSTFLAGS='-Coverflow-checks=on -Cdebug-assertions=on --cap-lints=warn' cargo test --release --tests \
               --target "$(rustc -vV | sed -n 's/^host: //p')" --target-dir target/judge/checked"#,
        )
    }

    /// Hunts in `boj-1`.
    pub fn hunt(&self) -> Ran {
        self.judge("stress 1 --seed 1 --runs 40")
    }
}

fn unbuilt(settings: &str, solution: &str, test: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "Cargo.toml",
        format!("[workspace]\nresolver = '2'\nmembers = ['boj-*']\n{QUICK_BUILDS}"),
    );
    let judge = format!(
        "[dev-dependencies]\njudge.path = '{}'\n",
        env!("CARGO_MANIFEST_DIR")
    );
    sandbox.write(
        "boj-1/Cargo.toml",
        format!(
            "{}{judge}[package.metadata.judge]\n{settings}\n",
            package("boj-1")
        ),
    );
    sandbox.write("boj-1/src/main.rs", solution);
    let sum = "fn sum(input: &str) -> i64 { input.split_whitespace().skip(1).map(|n| n.parse::<i64>().unwrap()).sum() }";
    sandbox.write("boj-1/tests/stress.rs", format!("{test}\n{sum}"));
    sandbox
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
