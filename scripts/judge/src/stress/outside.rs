//! Tries the inputs of a generator program on all processors. Its choices cannot be replayed, so
//! a failure is made small by looking for a shorter one.

use super::examiner::{Examined, Examiner, Rigour};
use super::finding::{Ending, Example, Failure, Records};
use super::guard::announced;
use super::reference::Reference;
use crate::base::error::{Context, Error, Result};
use crate::base::stamp::digest;
use crate::base::text::with_commas;
use crate::judging::helper::Helper;
use crate::judging::trial::{BuiltSolution, Worker};
use crate::problem::cases::read_text;
use crate::problem::lookup::Problem;
use crate::process::interrupt;
use crate::process::launcher::{this_program, Launcher};
use crate::report::terminal::{note, Progress};
use std::path::Path;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// How long the hunt goes on after the first failure.
const SEARCH_FOR_SHORTER: Duration = Duration::from_secs(3);

pub struct OutsideHunt<'a> {
    pub solution: &'a BuiltSolution,
    pub generator: &'a Helper,
    pub reference: Option<&'a Helper>,
    pub first_seed: u64,
    pub runs: u64,
    pub folder: &'a Path,
}

/// What the workers share.
struct State {
    started: u64,
    records: Records,
    slowest_seed: u64,
    /// The best failure so far, with its seed.
    failure: Option<(Failure, u64)>,
    deadline: Option<Instant>,
    error: Option<Error>,
    first_digest: Option<String>,
    inputs_vary: bool,
    progress: Progress,
}

impl OutsideHunt<'_> {
    /// Also gives the seed of the slowest input that passed.
    pub fn run(&self, problem: &Problem) -> Result<(Ending, u64)> {
        let mut examiner = self.examiner()?;
        let doubt = self
            .reference()
            .check(problem, &self.solution.grader, &mut examiner.worker)?;
        let state = Mutex::new(State {
            started: 0,
            records: Records::default(),
            slowest_seed: self.first_seed,
            failure: None,
            deadline: None,
            error: None,
            first_digest: None,
            inputs_vary: false,
            progress: Progress::new(),
        });
        std::thread::scope(|scope| {
            for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
                scope.spawn(|| {
                    if let Err(error) = self.work(&state) {
                        lock(&state).error.get_or_insert(error);
                    }
                });
            }
        });
        interrupt::check()?;
        let state = state.into_inner().expect("no worker panics");
        state.error.map_or(Ok(()), Err)?;
        if state.started > 1 && !state.inputs_vary {
            let generator = self.generator.name();
            note(format!("warning: {generator} prints the same input for every seed; the seed is its first argument"));
        }
        let Some((failure, seed)) = state.failure else {
            return Ok((Ending::Clean(state.records), state.slowest_seed));
        };
        doubt.rule_out(&failure.example.input)?;
        let origin = format!(
            "with seed {seed}, the shortest failing input of {} runs",
            with_commas(state.started)
        );
        Ok((
            Ending::Found(examiner.confirm(failure, &origin)?),
            state.slowest_seed,
        ))
    }

    fn work(&self, state: &Mutex<State>) -> Result<()> {
        let mut examiner = self.examiner()?;
        while let Some(seed) = self.next_seed(state) {
            let input = self.generate(seed, &mut examiner.worker)?;
            if !lock(state).could_improve_on(&input) {
                continue;
            }
            let example = Example {
                answer: self.reference().answer(&input, &mut examiner.worker)?,
                input,
            };
            let examined = examiner.examine(&example)?;
            lock(state).add(&example, examined, seed);
        }
        Ok(())
    }

    fn next_seed(&self, state: &Mutex<State>) -> Option<u64> {
        let mut state = lock(state);
        let goes_on = state
            .deadline
            .map_or(state.started < self.runs, |deadline| {
                Instant::now() < deadline
            });
        if !goes_on || state.error.is_some() || interrupt::is_pending() {
            return None;
        }
        state.started += 1;
        let status = match state.deadline {
            Some(_) => "looking for a shorter failure".to_owned(),
            None => format!(
                "run {} of {}",
                with_commas(state.started),
                with_commas(self.runs)
            ),
        };
        state.progress.show(status);
        Some(self.first_seed.wrapping_add(state.started - 1))
    }

    fn generate(&self, seed: u64, worker: &mut Worker) -> Result<Vec<u8>> {
        let job = self
            .generator
            .producing_job(&[seed.to_string()], &worker.folder);
        let produce = || self.generator.produce(&job, &mut worker.launcher);
        let printed = announced(
            &self.generator.name(),
            &format!("with seed {seed}"),
            produce,
        )
        .map_err(|error| Error::setup(format!("with seed {seed}, {error}")))?;
        read_text(&printed[..]).cannot("read", "the generator's output")
    }

    fn reference(&self) -> Reference<'_> {
        self.reference.map_or(Reference::None, Reference::Helper)
    }

    fn examiner(&self) -> Result<Examiner<'_>> {
        let worker = Worker::new(Launcher::start(&this_program()?)?, self.folder)?;
        let rigour = if self.reference.is_some() {
            Rigour::Usual
        } else {
            Rigour::Timed
        };
        Ok(Examiner {
            solution: self.solution,
            worker,
            rigour,
        })
    }
}

impl State {
    /// Notes a new input, and says whether it is worth a run.
    fn could_improve_on(&mut self, input: &[u8]) -> bool {
        if !self.inputs_vary {
            self.inputs_vary =
                *self.first_digest.get_or_insert_with(|| digest(input)) != digest(input);
        }
        self.failure.as_ref().map_or(true, |(best, _)| {
            best.is_marginal || input.len() < best.example.input.len()
        })
    }

    fn add(&mut self, example: &Example, examined: Examined, seed: u64) {
        match examined {
            Examined::Passed(run) => {
                if run.cpu > self.records.slowest {
                    self.slowest_seed = seed;
                }
                self.records.add(Records::of(example, run));
            }
            Examined::Failed(failure) => {
                self.deadline
                    .get_or_insert(Instant::now() + SEARCH_FOR_SHORTER);
                // Of those that are only just over a limit, the longest is likeliest to fail again.
                let rank = |failure: &Failure| {
                    let length = failure.example.input.len();
                    (
                        failure.is_marginal,
                        if failure.is_marginal {
                            usize::MAX - length
                        } else {
                            length
                        },
                    )
                };
                if self
                    .failure
                    .as_ref()
                    .map_or(true, |(best, _)| rank(&failure) < rank(best))
                {
                    self.failure = Some((*failure, seed));
                }
            }
        }
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().expect("no worker panics")
}
