//! Reads and writes every kind of token against std, by default and with the feature `simd`.

use crate::bench::{bundle_of, compare, find, show, simd_bundle_of, wall_times};
use crate::bench::{Bench, Target};
use judge_kit::Random;
use std::fmt::Write;
use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const BUILDS: [&str; 2] = ["default", "simd"];
const ROUNDS: usize = 15;

type Shape = fn(&mut Random) -> i64;

/// A label, what makes a number, and the targets of the default build: one by one, and as a list.
const SHAPES: [(&str, Shape, [f64; 2]); 8] = [
    ("single digits", |random| random.int(0..=9), [0.65, 1.0]),
    ("1..20", |random| random.int(1..=20), [1.4, 1.2]),
    ("1..3,000", |random| random.int(1..=3_000), [1.5, 1.3]),
    ("1..200,000", |random| random.int(1..=200_000), [1.9, 1.5]),
    (
        "1..10^9",
        |random| random.int(1..=1_000_000_000),
        [1.75, 1.5],
    ),
    (
        "signed under 10^4",
        |random| random.int(-9_999..=9_999),
        [2.0, 1.8],
    ),
    (
        "1..10^18",
        |random| random.int(1..=10i64.pow(18)),
        [2.2, 1.9],
    ),
    ("64-bit, random length", any_length, [1.4, 1.4]),
];

fn any_length(random: &mut Random) -> i64 {
    random.int(i64::MIN..=i64::MAX) >> random.int(0..64)
}

type Line = fn(&mut Random) -> String;

/// The name that the programs know, a label, what makes a line, and the target of each build.
const KINDS: [(&str, &str, Line, [f64; 2]); 5] = [
    ("words", "words of 1 to 20 letters", word, [1.0, 2.0]),
    ("reals", "reals with 2 to 6 decimals", real, [0.9, 2.0]),
    ("commands", "lines `push 123`, `pop`", command, [1.1, 1.2]),
    ("queries", "lines `Q 123 456`", query, [1.3, 1.3]),
    ("strings", "words as String", word, [1.0, 1.0]),
];

/// The name that the programs know, a label, the lines' lengths, and the target of both builds.
const TEXTS: [(&str, &str, RangeInclusive<usize>, f64); 5] = [
    ("strings", "words of 10^6 letters, as String", LONG, 1.6),
    ("bytes", "words of 10^6 letters, as Bytes", LONG, 1.3),
    ("bytes", "a grid with rows of 2,000", 2_000..=2_000, 2.5),
    ("lines", "read_line, 10^6 characters", LONG, 1.3),
    ("lines", "read_line, 1 to 20 characters", 1..=20, 1.0),
];
const LONG: RangeInclusive<usize> = 1_000_000..=1_000_000;
const TEXT_BYTES: usize = 20_000_000;

fn word(random: &mut Random) -> String {
    letters(random, 1..=20)
}

fn letters(random: &mut Random, lengths: RangeInclusive<usize>) -> String {
    (0..random.int(lengths))
        .map(|_| char::from(random.int(b'a'..=b'z')))
        .collect()
}

fn real(random: &mut Random) -> String {
    format!(
        "{:.1$}",
        random.real(-10_000.0..=10_000.0),
        random.int(2..=6)
    )
}

fn command(random: &mut Random) -> String {
    match *random.pick(&["push", "push", "pop", "size"]) {
        "push" => format!("push {}", random.int(1..=100_000)),
        other => other.to_owned(),
    }
}

fn query(random: &mut Random) -> String {
    format!(
        "{} {} {}",
        random.pick(&['Q', 'U']),
        random.int(1..=100_000),
        random.int(1..=100_000)
    )
}

/// Two values up to 10^37 in size.
fn wide_pair(random: &mut Random) -> String {
    let [a, b] = [(); 2].map(|()| {
        let high = i128::from(random.int(-(10i64.pow(18))..10i64.pow(18)));
        high * 10i128.pow(19) + i128::from(random.int(0..10u64.pow(19)))
    });
    format!("{a} {b}")
}

/// What a program's `main` is called from, so that one of the bundle's shortcuts is off.
const IN_A_THREAD: &str = "std::thread::spawn(solve).join().unwrap()";
const ON_A_LARGE_STACK: &str =
    "std::thread::Builder::new().stack_size(256 << 20).spawn(solve).unwrap().join().unwrap()";
const BESIDE_STDIN: &str = "let _ = std::io::stdin(); solve()";

pub fn all() {
    let mut bench = Bench::start("shared-io: speed-ups over std, in CPU time");
    integers(&mut bench);
    with_fewer_shortcuts(&mut bench);
    text(&mut bench);
    with_handles(&mut bench);
    against_an_unchecked_loop(&mut bench);
    pasting(&mut bench);
}

fn integers(bench: &mut Bench) {
    let [each, list] = ["read", "list"].map(|name| programs(bench, name, "plain", None));
    for (name, shape, [each_target, list_target]) in SHAPES {
        let input = numbers(10_000_000, 10, shape);
        race(
            bench,
            &format!("{name}, one by one"),
            &each,
            &input,
            [each_target, 3.0],
        );
        let input = numbers(1_000_000, 1_000_000, shape);
        race(
            bench,
            &format!("{name}, as a list"),
            &list,
            &input,
            [list_target, 1.5],
        );
    }
}

fn with_fewer_shortcuts(bench: &mut Bench) {
    let large: Shape = |random| random.int(1..=1_000_000_000);
    let input = numbers(10_000_000, 10, large);
    for (name, style, label, caller, targets) in [
        (
            "read",
            "plain",
            "one by one, large stack",
            Some(ON_A_LARGE_STACK),
            [1.75, 3.0],
        ),
        (
            "read",
            "plain",
            "one by one, thread",
            Some(IN_A_THREAD),
            [0.8; 2],
        ),
        (
            "pairs",
            "shared_io",
            "pairs with println!",
            None,
            [1.0, 1.2],
        ),
        (
            "pairs",
            "shared_io",
            "pairs, large stack",
            Some(ON_A_LARGE_STACK),
            [1.0, 1.2],
        ),
        (
            "pairs",
            "shared_io",
            "pairs, thread",
            Some(IN_A_THREAD),
            [0.8; 2],
        ),
    ] {
        let programs = programs(bench, name, style, caller);
        race(bench, label, &programs, &input, targets);
    }
    let mixed = programs(bench, "read", "plain", Some(BESIDE_STDIN));
    let input = numbers(2_000_000, 2, large);
    race(
        bench,
        "two on a line, beside stdin",
        &mixed,
        &input,
        [0.25, 0.2],
    );
}

fn text(bench: &mut Bench) {
    let programs = programs(bench, "text", "plain", None);
    for (kind, label, lengths, target) in TEXTS {
        let count = TEXT_BYTES / ((lengths.start() + lengths.end()) / 2);
        let text = lines(count, |random| letters(random, lengths.clone()));
        race(
            bench,
            label,
            &programs,
            &format!("{kind} {text}"),
            [target; 2],
        );
    }
}

/// The baseline here is the byte loop that people paste, in place of std's parsing.
fn against_an_unchecked_loop(bench: &mut Bench) {
    let [default, simd, _] = programs(bench, "read", "plain", None);
    let unchecked = bench.compile(include_str!("programs/read_unchecked.rs"));
    let programs = [default, simd, unchecked];
    for (name, shape, _) in SHAPES {
        let label = format!("{name} / unchecked loop");
        let input = numbers(10_000_000, 10, shape);
        race_for(
            bench,
            &label,
            &programs,
            &input,
            [Target::None, Target::None],
        );
    }
}

fn with_handles(bench: &mut Bench) {
    let [read, write, tokens, wide, blank] = ["read", "write", "tokens", "wide", "lines"]
        .map(|name| programs(bench, name, "shared_io", None));
    let input = format!("{}x\n", "\n".repeat(50_000)).repeat(40);
    race(
        bench,
        "long runs of blank lines",
        &blank,
        &input,
        [0.5, 0.5],
    );
    for (name, shape, [target, _]) in SHAPES {
        let input = numbers(10_000_000, 10, shape);
        race(
            bench,
            &format!("reading {name}"),
            &read,
            &input,
            [target, 3.0],
        );
    }
    for (kind, label, line, targets) in KINDS {
        let input = format!("{kind} {}", lines(2_000_000, line));
        race(bench, label, &tokens, &input, targets);
    }
    for (name, shape, _) in SHAPES {
        let input = numbers(100_000, 10, shape);
        race(
            bench,
            &format!("writing {name}"),
            &write,
            &input,
            [1.5, 4.0],
        );
    }
    let input = lines(500_000, wide_pair);
    race(
        bench,
        "128-bit sums, read and written",
        &wide,
        &input,
        [0.85, 2.0],
    );
}

fn race(bench: &mut Bench, label: &str, programs: &[PathBuf; 3], input: &str, targets: [f64; 2]) {
    race_for(bench, label, programs, input, targets.map(Target::AtLeast));
}

/// The programs have to agree. They are then timed without a file to write, which would drown them.
fn race_for(
    bench: &mut Bench,
    label: &str,
    programs: &[PathBuf; 3],
    input: &str,
    targets: [Target; 2],
) {
    let file = bench.file(input);
    let entries = [0, 1, 2].map(|index| (&*programs[index], &*file));
    let [default, simd, std] = bench.race(1, entries).map(|measure| measure.output);
    assert!(
        default == std && simd == std,
        "{label}: the programs disagree"
    );
    let measures = bench.race_into(Some(Path::new("/dev/null")), ROUNDS, entries);
    for (index, (build, target)) in BUILDS.iter().zip(targets).enumerate() {
        compare(
            &format!("{label}, {build}"),
            &measures[2].cpu,
            &measures[index].cpu,
            target,
        );
    }
    fs::remove_file(file).expect("cannot remove the input");
}

fn pasting(bench: &mut Bench) {
    let sources = sources(bench, "add", "shared_io", None);
    let bench = std::cell::RefCell::new(bench);
    let compile = |index: usize| drop(bench.borrow_mut().compile(&sources[index]));
    let times = wall_times(
        ROUNDS,
        [&mut || compile(0), &mut || compile(1), &mut || compile(2)],
    );
    for (index, (max_kb, max_ratio)) in [(7.7, 1.85), (35.0, 4.0)].into_iter().enumerate() {
        let label = |what| format!("A+B, {}: {what}", BUILDS[index]);
        let size = sources[index].len() as f64 / 1000.0;
        let lines = format!("{} lines", sources[index].lines().count());
        show(
            &label("size of the bundle"),
            size,
            "KB",
            &lines,
            Target::AtMost(max_kb),
        );
        compare(
            &label("time to compile / plain std's"),
            &times[index],
            &times[2],
            Target::AtMost(max_ratio),
        );
    }
}

/// The count, and then the numbers.
fn numbers(count: usize, to_a_line: usize, shape: impl Fn(&mut Random) -> i64) -> String {
    let mut random = Random::new(1);
    let mut text = format!("{count}\n");
    for index in 1..=count {
        let separator = if index % to_a_line == 0 { '\n' } else { ' ' };
        write!(text, "{}{separator}", shape(&mut random)).unwrap();
    }
    text
}

/// The count, and then that many lines.
fn lines(count: usize, line: impl Fn(&mut Random) -> String) -> String {
    let mut random = Random::new(1);
    (0..count).fold(format!("{count}\n"), |text, _| {
        text + &line(&mut random) + "\n"
    })
}

fn programs(bench: &mut Bench, name: &str, style: &str, caller: Option<&str>) -> [PathBuf; 3] {
    sources(bench, name, style, caller).map(|source| bench.compile(&source))
}

/// A program of `programs/` as a bundle: with each build, and in plain std.
fn sources(bench: &mut Bench, name: &str, style: &str, caller: Option<&str>) -> [String; 3] {
    let [ours, std] = [(style, caller), ("std", None)].map(|(variant, caller)| {
        let (folder, tool) = (bench.folder(), Path::new(env!("CARGO_MANIFEST_DIR")));
        let mut source = tool.join(format!("benches/speed/programs/{name}_{variant}.rs"));
        if let Some(caller) = caller {
            let text = fs::read_to_string(source).expect("cannot read a program");
            let main = format!("fn main() {{ {caller} }}\nfn solve()");
            source = bench.file(&text.replace("fn main()", &main));
        }
        let manifest = format!(
            "package = {{ name = 'program', version = '0.0.0', edition = '2021' }}\nworkspace = {{}}\n\
             bin = [{{ name = 'program', path = {source:?} }}]\n\
             dependencies.shared-io.path = {:?}\n",
            tool.join("../../shared-io")
        );
        fs::write(folder.join("Cargo.toml"), manifest).expect("cannot write a manifest");
        find(&folder)
    });
    [bundle_of(&ours), simd_bundle_of(&ours), bundle_of(&std)]
}
