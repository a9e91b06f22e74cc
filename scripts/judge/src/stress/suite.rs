//! The tests of a problem's `tests/stress.rs`. Each runs as a program that serves its hunts.

use crate::base::error::{Context, Error, Result};
use crate::base::package::Target;
use crate::base::text::{labelled, shown};
use crate::compile::cache::BuildCache;
use crate::judging::helper::{how_it_failed, Helper};
use crate::problem::lookup::Problem;
use crate::process::job::{Job, Program};
use crate::process::limits::{Limit, Run, FOREVER};
use crate::process::parallel::lock;
use crate::process::responder::Responder;
use crate::process::tool;
use crate::submit::checked_build::Cargo;
use judge_kit::wire::{Request, SERVES};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

pub struct Suite<'a> {
    pub problem: &'a Problem,
    pub source: &'a Path,
    pub program: PathBuf,
}

impl<'a> Suite<'a> {
    pub fn build(problem: &'a Problem, cache: &BuildCache) -> Result<Self> {
        let mut tests = problem.package.targets(&["test"]);
        let Some(Target { name, source, .. }) = tests.find(|test| test.name == "stress") else {
            let file = shown(problem.package.folder().join("tests/stress.rs"));
            return Err(Error::setup(format!("there is no {file}: write a generator there, as scripts/README.md shows, or give --generator")));
        };
        Ok(Self {
            problem,
            source,
            program: Cargo::new(&problem.workspace, cache)?.test(problem, name, source)?,
        })
    }

    /// Gives the tests to run, and those to skip.
    pub fn tests(
        &self,
        wanted: Option<&str>,
        has_reference: bool,
    ) -> Result<(Vec<String>, Vec<String>)> {
        let all = self.list(&[])?;
        let ignored = self.list(&["--ignored"])?;
        match wanted {
            Some(name) if all.iter().any(|test| test == name) => {
                Ok((vec![name.to_owned()], Vec::new()))
            }
            Some(name) => Err(Error::setup(format!(
                "{} has no test \"{name}\"; its tests are {}",
                shown(self.source),
                all.join(", ")
            ))),
            // The template's test is ignored until it has a reference of its own.
            None if has_reference && all == ignored => Ok((all, Vec::new())),
            None => Ok(all.into_iter().partition(|test| !ignored.contains(test))),
        }
    }

    fn list(&self, filter: &[&str]) -> Result<Vec<String>> {
        let mut command = Command::new(&self.program);
        command.args(["--list", "--format=terse"]).args(filter);
        let listed = tool::output(command.env(SERVES, "1")).cannot("run", &self.program)?;
        let name_in = |line: &str| line.strip_suffix(": test").map(str::to_owned);
        Ok(listed.stdout.lines().filter_map(name_in).collect())
    }
}

/// One test. It may call `stress!` several times, and each call is a hunt.
pub struct Test<'a> {
    suite: &'a Suite<'a>,
    pub name: &'a str,
    folder: &'a Path,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// This is `None` before the first hunt, and after a crash.
    responder: Option<Responder>,
    hunts_begun: usize,
}

impl<'a> Test<'a> {
    pub fn new(suite: &'a Suite, name: &'a str, folder: &'a Path) -> Self {
        Self {
            suite,
            name,
            folder,
            state: Mutex::default(),
        }
    }

    pub fn helper(&self, role: &'static str) -> Helper {
        let arguments = ["--include-ignored", "--nocapture", "--exact", self.name];
        let program = Program::at(&self.suite.program).with(arguments);
        Helper::built(role, self.suite.source, program)
    }

    pub fn job(&self) -> Job {
        let mut job = self.helper("test").job(&[""; 0], FOREVER, self.folder);
        job.folder = self.suite.problem.package.folder().to_owned();
        job
    }

    /// Goes on to the next hunt, and says whether that has a reference. It gives `None` once the test
    /// has passed.
    pub fn next_hunt(&self) -> Result<Option<bool>> {
        let mut state = lock(&self.state);
        let (responder, greeting) = match state.responder.take() {
            Some(mut responder) => {
                let greeting = responder.ask(&Request::Done.encode(), FOREVER);
                (responder, greeting)
            }
            None => self.start(state.hunts_begun)?,
        };
        if let Some(greeting) = greeting {
            state.responder = Some(responder);
            state.hunts_begun += 1;
            return Ok(Some(greeting == [1]));
        }
        let run = responder.ending()?;
        if run.ended_well() {
            return Ok(None);
        }
        let said = self.helper("test").said(&self.job());
        let source = shown(self.suite.source);
        let failure = Error::setup(format!("{source} itself {}", how_it_failed(run)));
        Err(failure.with_notes(labelled("stderr", &said)))
    }

    /// Gives the reply, or else how the test ended. The next request then starts the test anew.
    pub fn ask(&self, request: &Request, time: Duration) -> Result<Result<Vec<u8>, Run>> {
        let mut state = lock(&self.state);
        loop {
            let is_fresh = state.responder.is_none();
            let mut responder = match state.responder.take() {
                Some(responder) => responder,
                None => self.start(state.hunts_begun - 1)?.0,
            };
            if let Some(reply) = responder.ask(&request.encode(), time) {
                state.responder = Some(responder);
                return Ok(Ok(reply));
            }
            // Memory and stderr add up over the requests, so only a fresh process can blame one.
            let run = responder.ending()?;
            if is_fresh || !matches!(run.exceeded, Some(Limit::Memory | Limit::Output)) {
                return Ok(Err(run));
            }
        }
    }

    /// The next request goes to a process that has seen no other.
    pub fn forget(&self) {
        lock(&self.state).responder = None;
    }

    /// Starts the test, and also gives the greeting of the first hunt after those that are skipped.
    fn start(&self, skipped: usize) -> Result<(Responder, Option<Vec<u8>>)> {
        let mut responder = Responder::start(self.job(), SERVES)?;
        let mut greeting = responder.receive();
        for _ in 0..skipped {
            greeting = responder.ask(&Request::Done.encode(), FOREVER);
        }
        Ok((responder, greeting))
    }
}
