//! The one loop: take an input, judge it as `check` would, and stop at a failure.

use super::choices::{Choice, Draw};
use super::finding::{keep_input, Example, Fate, Finding, Summary, CLEAR_MARGIN};
use super::producer::Producer;
use super::reference::{self, ensure_checker_needs_no_answer};
use super::shrink::{shrink, Subject};
use super::source::Source;
use super::suite::Test;
use crate::base::error::{Error, Result};
use crate::base::stamps::digest;
use crate::base::text::{shown, with_commas};
use crate::compile::cache::BuildCache;
use crate::judging::cause::find_cause;
use crate::judging::trial::{BuiltSolution, Worker};
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

/// How long a hunt goes on with its runs after a failure that cannot be shrunk.
const SEARCH_FOR_SHORTER: Duration = Duration::from_secs(3);
/// How long it goes on, past its runs too, after one that is only just over a limit.
const SEARCH_FOR_CLEAR: Duration = Duration::from_secs(10);
/// Up to this size an input that is over a limit is taken to hang, and is shrunk.
const TINY_INPUT: usize = 1024;
/// A finding is repeated this often, or for this long.
const REPEATS: usize = 12;
const REPEAT_TIME: Duration = Duration::from_secs(2);
/// A helper that has printed nothing, or always the same input, gets this many more tries, or this long.
const MORE_TRIES: u64 = 200;
const TIME_FOR_TRIES: Duration = Duration::from_secs(2);

pub struct Hunt<'a> {
    pub problem: &'a Problem,
    pub solution: &'a BuiltSolution,
    pub source: Source<'a>,
    pub reference: Option<&'a Producer<'a>>,
    pub runs: u64,
    pub saves: bool,
    pub cache: &'a BuildCache,
    /// Gets what the hunt is doing.
    pub progress: &'a (dyn Fn(String) + Sync),
}

/// What the workers share.
#[derive(Default)]
struct State {
    started: u64,
    summary: Summary,
    first_input: Option<u64>,
    inputs_vary: bool,
    /// When the first failure came, and the choices behind the best one.
    found_at: Option<Instant>,
    choices: Vec<Choice>,
    error: Option<Error>,
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<Summary> {
        let worker = &mut self.worker()?;
        if self.reference.is_none() {
            ensure_checker_needs_no_answer(self.problem, &self.solution.grader, worker)?;
        }
        let state = Mutex::new(State::default());
        let work = || {
            if let Err(error) = self.search(&state) {
                lock(&state).error.get_or_insert(error);
            }
        };
        // A test answers one request at a time, and its runs grow, so they have to come in order.
        let workers = match self.source.has_choices() {
            true => 1,
            false => thread::available_parallelism().map_or(1, usize::from),
        };
        thread::scope(|scope| {
            (1..workers).for_each(|_| drop(scope.spawn(work)));
            work();
        });
        let mut state = state.into_inner().expect("no worker panics");
        self.blame_helpers(&mut state, worker)?;
        if let Some(finding) = &mut state.summary.finding {
            let effort = match self.source.generator.test {
                Some(test) => self
                    .shrink(test, finding, state.choices, worker)?
                    .to_owned(),
                None => format!(
                    "the shortest failing input of {} runs",
                    with_commas(state.started)
                ),
            };
            finding.origin += &format!(", {effort}");
            self.confirm(finding, worker)?;
            if self.saves {
                self.save(finding, worker)?;
            }
        }
        Ok(state.summary)
    }

    /// Unless the reference is in doubt.
    fn save(&self, finding: &mut Finding, worker: &mut Worker) -> Result<()> {
        let grader = &self.solution.grader;
        if let Some(reference) = self.reference {
            if let Some((case, verdict)) = reference::vet(reference, self.problem, grader, worker)?
            {
                finding.fate = Fate::Disputed(case, verdict);
            }
        }
        finding.save(self.problem, grader)
    }

    /// Fails if a helper has failed, or has left the hunt with nothing to find.
    fn blame_helpers(&self, state: &mut State, worker: &mut Worker) -> Result<()> {
        let generator = &self.source.generator;
        if !generator.has_printed()
            && !self.some_input(worker, |_, _| Ok(generator.has_printed()))?
        {
            return Err(generator.never_prints());
        }
        state.error.take().map_or(Ok(()), Err)?;
        if let Some(silent) = self.reference.filter(|reference| !reference.has_printed()) {
            let is_answered = |input: &[u8], worker: &mut Worker| {
                reference::answer(silent, input, worker).map(|_| silent.has_printed())
            };
            if !self.some_input(worker, is_answered)? {
                return Err(silent.never_prints());
            }
        }
        let is_in_doubt = self.runs > 1 && !state.inputs_vary && state.summary.finding.is_none();
        let is_new = |input: &[u8], _: &mut Worker| Ok(Some(digest(input)) != state.first_input);
        if is_in_doubt && !self.some_input(worker, is_new)? {
            let remedy = match self.source.has_choices() {
                true => "take its choices from `random`",
                false => "the seed is its last argument",
            };
            let fault = format!("gives the same input for every seed; {remedy}");
            return Err(generator.helper.failure(&fault, &[]));
        }
        Ok(())
    }

    /// Whether one of some more inputs passes the test. A few runs may be empty or alike by chance.
    fn some_input(
        &self,
        worker: &mut Worker,
        test: impl Fn(&[u8], &mut Worker) -> Result<bool>,
    ) -> Result<bool> {
        let start = Instant::now();
        for run in (1..=MORE_TRIES).take_while(|&run| run <= 2 || start.elapsed() < TIME_FOR_TRIES)
        {
            if test(&self.source.input(run, 1.0, worker)?, worker)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn worker(&self) -> Result<Worker> {
        Worker::new(&self.cache.scratch)
    }

    fn search(&self, state: &Mutex<State>) -> Result<()> {
        let worker = &mut self.worker()?;
        while let Some((run, growth)) = self.next_run(state) {
            let input = self.source.input(run, growth, worker)?;
            if !lock(state).could_improve_on(&input) {
                continue;
            }
            let judged = self.judge(&input, run, worker, state);
            let mut state = lock(state);
            match judged {
                Ok(Some(finding)) => state.add(finding, self.source.choices()?),
                Err(error) if state.error.is_none() => {
                    let file = shown(keep_input(self.problem, &input)?);
                    let kept = format!("kept      the input is in {file}");
                    state.error = Some(error.with_notes([kept]));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The number of the next run, and how large its input is to be.
    fn next_run(&self, state: &Mutex<State>) -> Option<(u64, f64)> {
        let mut state = lock(state);
        let run = state.started + 1;
        let is_within = |time| {
            state
                .found_at
                .is_some_and(|found_at| found_at.elapsed() < time)
        };
        let (status, growth) = match &state.summary.finding {
            _ if state.error.is_some() => return None,
            None if run <= self.runs => {
                let status = format!("run {} of {}", with_commas(run), with_commas(self.runs));
                (status, run as f64 / self.runs as f64)
            }
            Some(best) if best.is_marginal && is_within(SEARCH_FOR_CLEAR) => {
                ("looking for a case that fails clearly".to_owned(), 1.0)
            }
            Some(best) if self.source.has_choices() || best.rank() == 0 => return None,
            Some(_) if run <= self.runs && is_within(SEARCH_FOR_SHORTER) => {
                ("looking for a shorter failure".to_owned(), 1.0)
            }
            _ => return None,
        };
        (self.progress)(status);
        state.started = run;
        Some((run, growth))
    }

    /// A run that passes only adds to the summary.
    fn judge(
        &self,
        input: &[u8],
        run: u64,
        worker: &mut Worker,
        state: &Mutex<State>,
    ) -> Result<Option<Finding>> {
        let (example, case) = self.example(input, worker)?;
        let trial = worker.trial(self.solution, &case)?;
        if trial.verdict().passes() {
            let summary = &mut lock(state).summary;
            summary.largest_input = summary.largest_input.max(input.len());
            summary.slowest = summary.slowest.max((trial.judged.run.cpu, run));
            summary.peak_bytes = summary.peak_bytes.max(trial.judged.run.peak_bytes);
            return Ok(None);
        }
        let is_over_limit = trial.verdict().ran_out_of_time_or_memory();
        Ok(Some(Finding {
            example,
            trial,
            cause: None,
            origin: self.source.origin(run),
            is_marginal: is_over_limit && !self.is_far_over_limit(&case, worker)?,
            repeats: Vec::new(),
            fate: Fate::Unsaved,
        }))
    }

    fn example(&self, input: &[u8], worker: &mut Worker) -> Result<(Example, Case)> {
        let answer = |reference| reference::answer(reference, input, worker);
        let example = Example {
            answer: self.reference.map(answer).transpose()?,
            input: input.to_owned(),
        };
        let case = example.write_in(&worker.folder)?;
        Ok((example, case))
    }

    fn is_far_over_limit(&self, case: &Case, worker: &mut Worker) -> Result<bool> {
        let mut limits = self.solution.grader.limits(case)?;
        limits.cpu *= CLEAR_MARGIN;
        limits.memory_bytes *= u64::from(CLEAR_MARGIN);
        let outcome = worker.run(&self.solution.judged, &self.solution.grader, case, limits)?;
        Ok(outcome.verdict.ran_out_of_time_or_memory())
    }

    /// Says how far it got.
    fn shrink(
        &self,
        test: &Test,
        finding: &mut Finding,
        choices: Vec<Choice>,
        worker: &mut Worker,
    ) -> Result<&str> {
        if finding.is_marginal
            || finding.is_over_limit() && finding.example.input.len() > TINY_INPUT
        {
            return Ok("not shrunk, since a smaller case would be near the limit");
        }
        let mut subject = Shrinking {
            hunt: self,
            test,
            worker,
            smallest: finding,
        };
        let is_finished = shrink(&mut subject, choices);
        if finding.is_over_limit() {
            // Its tries had higher limits, and gave no evidence.
            finding.trial =
                worker.trial(self.solution, &finding.example.write_in(&worker.folder)?)?;
        }
        Ok(if is_finished {
            "shrunk"
        } else {
            "shrunk as far as the budget allowed"
        })
    }

    fn confirm(&self, finding: &mut Finding, worker: &mut Worker) -> Result<()> {
        let case = finding.example.write_in(&worker.folder)?;
        if let Some(reference) = self.reference {
            reference::ensure_same_afresh(
                reference,
                &finding.example,
                &case,
                &self.solution.grader,
                worker,
            )?;
        }
        finding.cause = find_cause(&finding.trial, self.solution, &case, worker)?;
        // A run over a limit has been repeated already, with a higher limit.
        let count = if finding.is_over_limit() { 0 } else { REPEATS };
        let start = Instant::now();
        for _ in (0..count).take_while(|&done| done < 2 || start.elapsed() < REPEAT_TIME) {
            finding
                .repeats
                .push(!worker.trial(self.solution, &case)?.verdict().passes());
        }
        Ok(())
    }
}

impl State {
    /// Notes a new input, and says whether it is worth a run.
    fn could_improve_on(&mut self, input: &[u8]) -> bool {
        if !self.inputs_vary {
            let this_input = digest(input);
            self.inputs_vary = *self.first_input.get_or_insert(this_input) != this_input;
        }
        self.is_beaten_by(input.len())
    }

    fn is_beaten_by(&self, rank: usize) -> bool {
        let best = self.summary.finding.as_ref();
        best.map_or(true, |best| rank < best.rank())
    }

    fn add(&mut self, finding: Finding, choices: Vec<Choice>) {
        if self.is_beaten_by(finding.rank()) {
            self.summary.finding = Some(finding);
            self.choices = choices;
            self.found_at.get_or_insert_with(Instant::now);
        }
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("no worker panics")
}

struct Shrinking<'a> {
    hunt: &'a Hunt<'a>,
    test: &'a Test<'a>,
    worker: &'a mut Worker,
    smallest: &'a mut Finding,
}

impl Shrinking<'_> {
    /// Takes the input if it fails in the same way: far over a limit, or within them.
    fn take(&mut self, input: &[u8]) -> Result<bool> {
        let (example, case) = self.hunt.example(input, self.worker)?;
        if !self.smallest.is_over_limit() {
            let trial = self.worker.trial(self.hunt.solution, &case)?;
            if trial.verdict().passes() || trial.verdict().ran_out_of_time_or_memory() {
                return Ok(false);
            }
            self.smallest.trial = trial;
        } else if !self.hunt.is_far_over_limit(&case, self.worker)? {
            return Ok(false);
        }
        self.smallest.example = example;
        Ok(true)
    }
}

impl Subject for Shrinking<'_> {
    fn generate(&mut self, draw: Draw) -> Option<(Vec<u8>, Vec<Choice>)> {
        let (source, when) = (
            &self.hunt.source,
            "on smaller choices, while a failure is shrunk",
        );
        let input = source
            .generator
            .announced(when, || source.draw(self.test, &draw));
        Some((input.ok()?, source.choices().ok()?))
    }

    fn still_fails(&mut self, input: &[u8]) -> bool {
        let size = with_commas(self.smallest.example.input.len() as u64);
        (self.hunt.progress)(format!("shrinking, now {size} bytes"));
        self.take(input).unwrap_or(false)
    }
}
