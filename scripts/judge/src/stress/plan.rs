//! What a hunt works with.

use super::answers::Answers;
use super::finding::Example;
use super::runner::{Programs, Runner};
use super::summary::{Fault, Tally};
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Budget {
    Runs(u64),
    Time(Duration),
}

/// What a hunt is doing.
pub enum Progress<'a> {
    Searching(&'a Tally),
    SeekingShorter,
    SeekingClearFailure,
    Shrinking { bytes: usize },
}

pub struct Hunt<'a> {
    pub programs: &'a dyn Programs,
    pub seed: u64,
    pub budget: Budget,
    /// This is set if the generator uses `Random`, so that the hunt chooses sizes and can shrink.
    pub has_choices: bool,
    /// This is `None` if there is no reference.
    pub answers: Option<Answers>,
    /// This is set if the problem has a checker or an interactor.
    pub has_judging_helper: bool,
    pub observe: &'a (dyn Fn(Progress) + Sync),
}

impl Hunt<'_> {
    /// Adds the reference's answer to an input.
    pub fn example(&self, input: &[u8], runner: &mut dyn Runner) -> Result<Example, Fault> {
        let answer = match &self.answers {
            Some(answers) => answers.ask(input, runner)?,
            None => None,
        };
        // Where there is a reference, the checker may depend on its answer.
        let is_left_to_helper = self.answers.is_none() && self.has_judging_helper;
        Ok(Example {
            input: input.to_owned(),
            is_unanswered: answer.is_none() && !is_left_to_helper,
            answer,
        })
    }
}
