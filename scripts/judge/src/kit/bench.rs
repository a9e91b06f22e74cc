//! What the `benches/speed.rs` of this workspace share. A benchmark that cannot run panics.
//!
//! Machines are noisy, so programs take turns, and a figure is the median of each round's ratio.

use crate::base::error::Result;
use crate::base::files::Scratch;
use crate::base::terminal::{say, say_coloured, Colour};
use crate::bundle::load::graph::Graph;
use crate::bundle::steps::{Bundle, Unused};
use crate::compile::rustc::Rustc;
use crate::problem::lookup::Problem;
use crate::problem::workspace::Workspace;
use crate::process::job::{Job, Program};
use crate::process::launcher::{serve_if_asked, this_program, Launcher};
use crate::process::limits::{Limits, MB};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory_bytes: 4096 * MB,
    stack_bytes: 4096 * MB,
    output_bytes: 1024 * MB,
};
const READS_ONLY: &str =
    "fn main() { std::io::copy(&mut std::io::stdin().lock(), &mut std::io::sink()).unwrap(); }";

pub struct Bench {
    launcher: Launcher,
    scratch: Scratch,
    paths_made: usize,
}

/// Milliseconds, for each round.
pub type Times = Vec<f64>;

pub struct Measure {
    pub cpu: Times,
    pub peak_mb: f64,
    pub output: Vec<u8>,
}

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

fn or_stop<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

impl Bench {
    /// Call it first in `main`, since the benchmark is also its own launcher.
    pub fn start(title: &str) -> Self {
        serve_if_asked();
        say(format!("\n{title}"));
        Self {
            launcher: or_stop(this_program().and_then(|program| Launcher::start(&program))),
            scratch: or_stop(Scratch::new()),
            paths_made: 0,
        }
    }

    /// A new, empty folder.
    pub fn folder(&mut self) -> PathBuf {
        self.paths_made += 1;
        let folder = self.scratch.join(self.paths_made.to_string());
        fs::create_dir(&folder).expect("cannot create a folder");
        folder
    }

    pub fn file(&mut self, content: &str) -> PathBuf {
        let file = self.folder().join("file");
        fs::write(&file, content).expect("cannot write a file");
        file
    }

    /// Compiles one file as the judge does.
    pub fn compile(&mut self, source: &str) -> PathBuf {
        let compiled = Rustc::of(Path::new(".")).compile(source, "2021", &self.folder(), &|| false);
        or_stop(compiled).unwrap_or_else(|errors| panic!("{errors:#?}"))
    }

    /// Runs each program on its input, in turns.
    pub fn race<const N: usize>(
        &mut self,
        rounds: usize,
        entries: [(&Path, &Path); N],
    ) -> [Measure; N] {
        self.race_into(None, rounds, entries)
    }

    /// With `sink`, the output goes there.
    pub fn race_into<const N: usize>(
        &mut self,
        sink: Option<&Path>,
        rounds: usize,
        entries: [(&Path, &Path); N],
    ) -> [Measure; N] {
        self.race_with(rounds, entries, sink, |_| {})
    }

    /// The same, and `before_run` gets the entry's input before each run.
    pub fn race_with<const N: usize>(
        &mut self,
        rounds: usize,
        entries: [(&Path, &Path); N],
        sink: Option<&Path>,
        mut before_run: impl FnMut(&Path),
    ) -> [Measure; N] {
        let mut jobs = entries.map(|(program, input)| {
            let mut job = Job::new(Program::at(program), LIMITS, &self.folder(), "program");
            job.output = sink.map_or(job.output, Path::to_owned);
            (job.reading(input), Vec::new())
        });
        for _ in 0..rounds {
            for (job, runs) in &mut jobs {
                before_run(&job.input);
                let run = or_stop(self.launcher.run(job));
                assert!(
                    run.status.success(),
                    "{}",
                    fs::read_to_string(&job.errors).unwrap_or_default()
                );
                runs.push(run);
            }
        }
        jobs.map(|(job, runs)| Measure {
            cpu: runs.iter().map(|run| milliseconds(run.cpu)).collect(),
            peak_mb: runs.iter().map(|run| run.peak_bytes).max().unwrap_or(0) as f64 / MB as f64,
            output: fs::read(&job.output).expect("cannot read an output"),
        })
    }

    /// Measures a problem's bundle. `scaled` makes an input for a given N.
    pub fn problem(
        name: &str,
        folder: &str,
        textbook: &str,
        max_overhead: f64,
        scaled: impl Fn(usize) -> String,
    ) {
        let mut bench = Self::start(name);
        let problem = find(Path::new(folder));
        let bundle = bench.compile(&bundle_of(&problem));
        let simd = bench.compile(&simd_bundle_of(&problem));
        let reader = bench.compile(READS_ONLY);
        let main = "fn main() { print!(\"{}\", answer(&std::io::read_to_string(std::io::stdin()).unwrap())); }";
        let textbook = bench.compile(&format!("{textbook}\n{main}"));

        let largest = or_stop(problem.testdata()).join("largest.in");
        let entries = [&bundle, &simd, &reader].map(|program| (&**program, &*largest));
        let [ours, simd, reading] = bench.race(501, entries);
        let label = "largest input: CPU time / only reading it";
        compare(label, &ours.cpu, &reading.cpu, Target::AtMost(max_overhead));
        compare("the same with simd", &simd.cpu, &reading.cpu, Target::None);
        show(
            "largest input: peak memory",
            ours.peak_mb,
            "MB",
            "",
            Target::AtMost(4.0),
        );
        let [ours, slow] = bench.race(31, [(&bundle, &largest), (&textbook, &largest)]);
        assert_eq!(
            ours.output, slow.output,
            "the textbook form gives another answer"
        );
        compare(
            "largest input: speed-up over the textbook form",
            &slow.cpu,
            &ours.cpu,
            Target::None,
        );
        let (small, large) = (bench.file(&scaled(100_000)), bench.file(&scaled(1_000_000)));
        let [small, large] = bench.race(21, [(&bundle, &small), (&bundle, &large)]);
        compare(
            "time for N = 10^6 / N = 10^5",
            &large.cpu,
            &small.cpu,
            Target::AtMost(13.0),
        );
    }
}

/// Runs a command, and drops its output.
pub fn succeed(command: &mut Command) {
    assert!(
        command
            .stdout(Stdio::null())
            .status()
            .is_ok_and(|status| status.success()),
        "{command:?} failed"
    );
}

pub fn find(crate_folder: &Path) -> Problem {
    or_stop(Problem::find(
        &Workspace::around(crate_folder),
        crate_folder,
    ))
}

/// Only the bundler's own work: no cargo, and no rustc.
pub fn bundle_of(problem: &Problem) -> String {
    or_stop(Graph::of(problem).and_then(|graph| Bundle::of(&graph, Unused::Drop))).text
}

/// The same, as if the problem had asked for `shared-io`'s feature `simd`.
pub fn simd_bundle_of(problem: &Problem) -> String {
    let mut graph = or_stop(Graph::of(problem));
    for library in graph
        .crates
        .iter_mut()
        .filter(|part| part.name == "shared_io")
    {
        library.features.insert("simd".to_owned());
    }
    or_stop(Bundle::of(&graph, Unused::Drop)).text
}

/// The wall-clock times of each task. The tasks take turns.
pub fn wall_times<const N: usize>(rounds: usize, mut tasks: [&mut dyn FnMut(); N]) -> [Times; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (task, times) in tasks.iter_mut().zip(&mut times) {
            let start = Instant::now();
            task();
            times.push(milliseconds(start.elapsed()));
        }
    }
    times
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Shows how many times the baseline the first times are. A baseline with fewer rounds is repeated.
pub fn compare(label: &str, times: &[f64], baseline: &[f64], target: Target) {
    let ratios = times
        .iter()
        .zip(baseline.iter().cycle())
        .map(|(time, baseline)| time / baseline);
    let detail = format!(
        "{:.2} ms / {:.2} ms",
        median(times.to_vec()),
        median(baseline.to_vec())
    );
    show(label, median(ratios.collect()), "x", &detail, target);
}

pub fn show(label: &str, figure: f64, unit: &str, detail: &str, target: Target) {
    let places = if figure < 0.1 { 3 } else { 2 };
    let row = format!("  {label:<48}{figure:>8.places$} {unit:<4}{detail:<26}");
    let (is_met, target) = match target {
        Target::AtLeast(least) => (figure >= least, format!(" at least {least}")),
        Target::AtMost(most) => (figure <= most, format!(" at most {most}")),
        Target::None => return say(row.trim_end()),
    };
    let (colour, word) = if is_met {
        (Colour::Green, "met:")
    } else {
        (Colour::Red, "MISSED:")
    };
    say_coloured(&row, colour, word, &target);
}
