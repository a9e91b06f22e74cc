//! Turns a failing run into a case: shrinks it, tries it again, and saves it.

use super::finding::{Fate, Finding};
use super::plan::Hunt;
use super::shrink::{shrink, Subject};
use crate::base::error::Result;
use crate::base::text::{counted, with_commas};
use crate::judging::cause::find_cause;
use crate::process::launcher::Worker;
use judge_kit::wire::{decode_choices, Choice, Request};
use std::time::{Duration, Instant};

/// Up to this size an input that is over a limit is taken to hang, and is shrunk.
const TINY_INPUT: usize = 1024;
/// A finding is repeated this often, or for this long.
const REPEATS: usize = 12;
const REPEAT_TIME: Duration = Duration::from_secs(2);

pub struct Refiner<'a> {
    pub hunt: &'a Hunt<'a>,
    pub worker: &'a mut Worker,
    pub finding: &'a mut Finding,
}

impl Refiner<'_> {
    /// Takes the number of runs that the hunt has made.
    pub fn finish(mut self, runs: u64) -> Result<()> {
        let effort = self.shrink(runs)?;
        let (plan, reference) = (self.hunt.plan, &self.hunt.reference);
        let (solution, worker, finding) = (&plan.solution, self.worker, self.finding);
        finding.origin += &format!(", {effort}");
        let case = finding.example.write_in(&worker.folder)?;
        if let Some(reference) = reference {
            reference.ensure_same_afresh(&finding.example, &case, &solution.grader, worker)?;
        }
        finding.cause = find_cause(&finding.trial, solution, &case, worker)?;
        // A run over a limit has been repeated already, with a higher limit.
        let count = if finding.is_over_limit() { 0 } else { REPEATS };
        let start = Instant::now();
        for _ in (0..count).take_while(|&done| done < 2 || start.elapsed() < REPEAT_TIME) {
            let trial = solution.trial(&case, worker)?;
            finding.repeats.push(!trial.verdict().passes());
        }
        if !plan.saves {
            return Ok(());
        }
        // A finding that has no answer does not rest on the reference.
        if let (Some(reference), Some(_)) = (reference, &finding.example.answer) {
            if let Some((case, verdict)) = reference.dispute(&solution.grader, worker)? {
                finding.fate = Fate::Disputed(case, verdict);
            }
        }
        finding.save(plan.problem)
    }

    /// Says how far it got.
    fn shrink(&mut self, runs: u64) -> Result<String> {
        let is_large = self.finding.example.input.len() > TINY_INPUT;
        if !self.hunt.generator.has_choices() {
            let runs = counted(runs as usize, "run");
            return Ok(format!("the shortest failing input of {runs}"));
        } else if self.finding.is_marginal || self.finding.is_over_limit() && is_large {
            return Ok("not shrunk, since a smaller case would be near the limit".to_owned());
        }
        let choices = decode_choices(&self.finding.choices);
        let is_finished = shrink(self, choices);
        if self.finding.is_over_limit() {
            // The tries had higher limits, and so gave no evidence to show.
            let case = self.finding.example.write_in(&self.worker.folder)?;
            self.finding.trial = self.hunt.plan.solution.trial(&case, self.worker)?;
        }
        Ok(match is_finished {
            true => "shrunk".to_owned(),
            false => "shrunk as far as the budget allowed".to_owned(),
        })
    }

    /// Takes the input if it fails in the same way: far over a limit, or within them.
    fn take(&mut self, input: &[u8]) -> Result<bool> {
        let example = self.hunt.example(input, self.worker)?;
        let case = example.write_in(&self.worker.folder)?;
        if !self.finding.is_over_limit() {
            let trial = self.hunt.plan.solution.trial(&case, self.worker)?;
            if trial.verdict().passes() || trial.verdict().ran_out_of_time_or_memory() {
                return Ok(false);
            }
            self.finding.trial = trial;
        } else if !self.hunt.is_far_over_limit(&case, self.worker)? {
            return Ok(false);
        }
        self.finding.example = example;
        Ok(true)
    }
}

impl Subject for Refiner<'_> {
    fn generate(&mut self, request: Request) -> Option<(Vec<u8>, Vec<Choice>)> {
        let when = "on smaller choices, while a failure is shrunk";
        let draw = || self.hunt.generator.draw(&request);
        let drawn = self.hunt.generator.announced(when, draw).ok()?;
        Some((drawn.input, decode_choices(&drawn.choices)))
    }

    fn still_fails(&mut self, input: &[u8]) -> bool {
        let size = with_commas(self.finding.example.input.len() as u64);
        (self.hunt.progress)(format!("shrinking, now {size} bytes"));
        self.take(input).unwrap_or(false)
    }
}
