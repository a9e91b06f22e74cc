//! A program that keeps running under limits, and answers requests over two pipes.

use super::child::Child;
use super::job::{Job, Program};
use super::limits::{Limit, Run};
use super::parallel::lock;
use crate::base::error::Result;
use judge_kit::wire;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The pipes become descriptors 3 and 4, so that nothing the program prints is taken for a reply.
const MOVE_PIPES: &str = r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

pub struct Responder {
    requests: ChildStdin,
    replies: ChildStdout,
    /// While the program is at work on a request, it is stopped at this time.
    deadline: Arc<Mutex<Option<Instant>>>,
    watcher: Option<JoinHandle<Result<Run>>>,
}

impl Responder {
    /// Of the job's files, only the one for errors is used. `variable` is set for the program.
    pub fn start(mut job: Job, variable: &str) -> Result<Self> {
        let shell = Program::at("/bin/sh").with(["-c", MOVE_PIPES]);
        job.program = shell.with([job.program.path]).with(job.program.arguments);
        let mut command = job.command()?;
        command
            .env(variable, "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut child = Child::start(&mut command, job.limits)?;
        let deadline = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&deadline);
        let other_limit = move || {
            let deadline = (*lock(&shared))?;
            (Instant::now() > deadline).then_some(Limit::Wall)
        };
        Ok(Self {
            requests: child.process.stdin.take().expect("it is piped"),
            replies: child.process.stdout.take().expect("it is piped"),
            deadline,
            watcher: Some(thread::spawn(move || child.watch(other_limit))),
        })
    }

    /// Gives `None` if the program has ended.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        wire::receive(&mut self.replies).ok()
    }

    /// Gives `None` if the program has ended, or was stopped for taking longer than `time`.
    pub fn ask(&mut self, request: &[u8], time: Duration) -> Option<Vec<u8>> {
        self.stop_at(Some(Instant::now() + time));
        wire::send(&mut self.requests, request).ok()?;
        let reply = self.receive();
        self.stop_at(None);
        reply
    }

    /// Waits for its end.
    pub fn ending(mut self) -> Result<Run> {
        let watcher = self.watcher.take().expect("only the end takes it");
        watcher.join().expect("watching does not panic")
    }

    fn stop_at(&self, deadline: Option<Instant>) {
        *lock(&self.deadline) = deadline;
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        self.stop_at(Some(Instant::now()));
        self.watcher.take().map(JoinHandle::join);
    }
}
