//! Helper programs under the tool, against the same programs joined by a shell.

use crate::bench::{bundle_of, compare, find, succeed, wall_times, Bench, Target};
use crate::workspace::{add_problem, repository, script, write, TEMPLATE};
use judge::say;
use std::path::Path;
use std::process::{Command, Stdio};

const ROUNDS: usize = 5;
const ONE_CORE_COMMIT: &str = "862ea44";
const GENERATOR: &str = r#"fn main() { println!("1 {}", std::env::args().nth(1).unwrap()); }"#;
const REFERENCE: &str = r#"fn main() {
    println!("{0} {0}", std::io::read_to_string(std::io::stdin()).unwrap()[2..].trim());
}"#;
const STRESS_TEST: &str = r#"#[test]
fn one_number() {
    judge::stress!(
        |random| format!("1 {}\n", random.int(1..=1000)),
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

/// The baseline is a release that judged the runs of a hunt with functions one after another.
pub fn hunting_against_one_core(bench: &mut Bench, root: &Path) {
    let (old, archive) = (bench.folder(), bench.folder().join("old.tar"));
    let mut git = Command::new("git");
    git.args(["archive", ONE_CORE_COMMIT, "-o"]).arg(&archive);
    let exported = git.current_dir(repository()).stderr(Stdio::null()).status();
    if !exported.is_ok_and(|status| status.success()) {
        return say(format!(
            "  SKIPPED: the hunt's baseline needs git, and the commit {ONE_CORE_COMMIT}"
        ));
    }
    succeed(
        Command::new("tar")
            .arg("-xf")
            .arg(&archive)
            .current_dir(&old),
    );
    let hunt = |root: &Path| succeed(script(root, "stress").args(["3", "--runs", "1000"]));
    for root in [root, &old] {
        add_problem(
            root,
            "boj-3",
            "[dev-dependencies]\njudge.workspace = true",
            TEMPLATE,
        );
        write(root, "boj-3/tests/stress.rs", STRESS_TEST);
        // A first hunt builds everything.
        hunt(root);
    }
    let [now, before] = wall_times(ROUNDS, [&mut || hunt(root), &mut || hunt(&old)]);
    compare(
        &format!("1,000 runs with functions / {ONE_CORE_COMMIT}"),
        &now,
        &before,
        Target::AtMost(0.65),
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
