//! What a hunt needs of its programs. Tests implement these traits with plain functions.

use super::finding::Example;
use crate::base::error::{Error, Result};
use crate::judging::trial::Trial;
use judge_kit::call::Source;
use judge_kit::choice::Choice;
use std::time::Duration;

pub trait Programs: Sync {
    /// Each thread of a hunt has a runner of its own.
    fn runner(&self) -> Result<Box<dyn Runner + '_>>;

    /// Kills what the existing runners are running. Their results mean nothing after this.
    fn abandon_runners(&self);
}

pub trait Runner: Send {
    fn generate(&mut self, source: Source) -> Result<Vec<u8>>;

    /// Also gives the choices behind the input. Only a generator that uses `Random` has them.
    fn record(&mut self, source: Source) -> Result<(Vec<u8>, Vec<Choice>)>;

    /// Asks the reference, which may use this much CPU time.
    fn answer(&mut self, input: &[u8], time: Duration) -> Result<Reply>;

    fn trial(&mut self, example: &Example) -> Result<Trial>;

    /// Says whether the solution needs so much time or memory that it always fails.
    fn is_far_over_limit(&mut self, example: &Example) -> Result<bool>;

    /// Gives the time that its programs have used so far. A busy machine does not add to it.
    fn time_used(&self) -> Duration;
}

pub enum Reply {
    Answer(Vec<u8>),
    /// The reference failed as a right brute force does on an input that is too large.
    GaveUp(Error),
}

impl Reply {
    pub fn or_error(self) -> Result<Vec<u8>> {
        match self {
            Self::Answer(text) => Ok(text),
            Self::GaveUp(error) => Err(error),
        }
    }
}
