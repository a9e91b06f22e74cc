//! The one loop of a hunt, on all cores: take an input, judge it as `check` would, and stop at a
//! failure.

use super::finding::{Example, Finding, Rank};
use super::plan::{Budget, Hunt, Progress};
use super::runner::Runner;
use super::schedule::Schedule;
use super::summary::{Fault, Tally};
use crate::base::error::Result;
use crate::base::stamps::digest_of_bytes;
use crate::process::parallel::{cores, lock, while_ticking};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

const TICK: Duration = Duration::from_millis(50);
/// After a failure, other runs get this long to bring an earlier or a shorter one.
const TIME_FOR_BETTER: Duration = Duration::from_secs(3);
/// After a failure that is only just over a limit, the search goes on this long, past its budget too.
const TIME_FOR_CLEAR: Duration = Duration::from_secs(10);
/// A generator has nothing new to give if it repeats itself this often in a row, and this much more
/// often for each input that it has given. The last inputs of a large set are slow to come.
const REPEATS: u64 = 200;
const REPEATS_PER_INPUT: u64 = 20;

pub struct Search<'a> {
    hunt: &'a Hunt<'a>,
    schedule: Schedule,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    tally: Tally,
    last_started: u64,
    last_new_run: u64,
    /// The inputs so far, by their hashes.
    seen: HashMap<u64, Seen>,
    /// It counts ticks, and so stands still while the tool is stopped by Ctrl-Z.
    clock: Duration,
    best: Option<Finding>,
    /// The first run in which a helper has failed.
    fault: Option<(u64, Fault)>,
    first_failed_at: Option<Duration>,
    is_abandoned: bool,
}

struct Seen {
    first_run: u64,
    /// This is set once the input needs no further judging.
    is_settled: bool,
}

impl<'a> Search<'a> {
    pub fn new(hunt: &'a Hunt<'a>, schedule: Schedule) -> Self {
        Self {
            hunt,
            schedule,
            state: Mutex::default(),
        }
    }

    /// Gives `None` when the budget is used up. A later call goes on after the finding's run.
    pub fn next_finding(&self) -> Result<Option<Finding>, Fault> {
        let runners = (0..cores()).map(|_| self.hunt.programs.runner());
        let runners = runners.collect::<Result<Vec<_>>>()?;
        let work_on_all_cores = || {
            thread::scope(|scope| {
                for mut runner in runners {
                    scope.spawn(move || self.work(&mut *runner));
                }
            })
        };
        while_ticking(TICK, || self.tick(), work_on_all_cores);
        lock(&self.state).take_result()
    }

    pub fn into_tally(self) -> Tally {
        self.state.into_inner().expect("no worker panics").tally
    }

    fn tick(&self) {
        let mut state = lock(&self.state);
        state.clock += TICK;
        (self.hunt.observe)(match state.best_rank() {
            Some(Rank::Shortest { .. }) => Progress::SeekingShorter,
            Some(Rank::Marginal { .. }) => Progress::SeekingClearFailure,
            Some(Rank::Earliest { .. }) | None => Progress::Searching(&state.tally),
        });
        if state.has_waited_enough() {
            state.is_abandoned = true;
            self.hunt.programs.abandon_runners();
        }
    }

    fn work(&self, runner: &mut dyn Runner) {
        while let Some(run) = self.next_run() {
            if let (Err(fault), Some(mut state)) = (self.make_run(run, runner), self.state()) {
                state.add_fault(run, fault);
            }
        }
    }

    /// Gives `None` once the runs are abandoned, since a killed program looks like a failure.
    fn state(&self) -> Option<MutexGuard<'_, State>> {
        Some(lock(&self.state)).filter(|state| !state.is_abandoned)
    }

    fn next_run(&self) -> Option<u64> {
        let mut state = self.state()?;
        let run = state.last_started + 1;
        let has_budget = match self.hunt.budget {
            Budget::Runs(runs) => run <= runs,
            Budget::Time(time) => run == 1 || state.clock < time,
        };
        let goes_on = match state.best_rank() {
            _ if state.fault.is_some() => false,
            Some(Rank::Earliest { .. }) => false,
            Some(Rank::Shortest { .. }) | None => has_budget,
            Some(Rank::Marginal { .. }) => true,
        };
        let repeats = state.last_started.saturating_sub(state.last_new_run);
        state.tally.is_exhausted = repeats >= REPEATS + REPEATS_PER_INPUT * state.seen.len() as u64;
        if !goes_on || state.tally.is_exhausted {
            return None;
        }
        state.last_started = run;
        state.tally.runs = state.tally.runs.max(run);
        Some(run)
    }

    fn make_run(&self, run: u64, runner: &mut dyn Runner) -> Result<(), Fault> {
        let input = runner.generate(self.schedule.source(run));
        let input = input.map_err(|error| Fault::Generator { run, error })?;
        let (digest, bytes) = (digest_of_bytes(&input), input.len());
        let rank = match self.hunt.has_choices {
            true => Rank::Earliest { run },
            false => Rank::Shortest { bytes, run },
        };
        let is_worth_judging =
            |mut state: MutexGuard<State>| state.add_input(digest, run) && state.would_keep(rank);
        if !self.state().is_some_and(is_worth_judging) {
            return Ok(());
        }
        let example = self.hunt.example(&input, runner)?;
        let judged = self.judge(example, digest, rank, runner);
        judged.map_err(|error| Fault::Judging { input, error })
    }

    fn judge(
        &self,
        example: Example,
        digest: u64,
        mut rank: Rank,
        runner: &mut dyn Runner,
    ) -> Result<()> {
        let (trial, run) = (runner.trial(&example)?, rank.run());
        if trial.verdict().ran_out_of_time_or_memory() && !runner.is_far_over_limit(&example)? {
            let bytes = Reverse(example.input.len());
            rank = Rank::Marginal { bytes, run };
        }
        match self.state() {
            Some(mut state) if trial.verdict().passes() => {
                state.tally.add(run, &example, &trial);
                state.settle(digest);
            }
            Some(mut state) if state.would_keep(rank) => {
                state.first_failed_at = state.first_failed_at.or(Some(state.clock));
                state.best = Some(Finding::new(example, trial, rank));
            }
            _ => {}
        }
        Ok(())
    }
}

impl State {
    /// Says whether the input is new.
    fn add_input(&mut self, digest: u64, run: u64) -> bool {
        if let Some(seen) = self.seen.get_mut(&digest) {
            seen.first_run = seen.first_run.min(run);
            return false;
        }
        self.last_new_run = self.last_new_run.max(run);
        let seen = Seen {
            first_run: run,
            is_settled: false,
        };
        self.seen.insert(digest, seen);
        true
    }

    /// Gives the first run that had this input.
    fn settle(&mut self, digest: u64) -> u64 {
        let seen = self.seen.get_mut(&digest).expect("it was added");
        seen.is_settled = true;
        seen.first_run
    }

    fn add_fault(&mut self, run: u64, fault: Fault) {
        self.first_failed_at.get_or_insert(self.clock);
        if self.fault.as_ref().map_or(true, |(other, _)| run < *other) {
            self.fault = Some((run, fault));
        }
    }

    fn best_rank(&self) -> Option<Rank> {
        self.best.as_ref().map(|finding| finding.rank)
    }

    fn would_keep(&self, rank: Rank) -> bool {
        self.best_rank().map_or(true, |best| rank < best)
    }

    fn has_waited_enough(&self) -> bool {
        let wait = match self.best_rank() {
            Some(Rank::Marginal { .. }) => TIME_FOR_CLEAR,
            _ => TIME_FOR_BETTER,
        };
        (self.first_failed_at).is_some_and(|failed_at| self.clock >= failed_at + wait)
    }

    /// Gives the finding or the fault, whichever has the earlier run, and gets ready to go on.
    fn take_result(&mut self) -> Result<Option<Finding>, Fault> {
        let mut best = self.best.take();
        if let Some(finding) = &mut best {
            // Two threads may have got the same input, and the later run may have come in first.
            finding.run = self.settle(digest_of_bytes(&finding.example.input));
            self.last_started = finding.run;
        }
        self.seen.retain(|_, seen| seen.is_settled);
        (self.first_failed_at, self.is_abandoned) = (None, false);
        let found_in = best.as_ref().map_or(u64::MAX, |finding| finding.run);
        match self.fault.take() {
            Some((run, fault)) if run < found_in => Err(fault),
            _ => Ok(best),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stress::fakes::{trial_of, Act};

    /// Gives the run of the finding that counts, or `None` if the fault counts.
    fn outcome(found_in: u64, faults_in: [u64; 2]) -> Option<u64> {
        let (mut state, input) = (State::default(), b"1".to_vec());
        state.add_input(digest_of_bytes(&input), found_in);
        let example = Example {
            input,
            answer: None,
            is_unanswered: true,
        };
        let rank = Rank::Earliest { run: found_in };
        state.best = Some(Finding::new(example, trial_of(Act::Crash, None), rank));
        for run in faults_in {
            state.add_fault(run, Fault::BlankInputs);
        }
        Some(state.take_result().ok()??.run)
    }

    #[test]
    fn of_a_finding_and_a_helpers_fault_the_earlier_counts() {
        assert_eq!(outcome(5, [6, 7]), Some(5));
        assert_eq!(outcome(5, [4, 6]), None);
        assert_eq!(outcome(5, [6, 4]), None);
    }

    #[test]
    fn an_input_belongs_to_its_first_run_whichever_thread_was_quicker() {
        let mut state = State::default();
        assert!(state.add_input(77, 4) && !state.add_input(77, 3) && !state.add_input(77, 5));
        assert_eq!(state.settle(77), 3);
    }
}
