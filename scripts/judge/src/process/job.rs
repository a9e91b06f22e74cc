//! Runs one program under limits, and measures it.

use super::interrupt;
use super::sys;
use crate::base::error::{Context, Result};
use crate::base::files::folder_of;
use std::fs::{self, File};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

pub const MB: u64 = 1 << 20;
/// No output limit is lower for stderr, or where many outputs are right.
pub const FIXED_OUTPUT_LIMIT: u64 = 64 * MB;
/// How often the watchdog looks at a running program.
pub const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

impl Limits {
    /// For a build that is slower and larger than the judge's.
    pub fn generous(self) -> Self {
        Self {
            cpu: self.cpu * 10 + Duration::from_secs(2),
            memory_bytes: self.memory_bytes * 4 + 256 * MB,
            ..self
        }
    }

    /// Stops a program that sleeps, with room for one that a busy machine holds up.
    pub fn wall(self) -> Duration {
        self.cpu * 3 + Duration::from_secs(1)
    }
}

/// The streams are files, because pipes can deadlock on large data.
#[derive(Clone)]
pub struct Job {
    pub program: PathBuf,
    pub input: PathBuf,
    pub output: PathBuf,
    pub errors: PathBuf,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Copy)]
pub struct Run {
    pub status: ExitStatus,
    pub exceeded: Option<Limit>,
    pub cpu: Duration,
    /// At least the size of the process that started it: see [`launcher`].
    pub peak_bytes: u64,
}

impl Job {
    /// Runs the program as a child of this process.
    pub fn run_directly(&self, arguments: &[PathBuf]) -> Result<Run> {
        let _deferral = interrupt::Deferral::new();
        let run = self.run(arguments, &interrupt::is_pending);
        interrupt::check().and(run)
    }

    pub fn run(&self, arguments: &[PathBuf], abandoned: &(dyn Fn() -> bool + Sync)) -> Result<Run> {
        let limits = self.limits;
        let output = File::create(&self.output).cannot("write", &self.output)?;
        let mut command = Command::new(&self.program);
        command
            .args(arguments)
            .current_dir(folder_of(&self.errors))
            .stdin(File::open(&self.input).cannot("read", &self.input)?)
            .stdout(output)
            .stderr(File::create(&self.errors).cannot("write", &self.errors)?)
            .process_group(0);
        // A backtrace would bury the panic's message, and the judge sets neither variable.
        command
            .env_remove("RUST_BACKTRACE")
            .env_remove("RUST_MIN_STACK");
        let file_bytes = limits.output_bytes.max(FIXED_OUTPUT_LIMIT) + 1;
        sys::confine(
            &mut command,
            limits.cpu + TICK,
            limits.memory_bytes,
            file_bytes,
        );
        let pid = command.spawn().cannot("run", &self.program)?.id();

        let (ended, has_ended) = mpsc::channel::<()>();
        let stopped_for = std::thread::scope(|scope| {
            let watchdog = scope.spawn(move || self.watch(pid, &has_ended, abandoned));
            let _ = sys::await_end(pid);
            drop(ended);
            watchdog.join().expect("the watchdog does not panic")
        });
        sys::kill_group(pid);
        let (status, cpu, peak_bytes) = sys::reap(pid).cannot("wait for", &self.program)?;
        let exceeded = stopped_for.or(match status.signal() {
            Some(sys::SIGXFSZ) => Some(Limit::Output),
            _ if self.wrote_too_much() => Some(Limit::Output),
            Some(sys::SIGPROF) => Some(Limit::Cpu),
            _ => (cpu > limits.cpu).then_some(Limit::Cpu),
        });
        Ok(Run {
            status,
            exceeded,
            cpu,
            peak_bytes,
        })
    }

    /// Polls memory, because `RLIMIT_AS` counts untouched pages and does nothing on macOS.
    fn watch(
        &self,
        pid: u32,
        has_ended: &mpsc::Receiver<()>,
        abandoned: &dyn Fn() -> bool,
    ) -> Option<Limit> {
        let start = Instant::now();
        while has_ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            let limit = if sys::resident_bytes(pid) > Some(self.limits.memory_bytes) {
                Limit::Memory
            } else if self.wrote_too_much() {
                Limit::Output
            } else if start.elapsed() > self.limits.wall() || abandoned() {
                Limit::Wall
            } else {
                continue;
            };
            sys::kill_group(pid);
            return Some(limit);
        }
        None
    }

    fn wrote_too_much(&self) -> bool {
        fs::metadata(&self.output).is_ok_and(|output| output.len() > self.limits.output_bytes)
    }
}
