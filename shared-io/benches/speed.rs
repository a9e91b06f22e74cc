//! Reads and writes every kind of token, against std and against unchecked C.

use judge::kit::bench::{bundle_of, compare, find, show, succeed, wall_times, Bench, Target};
use judge::Random;
use std::fmt::{Display, Write};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

const ROUNDS: usize = 15;

type Shape = fn(&mut Random) -> i64;

const SHAPES: [(&str, Shape); 4] = [
    ("1..10^4", |random| random.int(1..=10_000)),
    ("signed under 10^4", |random| random.int(-9_999..=9_999)),
    ("1..10^9", |random| random.int(1..=1_000_000_000)),
    ("64-bit, random length", |random| {
        random.int(i64::MIN..=i64::MAX) >> random.int(0..64)
    }),
];

type Line = fn(&mut Random) -> String;

/// The name that the programs know, a label, what makes a line, and the target.
const KINDS: [(&str, &str, Line, f64); 5] = [
    ("words", "words of 1 to 20 letters", word, 2.0),
    ("reals", "reals with 2 to 6 decimals", real, 2.0),
    ("commands", "lines `push 123`, `pop`, `size`", command, 1.2),
    ("queries", "lines `Q 123 456`", query, 1.3),
    ("strings", "words as String", word, 1.0),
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

fn main() {
    let mut bench = Bench::start("shared-io: speed-ups in CPU time");
    integers(&mut bench);
    other_tokens(&mut bench);
    pasting(&mut bench);
}

fn integers(bench: &mut Bench) {
    let readers = [
        bundled(bench, "read_shared_io.rs"),
        bundled(bench, "read_std.rs"),
        compiled_c(bench),
    ];
    let writers = ["write_shared_io.rs", "write_std.rs"].map(|program| bundled(bench, program));
    let pipe = bench.folder().join("pipe");
    succeed(Command::new("mkfifo").arg(&pipe));

    for (name, shape) in SHAPES {
        let file = bench.file(&numbers(10_000_000, shape));
        let [ours, std, c] = bench.race(ROUNDS, [0, 1, 2].map(|index| (&*readers[index], &*file)));
        assert!(
            ours.output == std.output && ours.output == c.output,
            "the readers disagree"
        );
        compare(
            &format!("{name}: file, over std"),
            &std.cpu,
            &ours.cpu,
            Target::AtLeast(3.5),
        );
        compare(
            &format!("{name}: file, over C"),
            &c.cpu,
            &ours.cpu,
            Target::AtLeast(1.4),
        );
        show(
            &format!("{name}: peak memory"),
            ours.peak_mb,
            "MB",
            "",
            Target::AtMost(4.0),
        );

        let entries = [0, 1, 2].map(|index| (&*readers[index], &*pipe));
        let [piped, std, c] = bench.race_with(ROUNDS, entries, None, |pipe| feed(&file, pipe));
        assert_eq!(piped.output, ours.output, "a pipe gives another sum");
        compare(
            &format!("{name}: pipe, over std"),
            &std.cpu,
            &piped.cpu,
            Target::None,
        );
        compare(
            &format!("{name}: pipe, over C"),
            &c.cpu,
            &piped.cpu,
            Target::None,
        );
        fs::remove_file(file).expect("cannot remove the input");

        let file = bench.file(&numbers(100_000, shape));
        let entries = [0, 1].map(|index| (&*writers[index], &*file));
        let [ours, std] = bench.race_with(ROUNDS, entries, Some(Path::new("/dev/null")), |_| {});
        compare(
            &format!("{name}: writing, over writeln!"),
            &std.cpu,
            &ours.cpu,
            Target::AtLeast(4.0),
        );
    }
}

fn other_tokens(bench: &mut Bench) {
    const COUNT: usize = 2_000_000;
    let programs = ["tokens_shared_io.rs", "tokens_std.rs"].map(|program| bundled(bench, program));
    for (kind, label, line, target) in KINDS {
        let (mut random, mut text) = (Random::new(1), format!("{kind} {COUNT}\n"));
        (0..COUNT).for_each(|_| writeln!(text, "{}", line(&mut random)).unwrap());
        let file = bench.file(&text);
        let [ours, std] = bench.race(ROUNDS, [0, 1].map(|index| (&*programs[index], &*file)));
        assert_eq!(ours.output, std.output, "the readers disagree");
        compare(
            &format!("{label}, over std"),
            &std.cpu,
            &ours.cpu,
            Target::AtLeast(target),
        );
    }
}

fn pasting(bench: &mut Bench) {
    let [ours, std] = ["add_shared_io.rs", "add_std.rs"].map(|program| bundle(bench, program));
    show(
        "A+B: size of the bundle",
        ours.len() as f64 / 1000.0,
        "KB",
        "",
        Target::AtMost(32.0),
    );
    let bench = std::cell::RefCell::new(bench);
    let compile = |source: &str| drop(bench.borrow_mut().compile(source));
    let [ours, std] = wall_times(ROUNDS, [&mut || compile(&ours), &mut || compile(&std)]);
    compare(
        "A+B: time to compile / plain std's",
        &ours,
        &std,
        Target::AtMost(3.0),
    );
}

/// The count, and then ten numbers to a line.
fn numbers<T: Display>(count: usize, shape: fn(&mut Random) -> T) -> String {
    let (mut random, mut text) = (Random::new(1), format!("{count}\n"));
    for index in 1..=count {
        write!(
            text,
            "{}{}",
            shape(&mut random),
            if index % 10 == 0 { '\n' } else { ' ' }
        )
        .unwrap();
    }
    text
}

fn program_source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("benches/programs")
        .join(name)
}

/// Bundles and compiles a program as a solution is.
fn bundled(bench: &mut Bench, program: &str) -> PathBuf {
    let source = bundle(bench, program);
    bench.compile(&source)
}

fn bundle(bench: &mut Bench, program: &str) -> String {
    let (folder, source, library) = (
        bench.folder(),
        program_source(program),
        env!("CARGO_MANIFEST_DIR"),
    );
    let manifest = format!(
        "package = {{ name = 'program', version = '0.0.0', edition = '2021' }}\nworkspace = {{}}\n\
         bin = [{{ name = 'program', path = '{}' }}]\ndependencies.shared-io.path = '{library}'\n",
        source.display()
    );
    fs::write(folder.join("Cargo.toml"), manifest).expect("cannot write a manifest");
    bundle_of(&find(&folder))
}

fn compiled_c(bench: &mut Bench) -> PathBuf {
    let program = bench.folder().join("program");
    succeed(
        Command::new("cc")
            .args(["-O2", "-o"])
            .arg(&program)
            .arg(program_source("read_unchecked.c")),
    );
    program
}

/// Sends the file through a named pipe in the background, as `cat` would.
fn feed(file: &Path, pipe: &Path) {
    let (file, pipe) = (file.to_owned(), pipe.to_owned());
    std::thread::spawn(move || {
        let mut source = std::io::BufReader::with_capacity(1 << 16, File::open(file)?);
        std::io::copy(&mut source, &mut File::options().write(true).open(pipe)?)
    });
}
