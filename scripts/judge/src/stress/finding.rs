//! What a hunt ends with.

use crate::base::text::labelled;
use crate::judging::verdict::{Outcome, Printed, Verdict};
use crate::process::limits::Run;
use crate::report::evidence::{block, of_verdict};
use std::time::Duration;

/// An input, with the reference's answer if there is one.
#[derive(Clone)]
pub struct Example {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

pub struct Failure {
    pub example: Example,
    pub outcome: Outcome,
    /// Whether it is only just over the limit on time or memory, and so may pass by chance.
    pub is_marginal: bool,
}

pub struct Finding {
    pub description: String,
    /// `None` if the failure never came again.
    pub example: Option<Example>,
}

/// The extremes of the runs that passed.
#[derive(Clone, Copy, Default)]
pub struct Records {
    pub runs: u64,
    pub largest_input: u64,
    pub slowest: Duration,
    pub peak_bytes: u64,
}

pub enum Ending {
    Clean(Records),
    Found(Finding),
}

impl Records {
    pub fn of(example: &Example, run: Run) -> Self {
        Self {
            runs: 1,
            largest_input: example.input.len() as u64,
            slowest: run.cpu,
            peak_bytes: run.peak_bytes,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.runs += other.runs;
        self.largest_input = self.largest_input.max(other.largest_input);
        self.slowest = self.slowest.max(other.slowest);
        self.peak_bytes = self.peak_bytes.max(other.peak_bytes);
    }
}

impl Failure {
    /// A run that is over a limit says little by its size, so such a failure is not made smaller at any price.
    pub fn is_over_limit(&self) -> bool {
        self.outcome.verdict.ran_out_of_time_or_memory()
    }

    pub fn evidence(&self) -> Vec<String> {
        let (Example { input, answer }, outcome) = (&self.example, &self.outcome);
        let mut lines = block("input", input);
        lines.extend(answer.iter().flat_map(|answer| block("expected", answer)));
        // Two short answers side by side need no pointer to where they differ.
        let is_plain = |text: &[u8]| {
            text.len() < 24
                && text
                    .split_last()
                    .is_some_and(|(_, line)| line.iter().all(u8::is_ascii_graphic))
        };
        let mut is_obvious = matches!(&outcome.verdict, Verdict::Differs(found) if found.remedy.is_none() && found.error.is_none());
        match &outcome.printed {
            Printed::StartOfOutput(output) => {
                lines.extend(block("actual", output));
                is_obvious &= is_plain(output) && answer.as_deref().is_some_and(is_plain);
            }
            Printed::EndOfDialogue(dialogue) => lines.extend(labelled("dialogue", dialogue)),
            Printed::NotNeeded => {}
        }
        if !is_obvious {
            lines.extend(labelled("cause", &of_verdict(&outcome.verdict)));
        }
        [lines, labelled("stderr", &outcome.stderr)].concat()
    }
}
