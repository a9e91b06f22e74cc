//! Reads and writes every kind of token against std, by default and with the feature `simd`.

use crate::bench::{bundle_of, compare, find, show, simd_bundle_of, wall_times};
use crate::bench::{Bench, Target};
use judge_kit::Random;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

const BUILDS: [&str; 2] = ["default", "simd"];
const ROUNDS: usize = 15;

type Shape = fn(&mut Random) -> i64;

/// A label, what makes a number, and the target for reading them by default.
const SHAPES: [(&str, Shape, f64); 5] = [
    ("single digits", |random| random.int(0..=9), 1.1),
    ("1..10^4", |random| random.int(1..=10_000), 1.3),
    (
        "signed under 10^4",
        |random| random.int(-9_999..=9_999),
        1.4,
    ),
    ("1..10^9", |random| random.int(1..=1_000_000_000), 1.4),
    ("64-bit, random length", any_length, 1.4),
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

fn word(random: &mut Random) -> String {
    (0..random.int(1..=20))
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

pub fn all() {
    let mut bench = Bench::start("shared-io: speed-ups over std, in CPU time");
    let [read, write, tokens, wide] = ["read", "write", "tokens", "wide"]
        .map(|name| sources(&mut bench, name, "shared_io").map(|source| bench.compile(&source)));
    let [plain, pairs, blank] = [
        ("read", "plain"),
        ("pairs", "shared_io"),
        ("lines", "shared_io"),
    ]
    .map(|(name, style)| sources(&mut bench, name, style).map(|source| bench.compile(&source)));
    let input = numbers(10_000_000, |random| random.int(1..=1_000_000_000));
    race(
        &mut bench,
        "input! for each of 1..10^9",
        &plain,
        &input,
        [1.4, 3.0],
    );
    race(
        &mut bench,
        "input! and println! for each pair",
        &pairs,
        &input,
        [1.0, 1.2],
    );
    let input = format!("{}x\n", "\n".repeat(50_000)).repeat(40);
    race(
        &mut bench,
        "long runs of blank lines",
        &blank,
        &input,
        [0.5, 0.5],
    );
    for (name, shape, target) in SHAPES {
        let input = numbers(10_000_000, shape);
        race(
            &mut bench,
            &format!("reading {name}"),
            &read,
            &input,
            [target, 3.0],
        );
    }
    for (kind, label, line, targets) in KINDS {
        let input = format!("{kind} {}", lines(2_000_000, line));
        race(&mut bench, label, &tokens, &input, targets);
    }
    for (name, shape, _) in SHAPES {
        let input = numbers(100_000, shape);
        race(
            &mut bench,
            &format!("writing {name}"),
            &write,
            &input,
            [1.5, 4.0],
        );
    }
    let input = lines(500_000, wide_pair);
    race(
        &mut bench,
        "128-bit sums, read and written",
        &wide,
        &input,
        [0.85, 2.0],
    );
    pasting(&mut bench);
}

/// The programs have to agree. They are then timed without a file to write, which would drown them.
fn race(bench: &mut Bench, label: &str, programs: &[PathBuf; 3], input: &str, targets: [f64; 2]) {
    let file = bench.file(input);
    let entries = [0, 1, 2].map(|index| (&*programs[index], &*file));
    let [default, simd, std] = bench.race(1, entries).map(|measure| measure.output);
    assert!(
        default == std && simd == std,
        "{label}: the programs disagree"
    );
    let measures = bench.race_into(Some(Path::new("/dev/null")), ROUNDS, entries);
    for (index, build) in BUILDS.iter().enumerate() {
        let target = Target::AtLeast(targets[index]);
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
    let sources = sources(bench, "add", "shared_io");
    let bench = std::cell::RefCell::new(bench);
    let compile = |index: usize| drop(bench.borrow_mut().compile(&sources[index]));
    let times = wall_times(
        ROUNDS,
        [&mut || compile(0), &mut || compile(1), &mut || compile(2)],
    );
    for (index, (max_kb, max_ratio)) in [(10.5, 2.0), (35.0, 4.0)].into_iter().enumerate() {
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

/// The count, and then ten numbers to a line.
fn numbers(count: usize, shape: Shape) -> String {
    let mut random = Random::new(1);
    let mut text = format!("{count}\n");
    for index in 1..=count {
        let separator = if index % 10 == 0 { '\n' } else { ' ' };
        write!(text, "{}{separator}", shape(&mut random)).unwrap();
    }
    text
}

/// The count, and then that many lines.
fn lines(count: usize, line: Line) -> String {
    let mut random = Random::new(1);
    (0..count).fold(format!("{count}\n"), |text, _| {
        text + &line(&mut random) + "\n"
    })
}

/// A program of `programs/` as a bundle: with each build, and in plain std.
fn sources(bench: &mut Bench, name: &str, style: &str) -> [String; 3] {
    let [ours, std] = [style, "std"].map(|variant| {
        let folder = bench.folder();
        let tool = env!("CARGO_MANIFEST_DIR");
        let manifest = format!(
            "package = {{ name = 'program', version = '0.0.0', edition = '2021' }}\nworkspace = {{}}\n\
             bin = [{{ name = 'program', path = '{tool}/benches/speed/programs/{name}_{variant}.rs' }}]\n\
             dependencies.shared-io.path = '{tool}/../../shared-io'\n"
        );
        fs::write(folder.join("Cargo.toml"), manifest).expect("cannot write a manifest");
        find(&folder)
    });
    [bundle_of(&ours), simd_bundle_of(&ours), bundle_of(&std)]
}
