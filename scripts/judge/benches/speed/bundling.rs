//! The bundler against rustc.

use crate::bench::{bundle_of, compare, find, wall_times, Bench, Target, Times};
use crate::workspace::{package, repository, write};
use crate::ROUNDS;
use std::path::{Path, PathBuf};
use std::process::Command;

const CRATE_TO_BUNDLE: &str = "CRATE_TO_BUNDLE";

/// Prints the time of one bundling, if this process was started for that.
pub fn time_one_if_asked() -> bool {
    let Some(folder) = std::env::var_os(CRATE_TO_BUNDLE) else {
        return false;
    };
    let problem = find(Path::new(&folder));
    print!(
        "{}",
        wall_times(1, [&mut || drop(bundle_of(&problem))])[0][0]
    );
    true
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

pub fn bundling_against_rustc(bench: &mut Bench) {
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
pub fn bundling_a_growing_library(bench: &mut Bench) {
    let folders = [5_000, 50_000].map(|lines| {
        let piece = |n| {
            format!(
                "/// A step.\npub struct S{n}(u64);\nimpl S{n} {{\n    fn get(&self) -> u64 {{\n        self.0 ^ {n}\n    }}\n}}\n\
                 pub fn f{n}(x: u64) -> u64 {{\n    S{n}(crate::f{}(x)).get()\n}}\n",
                n - 1
            )
        };
        app_that_calls_the_last(bench, lines / 10, piece)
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

/// Each module is re-exported by a glob, and sees all the others through `use super::*`.
pub fn bundling_modules_behind_globs(bench: &mut Bench) {
    let folders = [250, 1_000].map(|count| {
        let module = |n| {
            format!(
                "pub mod m{n} {{ use super::*; pub fn f{n}(x: u64) -> u64 {{ f{}(x) + 1 }} }}\npub use m{n}::*;\n",
                n - 1
            )
        };
        app_that_calls_the_last(bench, count, module)
    });
    let [small, large] = bundling_times([&folders[0], &folders[1]]);
    // Linear work gives 4, and quadratic work gives 16.
    compare(
        "bundling 1,000 modules behind globs / 250",
        &large,
        &small,
        Target::AtMost(8.0),
    );
}

/// Writes a crate with a library of `count` pieces. Piece N has the function `fN`.
fn app_that_calls_the_last(bench: &mut Bench, count: usize, piece: fn(usize) -> String) -> PathBuf {
    let root = bench.folder();
    let library =
        "fn f0(x: u64) -> u64 { x }\n".to_owned() + &String::from_iter((1..=count).map(piece));
    let manifest = package("app") + "[dependencies]\nlibrary.path = 'library'\n[workspace]\n";
    let main = format!("fn main() {{ println!(\"{{}}\", library::f{count}(1)); }}");
    write(&root, "library/Cargo.toml", &package("library"));
    write(&root, "library/src/lib.rs", &library);
    write(&root, "Cargo.toml", &manifest);
    write(&root, "src/main.rs", &main);
    root
}
