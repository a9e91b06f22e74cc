//! How a hunt ends.

use super::finding::{Example, Finding};
use crate::base::error::Error;
use crate::base::size::Size;
use crate::judging::trial::Trial;
use std::time::Duration;

pub enum Ending {
    Passed(Tally),
    Found(Box<Finding>),
    Faulty(Fault),
}

/// The counts and the extremes of the inputs that have passed.
#[derive(Default)]
pub struct Tally {
    /// How often the generator was called. It may have given some inputs several times.
    pub runs: u64,
    pub inputs: u64,
    /// For this many inputs, the output was compared with the reference's answer.
    pub compared: u64,
    /// For this many inputs, the build with overflow checks did not get to its end.
    pub unchecked: u64,
    /// For this many inputs, the output differed from an answer that cannot be trusted.
    pub doubtful: u64,
    pub largest_input: usize,
    /// The time of the slowest run, and its number.
    pub slowest: (Duration, u64),
    pub peak_bytes: u64,
    /// The smallest input that the reference gave up on.
    pub too_large: Option<Size>,
    /// This is set if the hunt stopped because the generator only repeated itself.
    pub is_exhausted: bool,
}

impl Tally {
    pub fn add(&mut self, run: u64, example: &Example, trial: &Trial) {
        self.inputs += 1;
        self.compared += u64::from(example.answer.is_some());
        self.unchecked += u64::from(trial.leaves_overflow_unchecked());
        self.largest_input = self.largest_input.max(example.input.len());
        self.slowest = self.slowest.max((trial.judged.run.cpu, run));
        self.peak_bytes = self.peak_bytes.max(trial.judged.run.peak_bytes);
    }
}

/// An input that the reference could not answer, and how it failed.
#[derive(Clone)]
pub struct GiveUp {
    pub input: Vec<u8>,
    pub size: Size,
    pub error: Error,
}

/// Why a hunt says nothing about the solution.
pub enum Fault {
    /// The tool or the machine has failed.
    Setup(Error),
    Generator {
        run: u64,
        error: Error,
    },
    Reference {
        input: Vec<u8>,
        error: Error,
    },
    /// The checker or the interactor gave no verdict.
    Judging {
        input: Vec<u8>,
        error: Error,
    },
    BlankInputs,
    BlankAnswers,
    /// The generator gives one input for every seed, although there is a reference.
    SameInput,
    /// The checker needs answers, and there is no reference.
    NoReference,
    /// The reference gave up on an input that no brute force finds too large.
    Hang(GiveUp),
    /// The reference gave up on this input, and so few are smaller that the hunt proves nothing.
    FewAnswers(GiveUp),
}

impl Fault {
    /// Gives the input that a helper has failed on.
    pub fn input(&self) -> Option<&[u8]> {
        match self {
            Self::Reference { input, .. }
            | Self::Judging { input, .. }
            | Self::Hang(GiveUp { input, .. })
            | Self::FewAnswers(GiveUp { input, .. }) => Some(input),
            _ => None,
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Setup(error)
    }
}
