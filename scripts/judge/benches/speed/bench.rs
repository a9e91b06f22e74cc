//! What the benchmarks share. One that cannot run panics.
//!
//! Machines are noisy, so programs take turns, and a figure is the median of each round's ratio.

use judge::{say, say_coloured, Bundle, Colour, Graph, Job, Limits, Problem, Program};
use judge::{Rustc, Unused, Worker, Workspace, MB};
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

pub struct Bench {
    worker: Worker,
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

pub fn or_stop<T>(result: Result<T, impl std::fmt::Display>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

impl Bench {
    pub fn start(title: &str) -> Self {
        say(format!("\n{title}"));
        Self {
            worker: or_stop(Worker::new(&std::env::temp_dir())),
            paths_made: 0,
        }
    }

    /// A new, empty folder.
    pub fn folder(&mut self) -> PathBuf {
        self.paths_made += 1;
        let folder = self.worker.folder.join(self.paths_made.to_string());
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
        let compiled = Rustc::of(Path::new(".")).compile(source, "2021", &[], &self.folder());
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
        let mut jobs = entries.map(|(program, input)| {
            let mut job = Job::new(Program::at(program), LIMITS, &self.folder(), "program");
            job.output = sink.map_or(job.output, Path::to_owned);
            (job.reading(input), Vec::new())
        });
        for _ in 0..rounds {
            for (job, runs) in &mut jobs {
                let run = or_stop(self.worker.run(job));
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
