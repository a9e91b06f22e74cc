//! A program that has been started under limits.

use super::limits::{Limit, Limits, Run, TICK};
use super::parallel::while_ticking;
use super::{interrupt, sys};
use crate::base::error::{Context, Error, Result, FILE_SIZE_LIMIT};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Command};

pub struct Child {
    pub process: process::Child,
    pub limits: Limits,
    stopped_for: Option<Limit>,
}

impl Child {
    pub fn start(command: &mut Command, limits: Limits) -> Result<Self> {
        // The system's CPU limit is only for a program that outlives its watcher.
        let cpu_seconds = limits.wall().as_secs() + 1;
        sys::confine(
            command,
            cpu_seconds,
            limits.stack_bytes,
            limits.file_bytes(),
        );
        // The judge does not set this variable, which would give threads a larger stack.
        command.env_remove("RUST_MIN_STACK");
        // A child's peak memory starts at its parent's size, and bundling leaves much freed heap.
        sys::release_free_memory();
        let process =
            interrupt::spawn(command, sys::SIGKILL).cannot("run", command.get_program())?;
        Ok(Self {
            process,
            limits,
            stopped_for: None,
        })
    }

    pub fn stop(&mut self, limit: Limit) {
        self.stopped_for.get_or_insert(limit);
        sys::send_to_group(self.process.id(), sys::SIGKILL);
    }

    /// Waits for the end, and stops the program at its limits or when `other_limit` gives one.
    ///
    /// Memory is polled, because `RLIMIT_AS` counts untouched pages and does nothing on macOS.
    /// Time is polled, because the system's timers run on another clock than the one reported.
    pub fn watch(mut self, mut other_limit: impl FnMut() -> Option<Limit> + Send) -> Result<Run> {
        let pid = self.process.id();
        let enforce = || {
            let exceeded = sys::sample(pid).and_then(|used| self.limits.exceeded_by(used));
            if let Some(limit) = exceeded.or_else(&mut other_limit) {
                self.stop(limit);
            }
        };
        let _ = while_ticking(TICK, enforce, || sys::await_end(pid));
        // A flood of output can be over before the first look.
        if other_limit() == Some(Limit::Output) {
            self.stopped_for = Some(Limit::Output);
        }
        self.finish()
    }

    /// Kills what is left of the program, and measures it.
    pub fn finish(self) -> Result<Run> {
        sys::send_to_group(self.process.id(), sys::SIGKILL);
        interrupt::forget(self.process.id());
        let (status, used) = sys::reap(self.process.id()).cannot("wait for", "a program")?;
        let wrote_too_much = (status.signal() == Some(sys::SIGXFSZ)).then_some(Limit::Output);
        let is_capped = || sys::max_file_bytes() < self.limits.file_bytes();
        if wrote_too_much.is_some() && self.stopped_for.is_none() && is_capped() {
            return Err(Error::setup(format!(
                "cannot run a program: {FILE_SIZE_LIMIT}"
            )));
        }
        let used_too_much = self.limits.exceeded_by(used);
        let exceeded = self.stopped_for.or(wrote_too_much).or(used_too_much);
        Ok(Run {
            status,
            exceeded,
            cpu: used.cpu,
            peak_bytes: used.resident_bytes,
        })
    }
}
