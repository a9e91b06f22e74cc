//! Runs a hunt's generator, reference and solution as real processes.

use super::finding::{Example, CLEAR_MARGIN};
use super::producer::Producer;
use super::runner::{Programs, Reply, Runner};
use crate::base::error::{Context, Result};
use crate::judging::trial::{BuiltSolution, Trial};
use crate::process::launcher::{Lifeline, Worker};
use crate::process::parallel::{lock, while_ticking};
use judge_kit::call::{read_choices, Request, Source};
use judge_kit::choice::Choice;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

/// After this long, the user is told what is being waited for.
pub const LONG_WAIT: Duration = Duration::from_secs(3);

/// A call that is taking long.
pub enum Wait<'a> {
    /// The generator has this seed, unless it is replaying choices.
    Generator(&'a Producer, Option<u64>),
    Reference(&'a Producer, &'a [u8]),
}

/// Makes a call, and reports `wait` once if that takes long.
pub fn announced<T>(wait: Wait, report: fn(Wait), call: impl FnOnce() -> T) -> T {
    let mut wait = Some(wait);
    while_ticking(LONG_WAIT, || wait.take().map_or((), report), call)
}

pub struct Processes<'a> {
    pub solution: &'a BuiltSolution,
    pub generator: &'a Producer,
    pub reference: Option<&'a Producer>,
    pub scratch: &'a Path,
    pub on_long_wait: fn(Wait),
    pub lifelines: Mutex<Vec<Lifeline>>,
}

impl Programs for Processes<'_> {
    fn runner(&self) -> Result<Box<dyn Runner + '_>> {
        let mut worker = Worker::new(self.scratch)?;
        lock(&self.lifelines).extend(worker.take_lifeline());
        Ok(Box::new(ProcessRunner {
            programs: self,
            worker,
        }))
    }

    fn abandon_runners(&self) {
        lock(&self.lifelines).clear();
    }
}

struct ProcessRunner<'a> {
    programs: &'a Processes<'a>,
    worker: Worker,
}

impl ProcessRunner<'_> {
    fn ask_generator(&mut self, source: Source, request: fn(Source) -> Request) -> Result<Vec<u8>> {
        let generator = self.programs.generator;
        let seed = match source {
            Source::Fresh { seed, .. } => Some(seed),
            Source::Replay(_) => None,
        };
        let call = || generator.produce(request(source), &mut self.worker);
        announced(
            Wait::Generator(generator, seed),
            self.programs.on_long_wait,
            call,
        )
    }
}

impl Runner for ProcessRunner<'_> {
    fn generate(&mut self, source: Source) -> Result<Vec<u8>> {
        self.ask_generator(source, Request::Generate)
    }

    fn record(&mut self, source: Source) -> Result<(Vec<u8>, Vec<Choice>)> {
        let input = self.ask_generator(source, Request::Record)?;
        let folder = &*self.worker.folder;
        Ok((input, read_choices(folder).cannot("read", folder)?))
    }

    fn answer(&mut self, input: &[u8], time: Duration) -> Result<Reply> {
        let reference = self.programs.reference.expect("the hunt has a reference");
        let call = || reference.answer(input, time, &mut self.worker);
        announced(
            Wait::Reference(reference, input),
            self.programs.on_long_wait,
            call,
        )
    }

    fn trial(&mut self, example: &Example) -> Result<Trial> {
        let case = example.write_in(&self.worker.folder)?;
        self.programs.solution.trial(&case, &mut self.worker)
    }

    fn is_far_over_limit(&mut self, example: &Example) -> Result<bool> {
        let solution = self.programs.solution;
        let case = example.write_in(&self.worker.folder)?;
        let mut limits = solution.grader.limits(&case)?;
        limits.cpu *= CLEAR_MARGIN;
        limits.memory_bytes *= u64::from(CLEAR_MARGIN);
        let outcome = solution.run_judged(&case, limits, &mut self.worker)?;
        Ok(outcome.verdict.ran_out_of_time_or_memory())
    }

    fn time_used(&self) -> Duration {
        self.worker.time_used
    }
}
