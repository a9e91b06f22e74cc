//! Shrinks a finding, and makes sure that it does not rest on a doubtful answer.

use super::finding::{Example, Finding, Shrinking};
use super::plan::{Hunt, Progress};
use super::runner::Runner;
use super::shrink::{shrink, Subject};
use super::summary::Fault;
use judge_kit::call::Source;
use judge_kit::choice::Choice;
use std::time::Duration;

/// A solution that is over a limit on an input of up to this many bytes hangs, and is not just slow.
const TINY_INPUT: usize = 1024;

/// `source` has made the finding's input. Gives `None` if the finding cannot be trusted.
pub fn refine(
    hunt: &Hunt,
    finding: Finding,
    source: Source,
    runner: &mut dyn Runner,
) -> Result<Option<Finding>, Fault> {
    let mut refiner = Refiner {
        hunt,
        runner,
        finding,
    };
    refiner.finding.shrinking = refiner.shrink(source)?;
    refiner.keep_if_trusted()
}

struct Refiner<'a> {
    hunt: &'a Hunt<'a>,
    runner: &'a mut dyn Runner,
    finding: Finding,
}

impl Refiner<'_> {
    fn shrink(&mut self, source: Source) -> Result<Shrinking, Fault> {
        let is_large = self.finding.example.input.len() > TINY_INPUT;
        if !self.hunt.has_choices {
            return Ok(Shrinking::Impossible);
        } else if self.finding.is_marginal() || self.finding.is_over_limit() && is_large {
            return Ok(Shrinking::NearLimit);
        }
        let run = self.finding.run;
        let recorded = self.runner.record(source);
        let (_, choices) = recorded.map_err(|error| Fault::Generator { run, error })?;
        let is_finished = shrink(self, choices);
        if self.finding.is_over_limit() {
            // The tries had higher limits, and so gave no evidence to show.
            let trial = self.runner.trial(&self.finding.example)?;
            if !trial.verdict().passes() {
                self.finding.trial = trial;
            }
        }
        Ok(match is_finished {
            true => Shrinking::Finished,
            false => Shrinking::OutOfBudget,
        })
    }

    /// Takes the input if it fails in the same way: far over a limit, or within the limits.
    fn take(&mut self, input: &[u8]) -> Result<bool, Fault> {
        let example = self.hunt.example(input, self.runner)?;
        if !self.finding.is_over_limit() {
            let trial = self.runner.trial(&example)?;
            if trial.verdict().passes() || trial.verdict().ran_out_of_time_or_memory() {
                return Ok(false);
            }
            self.finding.trial = trial;
        } else if !self.runner.is_far_over_limit(&example)? {
            return Ok(false);
        }
        self.finding.example = example;
        Ok(true)
    }

    /// If the answer is doubtful, the finding loses it, and has to fail without it.
    fn keep_if_trusted(self) -> Result<Option<Finding>, Fault> {
        let answers = self.hunt.answers.as_ref();
        let mut finding = self.finding;
        let Example { input, answer, .. } = &mut finding.example;
        if answer.is_none() || !answers.is_some_and(|answers| answers.is_out_of_reach(input)) {
            return Ok(Some(finding));
        }
        *answer = None;
        finding.example.is_unanswered = true;
        finding.trial = self.runner.trial(&finding.example)?;
        Ok(Some(finding).filter(|finding| !finding.trial.verdict().passes()))
    }
}

impl Subject for Refiner<'_> {
    fn generate(&mut self, source: Source) -> Option<(Vec<u8>, Vec<Choice>)> {
        self.runner.record(source).ok()
    }

    fn still_fails(&mut self, input: &[u8]) -> bool {
        let bytes = self.finding.example.input.len();
        (self.hunt.observe)(Progress::Shrinking { bytes });
        self.take(input).unwrap_or(false)
    }

    fn time_used(&self) -> Duration {
        self.runner.time_used()
    }
}
