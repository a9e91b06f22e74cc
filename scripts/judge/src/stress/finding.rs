//! An input that the solution fails on.

use crate::base::error::Result;
use crate::base::files::write_anew;
use crate::judging::trial::Trial;
use crate::problem::cases::Case;
use std::cmp::Reverse;
use std::path::Path;

/// A run that needs this many times a limit always fails, even though times vary.
pub const CLEAR_MARGIN: u32 = 2;

/// An input, with the reference's answer if there is one.
pub struct Example {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    /// This is set if it lacks an answer that it would need to be judged in full.
    pub is_unanswered: bool,
}

impl Example {
    pub fn write_in(&self, folder: &Path) -> Result<Case> {
        let file = |name, content: &Vec<u8>| {
            let file = folder.join(name);
            write_anew(&file, content).map(|()| file)
        };
        let answer = self.answer.as_ref();
        Ok(Case {
            name: String::new(),
            is_unanswered: self.is_unanswered,
            input: file("case.in", &self.input)?,
            answer: answer.map(|answer| file("case.out", answer)).transpose()?,
        })
    }
}

/// Of two findings, the one with the lesser rank is kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// It can be shrunk, so any would do. The earliest is the same in every hunt with this seed.
    Earliest { run: u64 },
    /// It cannot be shrunk, so the shortest is best.
    Shortest { bytes: usize, run: u64 },
    /// It is only just over a limit, so the longest is likeliest to fail again.
    Marginal { bytes: Reverse<usize>, run: u64 },
}

impl Rank {
    pub fn run(self) -> u64 {
        let (Self::Earliest { run } | Self::Shortest { run, .. } | Self::Marginal { run, .. }) =
            self;
        run
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shrinking {
    /// The generator is a program, whose choices are unknown.
    Impossible,
    /// A smaller input would be near the time or memory limit, and so a poor case.
    NearLimit,
    Finished,
    OutOfBudget,
}

pub struct Finding {
    pub example: Example,
    pub trial: Trial,
    /// The first run that gave the input, before it was shrunk.
    pub run: u64,
    pub rank: Rank,
    pub shrinking: Shrinking,
}

impl Finding {
    pub fn new(example: Example, trial: Trial, rank: Rank) -> Self {
        Self {
            example,
            trial,
            run: rank.run(),
            rank,
            shrinking: Shrinking::Impossible,
        }
    }

    pub fn is_over_limit(&self) -> bool {
        self.trial.verdict().ran_out_of_time_or_memory()
    }

    /// Says whether it is only just over the limit on time or memory, and so may pass by chance.
    pub fn is_marginal(&self) -> bool {
        matches!(self.rank, Rank::Marginal { .. })
    }
}
