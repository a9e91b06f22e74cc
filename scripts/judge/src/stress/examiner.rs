//! Tries single examples on a solution: quickly at first, and as `check` would before it blames.

use super::finding::{Example, Failure, Finding};
use crate::base::error::Result;
use crate::base::files::write_anew;
use crate::judging::trial::{BuiltSolution, Trial, Worker};
use crate::judging::verdict::Outcome;
use crate::problem::cases::Case;
use crate::process::limits::{Limits, Run};
use std::time::{Duration, Instant};

/// A run that needs this many times a limit fails on any day.
const CLEAR_MARGIN: u32 = 2;
/// A finding is repeated this often, or for this long.
const REPEATS: usize = 12;
const REPEAT_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
pub enum Rigour {
    /// Plain `cargo test`: one unoptimised build, with generous limits.
    Lenient,
    /// The build with overflow checks, and both builds if it is over a limit.
    Usual,
    /// Both builds every time, so that every figure is the bundle's.
    Timed,
}

pub enum Examined {
    Passed(Run),
    Failed(Box<Failure>),
}

pub struct Examiner<'a> {
    pub solution: &'a BuiltSolution,
    pub worker: Worker,
    pub rigour: Rigour,
}

impl Examiner<'_> {
    pub fn examine(&mut self, example: &Example) -> Result<Examined> {
        let case = self.write(example)?;
        let mut outcome = match self.rigour {
            Rigour::Timed => self.as_check_would(&case)?,
            _ => self.on_checked_build(&case)?,
        };
        if self.rigour == Rigour::Usual && outcome.verdict.ran_out_of_time_or_memory() {
            outcome = self.as_check_would(&case)?;
        }
        if outcome.verdict.is_right() {
            return Ok(Examined::Passed(outcome.run));
        }
        let is_marginal =
            outcome.verdict.ran_out_of_time_or_memory() && self.far_over_limit(&case)?.is_none();
        Ok(Examined::Failed(Box::new(Failure {
            example: example.clone(),
            outcome,
            is_marginal,
        })))
    }

    /// Makes the example the failure's, if it fails in the same way: far over a limit, or within them.
    pub fn take_over(&mut self, failure: &mut Failure, example: Example) -> Result<bool> {
        let case = self.write(&example)?;
        if failure.is_over_limit() {
            let Some(outcome) = self.far_over_limit(&case)? else {
                return Ok(false);
            };
            (failure.outcome.printed, failure.outcome.stderr) = (outcome.printed, outcome.stderr);
        } else {
            let outcome = self.on_checked_build(&case)?;
            if outcome.verdict.is_right() || outcome.verdict.ran_out_of_time_or_memory() {
                return Ok(false);
            }
            failure.outcome = outcome;
        }
        failure.example = example;
        Ok(true)
    }

    /// Repeats the failure, and describes it. `origin` follows the verdict in the first line.
    pub fn confirm(&mut self, failure: Failure, origin: &str) -> Result<Finding> {
        let mut lines = [
            vec![format!("{} {origin}", failure.outcome.verdict.code())],
            failure.evidence(),
        ]
        .concat();
        let (case, start) = (self.write(&failure.example)?, Instant::now());
        let (mut repeats, mut failures) = (0, 0);
        // A run over a limit has been repeated already, with a higher limit.
        while !failure.is_over_limit()
            && self.rigour != Rigour::Lenient
            && repeats < REPEATS
            && (repeats < 2 || start.elapsed() < REPEAT_TIME)
        {
            repeats += 1;
            failures += usize::from(!self.as_check_would(&case)?.verdict.is_right());
        }
        if failure.is_marginal {
            lines.push(format!("note      no input needed {CLEAR_MARGIN} times the limit, so this one may pass by chance"));
        } else if failures < repeats {
            lines[0].insert_str(0, "flaky ");
            lines.push(format!("flaky     the same input failed {failures} of {repeats} more times; the likely cause is the order of a"));
            lines.push(
                "          HashMap or HashSet, or else the clock, threads or unsafe code"
                    .to_owned(),
            );
        }
        let example = (failures > 0 || repeats == 0).then_some(failure.example);
        Ok(Finding {
            description: lines.join("\n"),
            example,
        })
    }

    fn on_checked_build(&mut self, case: &Case) -> Result<Outcome> {
        let BuiltSolution {
            checked, grader, ..
        } = self.solution;
        let limits = grader.limits(case)?;
        self.worker.attempt(
            checked,
            grader,
            case,
            if self.rigour == Rigour::Lenient {
                limits.generous()
            } else {
                limits
            },
        )
    }

    /// The outcome that decides, with the bundle's figures.
    fn as_check_would(&mut self, case: &Case) -> Result<Outcome> {
        let trial = self
            .worker
            .trial(self.solution, case, &self.worker.folder.join("kept"))?;
        // The checked build's panics point into the real sources.
        let prefers_checked = trial.checked.verdict.code() == trial.verdict().code()
            && !trial.verdict().ran_out_of_time_or_memory();
        let Trial {
            bundle, checked, ..
        } = trial;
        Ok(if prefers_checked {
            Outcome {
                run: bundle.run,
                ..checked
            }
        } else {
            bundle
        })
    }

    fn far_over_limit(&mut self, case: &Case) -> Result<Option<Outcome>> {
        let BuiltSolution { bundle, grader, .. } = self.solution;
        let strict = grader.limits(case)?;
        let limits = match self.rigour {
            Rigour::Lenient => strict.generous(),
            _ => Limits {
                cpu: strict.cpu * CLEAR_MARGIN,
                memory_bytes: strict.memory_bytes * u64::from(CLEAR_MARGIN),
                ..strict
            },
        };
        let outcome = self.worker.attempt(bundle, grader, case, limits)?;
        Ok(outcome
            .verdict
            .ran_out_of_time_or_memory()
            .then_some(outcome))
    }

    fn write(&self, example: &Example) -> Result<Case> {
        let file = |name, content| {
            let file = self.worker.folder.join(name);
            write_anew(&file, content).map(|()| file)
        };
        let answer = example
            .answer
            .as_deref()
            .map(|answer| file("case.out", answer))
            .transpose()?;
        Ok(Case {
            name: String::new(),
            input: file("case.in", &example.input)?,
            answer,
        })
    }
}
