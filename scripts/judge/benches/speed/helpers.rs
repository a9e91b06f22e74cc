//! Helper programs under the tool, against the same programs joined by a shell.

use crate::bench::{bundle_of, compare, find, succeed, wall_times, Bench, Target};
use crate::workspace::{add_problem, script, write, TEMPLATE};
use std::path::Path;
use std::process::{Command, Stdio};

const ROUNDS: usize = 5;
const GENERATOR: &str = r#"fn main() { println!("1 {}", std::env::args().nth(1).unwrap()); }"#;
const REFERENCE: &str = r#"fn main() {
    println!("{0} {0}", std::io::read_to_string(std::io::stdin()).unwrap()[2..].trim());
}"#;
const STRESS_TEST: &str = r#"#[test]
fn one_number() {
    judge::stress!(
        // The process's id makes each input new, so that each is judged.
        |random| format!("1 {}\n", std::process::id() + 100_000_000 * random.int(0..=9)),
        |input: &str| format!("{0} {0}\n", input[2..].trim())
    );
}"#;
const INTERACTOR: &str = r#"fn main() {
    let mut replies = std::io::stdin().lines();
    for number in 0..100_000 {
        println!("{number}");
        assert_eq!(replies.next().unwrap().unwrap(), number.to_string());
    }
}"#;
const ECHO: &str = r#"fn main() {
    std::io::stdin().lines().take(100_000).for_each(|line| println!("{}", line.unwrap()));
}"#;

pub fn hunting_against_a_shell_loop(bench: &mut Bench, root: &Path) {
    let [generator, reference] = [GENERATOR, REFERENCE].map(|source| bench.compile(source));
    let solution = bench.compile(&bundle_of(&find(&root.join("boj-1"))));
    let shell_loop = r#"for seed in $(seq 1000); do
        "$0" $seed > in && "$1" < in > expected && "$2" < in > actual && diff expected actual || exit
    done"#;
    let (mut by_hand, mut hunt) = (Command::new("sh"), script(root, "stress"));
    by_hand
        .args(["-c", shell_loop])
        .args([&generator, &reference, &solution])
        .current_dir(bench.folder());
    hunt.args(["1", "--runs", "1000", "--generator"])
        .arg(&generator)
        .arg("--reference")
        .arg(&reference);
    let [hunt, by_hand] = wall_times(
        ROUNDS,
        [&mut || succeed(&mut hunt), &mut || succeed(&mut by_hand)],
    );
    compare(
        "1,000 runs with outside helpers / shell loop",
        &hunt,
        &by_hand,
        Target::AtMost(1.0),
    );
}

/// A test's function costs a start of the whole test, which is slower than that of a small program.
pub fn hunting_with_functions(bench: &mut Bench, root: &Path) {
    let [generator, reference] = [GENERATOR, REFERENCE].map(|source| bench.compile(source));
    let kit = "[dev-dependencies]\njudge.workspace = true";
    add_problem(root, "boj-3", kit, TEMPLATE);
    write(root, "boj-3/tests/stress.rs", STRESS_TEST);
    let [mut functions, mut programs] = [(); 2].map(|()| script(root, "stress"));
    functions.args(["3", "--runs", "1000"]);
    programs.args(["3", "--runs", "1000", "--generator"]);
    programs.arg(generator).arg("--reference").arg(reference);
    // A first hunt builds everything.
    succeed(&mut functions);
    let [functions, programs] = wall_times(
        ROUNDS,
        [&mut || succeed(&mut functions), &mut || {
            succeed(&mut programs)
        }],
    );
    compare(
        "1,000 runs with functions / with outside helpers",
        &functions,
        &programs,
        Target::AtMost(1.5),
    );
}

pub fn a_dialogue_against_plain_pipes(bench: &mut Bench, root: &Path) {
    add_problem(
        root,
        "boj-2",
        "interactor = 'interactor.rs'\ntime-limit-ms = 60000",
        ECHO,
    );
    write(root, "boj-2/interactor.rs", INTERACTOR);
    write(root, "testdata/boj-2/1.in", "");
    let [solution, interactor] = [ECHO, INTERACTOR].map(|source| bench.compile(source));
    let mut joined = || {
        let mut command = Command::new(&solution);
        let mut solution = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let ended = Command::new(&interactor)
            .stdin(solution.stdout.take().unwrap())
            .stdout(solution.stdin.take().unwrap())
            .status();
        assert!(ended.unwrap().success() && solution.wait().unwrap().success());
    };
    let [checked, joined] = wall_times(
        ROUNDS,
        [&mut || succeed(script(root, "check").arg("2")), &mut joined],
    );
    // A check holds the dialogue with each of its two builds.
    let each: Vec<_> = checked.iter().map(|time| time / 2.0).collect();
    compare(
        "100,000 exchanges, for each build / plain pipes",
        &each,
        &joined,
        Target::AtMost(3.0),
    );
}
