//! What a hunt works with.

use super::finding::{Example, CLEAR_MARGIN};
use super::producer::Producer;
use super::reference::Reference;
use crate::base::error::Result;
use crate::compile::cache::BuildCache;
use crate::judging::trial::BuiltSolution;
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use crate::process::launcher::Worker;

/// What all the hunts of one command have in common.
pub struct Plan<'a> {
    pub problem: &'a Problem,
    pub cache: &'a BuildCache,
    pub solution: BuiltSolution,
    pub seed: u64,
    pub runs: u64,
    pub saves: bool,
}

pub struct Hunt<'a> {
    pub plan: &'a Plan<'a>,
    pub generator: &'a Producer<'a>,
    pub reference: Option<Reference<'a>>,
    /// This is told what the hunt is doing.
    pub progress: &'a (dyn Fn(String) + Sync),
}

impl Hunt<'_> {
    pub fn example(&self, input: &[u8], worker: &mut Worker) -> Result<Example> {
        let (reference, grader) = (self.reference.as_ref(), &self.plan.solution.grader);
        let answer = reference.map_or(Ok(None), |one| one.answer(input, worker))?;
        let is_left_to_helper = reference.is_none() && grader.has_helper();
        Ok(Example {
            input: input.to_owned(),
            is_unanswered: answer.is_none() && !is_left_to_helper,
            answer,
        })
    }

    pub fn is_far_over_limit(&self, case: &Case, worker: &mut Worker) -> Result<bool> {
        let mut limits = self.plan.solution.grader.limits(case)?;
        limits.cpu *= CLEAR_MARGIN;
        limits.memory_bytes *= u64::from(CLEAR_MARGIN);
        let outcome = self.plan.solution.run_judged(case, limits, worker)?;
        Ok(outcome.verdict.ran_out_of_time_or_memory())
    }
}
