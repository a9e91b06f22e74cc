//! The bundler against rustc, and `check` against a shell loop.

use judge::kit::bench::{bundle_of, compare, find, succeed, wall_times, Bench, Target, Times};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const CRATE_TO_BUNDLE: &str = "CRATE_TO_BUNDLE";
const ROUNDS: usize = 11;

fn main() {
    if let Some(folder) = std::env::var_os(CRATE_TO_BUNDLE) {
        let problem = find(Path::new(&folder));
        return print!(
            "{}",
            wall_times(1, [&mut || drop(bundle_of(&problem))])[0][0]
        );
    }
    let mut bench = Bench::start("judge: wall-clock time");
    bundling_against_rustc(&mut bench);
    bundling_a_growing_library(&mut bench);
    checking_against_a_shell_loop(&mut bench);
    checking_in_a_growing_workspace(&mut bench);
}

/// The times for each crate. As in real use, each bundling gets a new process, and so an unused heap.
fn bundling_times<const N: usize>(folders: [&Path; N]) -> [Times; N] {
    let time = |folder| -> f64 {
        let output = Command::new(std::env::current_exe().unwrap())
            .env(CRATE_TO_BUNDLE, folder)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout)
            .parse()
            .expect("bundling failed")
    };
    let rounds: Vec<_> = (0..ROUNDS).map(|_| folders.map(time)).collect();
    std::array::from_fn(|index| rounds.iter().map(|times| times[index]).collect())
}

fn compile_time(bench: &mut Bench, folder: &Path, rounds: usize) -> Times {
    let bundle = bundle_of(&find(folder));
    let [times] = wall_times(rounds, [&mut || drop(bench.compile(&bundle))]);
    times
}

fn bundling_against_rustc(bench: &mut Bench) {
    let folder = repository().join("boj-14550");
    let [ours] = bundling_times([&folder]);
    compare(
        "bundling 14550 / compiling it",
        &ours,
        &compile_time(bench, &folder, 5),
        Target::AtMost(0.1),
    );
}

/// Each function calls the one before, so the whole library is reached, one step at a time.
fn bundling_a_growing_library(bench: &mut Bench) {
    let folders = [5_000, 50_000].map(|lines| {
        let (root, count) = (bench.folder(), lines / 10);
        let piece = |n| {
            format!(
                "/// A step.\npub struct S{n}(u64);\nimpl S{n} {{\n    fn get(&self) -> u64 {{\n        self.0 ^ {n}\n    }}\n}}\n\
                 pub fn f{n}(x: u64) -> u64 {{\n    S{n}(crate::f{}(x)).get()\n}}\n",
                n - 1
            )
        };
        write(&root, "library/Cargo.toml", &package("library"));
        write(&root, "library/src/lib.rs", &(1..=count).map(piece).fold("fn f0(x: u64) -> u64 { x }\n".to_owned(), |all, piece| all + &piece));
        write(&root, "Cargo.toml", &(package("app") + "[dependencies]\nlibrary.path = 'library'\n[workspace]\n"));
        write(&root, "src/main.rs", &format!("fn main() {{ println!(\"{{}}\", library::f{count}(1)); }}"));
        root
    });
    let [small, large] = bundling_times([&folders[0], &folders[1]]);
    // Linear work gives 10, and up to twice that once it outgrows the processor's caches. Quadratic work gives 100.
    compare(
        "bundling 50,000 lines / 5,000 lines",
        &large,
        &small,
        Target::AtMost(20.0),
    );
    let rustc = compile_time(bench, &folders[1], 1);
    compare(
        "bundling 50,000 lines / compiling them",
        &large,
        &rustc,
        Target::AtMost(0.1),
    );
}

fn checking_against_a_shell_loop(bench: &mut Bench) {
    let root = workspace(bench, 1, 200);
    let program = bench.compile(&bundle_of(&find(&root.join("boj-1"))));
    let shell_loop =
        r#"for i in testdata/boj-1/*.in; do "$0" < "$i" | diff - "${i%.in}.out" || exit; done"#;
    let mut by_hand = || {
        succeed(
            Command::new("sh")
                .args(["-c", shell_loop])
                .arg(&program)
                .current_dir(&root),
        )
    };
    let [ours, by_hand] = wall_times(ROUNDS, [&mut || check(&root), &mut by_hand]);
    compare(
        "warm check of 200 tiny cases / shell loop",
        &ours,
        &by_hand,
        Target::AtMost(1.5),
    );
}

fn checking_in_a_growing_workspace(bench: &mut Bench) {
    let (few, many) = (workspace(bench, 3, 5), workspace(bench, 300, 5));
    // The calls that a warm check.sh makes: the metadata, and a build of the problem.
    let mut cargo_alone = || {
        for arguments in [
            "metadata --no-deps --format-version=1",
            "build --quiet --release --package boj-1",
        ] {
            succeed(
                Command::new(env!("CARGO"))
                    .args(arguments.split(' '))
                    .current_dir(&many),
            );
        }
    };
    let [among_few, among_many, cargo] = wall_times(
        ROUNDS,
        [&mut || check(&few), &mut || check(&many), &mut cargo_alone],
    );
    compare(
        "warm check among 300 problems / among 3",
        &among_many,
        &among_few,
        Target::None,
    );
    let allowed: Times = among_few
        .iter()
        .zip(cargo)
        .map(|(few, cargo)| 2.0 * few + cargo)
        .collect();
    compare(
        "the same / (twice among 3, plus cargo alone)",
        &among_many,
        &allowed,
        Target::AtMost(1.0),
    );
}

/// Copies of 2579, with the scripts. `boj-1` gets the cases, and a first check that builds everything.
fn workspace(bench: &mut Bench, problems: usize, cases: usize) -> PathBuf {
    let root = bench.folder();
    for part in ["Cargo.toml", "scripts", "shared-io"] {
        succeed(
            Command::new("cp")
                .arg("-R")
                .arg(repository().join(part))
                .arg(&root),
        );
    }
    let source =
        fs::read_to_string(repository().join("boj-2579/src/main.rs")).expect("cannot read 2579");
    for name in (1..=problems).map(|number| format!("boj-{number}")) {
        let manifest = package(&name)
            + "[package.metadata.judge]\n[dependencies]\nshared-io.workspace = true\n";
        write(&root, &format!("{name}/Cargo.toml"), &manifest);
        write(&root, &format!("{name}/src/main.rs"), &source);
    }
    for score in 1..=cases {
        write(
            &root,
            &format!("testdata/boj-1/{score}.in"),
            &format!("1\n{score}\n"),
        );
        write(
            &root,
            &format!("testdata/boj-1/{score}.out"),
            &format!("{score}\n"),
        );
    }
    check(&root);
    root
}

fn check(root: &Path) {
    succeed(
        Command::new(root.join("scripts/check.sh"))
            .arg("1")
            .stderr(Stdio::null()),
    );
}

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn package(name: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n")
}

fn write(root: &Path, file: &str, text: &str) {
    let path = root.join(file);
    fs::create_dir_all(path.parent().unwrap())
        .and_then(|()| fs::write(path, text))
        .expect("cannot write a file");
}
