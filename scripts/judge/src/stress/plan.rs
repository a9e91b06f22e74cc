//! What all the hunts of one command have in common.

use super::finding::{Example, CLEAR_MARGIN};
use super::reference::Reference;
use crate::base::error::Result;
use crate::compile::cache::BuildCache;
use crate::judging::trial::BuiltSolution;
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use crate::process::launcher::Worker;

pub struct Plan<'a> {
    pub problem: &'a Problem,
    pub cache: &'a BuildCache,
    pub solution: BuiltSolution,
    pub seed: u64,
    pub runs: u64,
    pub saves: bool,
}

impl Plan<'_> {
    pub fn worker(&self) -> Result<Worker> {
        Worker::new(&self.cache.scratch)
    }

    pub fn example(
        &self,
        input: &[u8],
        reference: Option<&Reference>,
        worker: &mut Worker,
    ) -> Result<Example> {
        let answer = reference.map_or(Ok(None), |one| one.answer(input, worker))?;
        let is_left_to_helper = reference.is_none() && self.solution.grader.has_helper();
        Ok(Example {
            input: input.to_owned(),
            is_unanswered: answer.is_none() && !is_left_to_helper,
            answer,
        })
    }

    pub fn is_far_over_limit(&self, case: &Case, worker: &mut Worker) -> Result<bool> {
        let mut limits = self.solution.grader.limits(case)?;
        limits.cpu *= CLEAR_MARGIN;
        limits.memory_bytes *= u64::from(CLEAR_MARGIN);
        let outcome = self.solution.run_judged(case, limits, worker)?;
        Ok(outcome.verdict.ran_out_of_time_or_memory())
    }
}
