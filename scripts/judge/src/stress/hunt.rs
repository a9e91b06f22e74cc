//! Holds the one loop of a hunt: take an input, judge it as `check` would, and stop at a failure.

use super::finding::{keep_input, Fate, Finding, Summary};
use super::plan::Hunt;
use super::producer::Drawn;
use super::reference::Reference;
use super::refine::Refiner;
use crate::base::error::{Error, Result};
use crate::base::terminal::note;
use crate::base::text::{is_blank, shown, with_commas};
use crate::process::launcher::Worker;
use crate::process::parallel::{cores, lock};
use judge_kit::wire::{decode_choices, Request};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

/// Inputs grow from tiny to the full ranges within this many runs, and then start over.
const WAVE: u64 = 40;
/// How long a hunt goes on with its runs after a failure that cannot be shrunk.
const SEARCH_FOR_SHORTER: Duration = Duration::from_secs(3);
/// How long it goes on, past its runs too, after a failure that is only just over a limit.
const SEARCH_FOR_CLEAR: Duration = Duration::from_secs(10);
/// A helper that has printed nothing, or always the same input, gets this many tries, or this long.
const TRIES: u64 = 200;
const TIME_FOR_TRIES: Duration = Duration::from_secs(2);

#[derive(Default)]
struct State {
    started: u64,
    summary: Summary,
    first_found_at: Option<Instant>,
    /// The first run in which a helper has failed, how, and on which input.
    error: Option<(u64, Error, Option<Vec<u8>>)>,
}

impl Hunt<'_> {
    pub fn run(&self) -> Result<Summary> {
        let new_worker = || Worker::new(&self.plan.cache.scratch);
        let (grader, worker) = (&self.plan.solution.grader, &mut new_worker()?);
        if self.reference.is_none() && grader.checker_needs_answer(worker) == Some(true) {
            return Err(Error::setup(
                "the checker needs an answer file, so give the hunt a reference",
            ));
        }
        let mut state = State::default();
        state.summary.runs = self.vet_generator(worker)?;
        let (state, turn) = (Mutex::new(state), Mutex::new(()));
        let mut others = (1..cores())
            .map(|_| new_worker())
            .collect::<Result<Vec<_>>>()?;
        thread::scope(|scope| {
            for other in &mut others {
                scope.spawn(|| self.search(&state, &turn, other));
            }
            self.search(&state, &turn, worker);
        });
        let state = state.into_inner().expect("no worker panics");
        let mut summary = state.summary;
        let found_in = summary.finding.as_ref().map_or(u64::MAX, |found| found.run);
        if let Some((_, mut error, input)) = state.error.filter(|(run, ..)| *run < found_in) {
            if let Some(input) = input {
                let file = shown(keep_input(self.plan.problem, &input)?);
                error
                    .notes
                    .push(format!("kept      the input is in {file}"));
            }
            return Err(error);
        }
        self.vet_reference(worker)?;
        summary.too_large = self.reference.as_ref().and_then(Reference::least_too_large);
        if let Some(finding) = &mut summary.finding {
            let refiner = Refiner {
                hunt: self,
                worker,
                finding,
            };
            refiner.finish(state.started)?;
        }
        Ok(summary)
    }

    /// Gives the number of runs that are worth making: only one, if the input is always the same.
    fn vet_generator(&self, worker: &mut Worker) -> Result<u64> {
        let (generator, runs) = (self.generator, self.plan.runs);
        let mut draw =
            |run| generator.input(self.plan.seed, run, growth(run + WAVE / 2, WAVE), worker);
        let first = draw(1)?;
        let (mut has_text, mut varies) = (!is_blank(&first.input), runs == 1);
        let mut later_runs = tries().skip(1);
        while let Some(run) = later_runs.next().filter(|_| !(has_text && varies)) {
            let input = draw(run)?.input;
            has_text |= !is_blank(&input);
            varies |= input != first.input;
        }
        if !has_text {
            return Err(generator.never_prints());
        } else if !varies && self.reference.is_some() {
            return Err(generator.misuses_seed("gives the same input for every seed"));
        } else if !varies {
            return Ok(1);
        }
        let again = match generator.has_choices() {
            true => generator.draw(&Request::Replay(decode_choices(&first.choices)))?,
            false => draw(1)?,
        };
        if again.input != first.input {
            let fault =
                generator.misuses_seed("ignores its seed, so --seed cannot repeat this hunt");
            note(format!("warning: {fault}"));
        }
        Ok(runs)
    }

    /// Fails if the reference has answered nothing. A few answers may be empty by chance.
    fn vet_reference(&self, worker: &mut Worker) -> Result<()> {
        let Some(reference) = &self.reference else {
            return Ok(());
        };
        let seed = self.plan.seed;
        for run in tries().take_while(|_| !reference.has_printed()) {
            let drawn = self.generator.input(seed, run, growth(run, WAVE), worker)?;
            reference.answer(&drawn.input, worker)?;
        }
        match (reference.has_printed(), reference.least_too_large()) {
            (true, _) => Ok(()),
            (false, None) => Err(reference.producer.never_prints()),
            (false, Some(_)) => Err(reference.producer.fault(
                "has answered no input: even the smallest takes it over a second, or too much memory, or overflows a shift",
            )),
        }
    }

    fn search(&self, state: &Mutex<State>, turn: &Mutex<()>, worker: &mut Worker) {
        loop {
            // A test's functions get the runs one at a time and in order, so that a seed repeats.
            let turn = self.generator.has_choices().then(|| lock(turn));
            let Some((run, growth)) = self.next_run(state) else {
                return;
            };
            let (error, input) = match self.generator.input(self.plan.seed, run, growth, worker) {
                Ok(drawn) => match self.judge(&drawn, run, turn, worker, state) {
                    Ok(()) => continue,
                    Err(error) => (error, Some(drawn.input)),
                },
                Err(error) => (error, None),
            };
            let first = &mut lock(state).error;
            if first.as_ref().map_or(true, |(other, ..)| run < *other) {
                *first = Some((run, error, input));
            }
        }
    }

    /// Gives the number of the next run, and how large its input is to be.
    fn next_run(&self, state: &Mutex<State>) -> Option<(u64, f64)> {
        let mut state = lock(state);
        let (run, runs) = (state.started + 1, state.summary.runs);
        let found_at = state.first_found_at;
        let is_within = |time| found_at.is_some_and(|start| start.elapsed() < time);
        let (status, growth) = match &state.summary.finding {
            _ if state.error.is_some() => return None,
            None if run <= runs => {
                let status = format!("run {} of {}", with_commas(run), with_commas(runs));
                (status, growth(run, WAVE.min(runs)))
            }
            Some(best)
                if best.is_marginal && runs == self.plan.runs && is_within(SEARCH_FOR_CLEAR) =>
            {
                ("looking for a case that fails clearly".to_owned(), 1.0)
            }
            Some(_) if self.generator.has_choices() => return None,
            Some(_) if run <= runs && is_within(SEARCH_FOR_SHORTER) => {
                ("looking for a shorter failure".to_owned(), 1.0)
            }
            _ => return None,
        };
        (self.progress)(status);
        state.started = run;
        Some((run, growth))
    }

    /// Adds a run to the summary. The turn ends once the reference has answered.
    fn judge(
        &self,
        drawn: &Drawn,
        run: u64,
        turn: Option<MutexGuard<()>>,
        worker: &mut Worker,
        state: &Mutex<State>,
    ) -> Result<()> {
        // Of two failures, the shorter is better if they cannot be shrunk, and else the earlier.
        let (bytes, plan) = (drawn.input.len(), self.plan);
        let mut rank = match self.generator.has_choices() {
            true => (0, run),
            false => (bytes, run),
        };
        let is_best = |rank, state: &State| {
            let best = state.summary.finding.as_ref();
            best.map_or(true, |best| rank < best.rank)
        };
        if !is_best(rank, &lock(state)) {
            return Ok(());
        }
        let example = self.example(&drawn.input, worker)?;
        drop(turn);
        let case = example.write_in(&worker.folder)?;
        let trial = plan.solution.trial(&case, worker)?;
        if trial.verdict().passes() {
            lock(state).summary.add(run, &example, &trial);
            return Ok(());
        }
        let is_over_limit = trial.verdict().ran_out_of_time_or_memory();
        let is_marginal = is_over_limit && !self.is_far_over_limit(&case, worker)?;
        if is_marginal {
            // Of those that are only just over a limit, the longest is likeliest to fail again.
            rank = (usize::MAX - bytes, run);
        }
        let mut state = lock(state);
        if is_best(rank, &state) {
            state.first_found_at.get_or_insert_with(Instant::now);
            state.summary.finding = Some(Finding {
                example,
                trial,
                cause: None,
                run,
                rank,
                choices: drawn.choices.clone(),
                origin: self.generator.origin(plan.seed, run),
                is_marginal,
                repeats: Vec::new(),
                fate: Fate::Unsaved,
            });
        }
        Ok(())
    }
}

/// Says how large a run's input is to be, from near 0 to 1. Each wave ends at 1.
fn growth(run: u64, wave: u64) -> f64 {
    ((run - 1) % wave + 1) as f64 / wave as f64
}

/// Gives the numbers of the runs that a doubtful helper gets to show what it can do.
fn tries() -> impl Iterator<Item = u64> {
    let start = Instant::now();
    (1..=TRIES).take_while(move |&run| run <= 3 || start.elapsed() < TIME_FOR_TRIES)
}
