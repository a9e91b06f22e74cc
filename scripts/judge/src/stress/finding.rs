//! What a hunt ends with.

use crate::base::error::{Result, Status};
use crate::base::files::{create_folder, write_anew};
use crate::judging::cause::Cause;
use crate::judging::trial::Trial;
use crate::judging::verdict::Verdict;
use crate::problem::cases::{self, Case, UNANSWERED};
use crate::problem::lookup::Problem;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A run that needs this many times a limit fails on any day.
pub const CLEAR_MARGIN: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub tokens: usize,
    pub bytes: usize,
}

/// The counts and the extremes of the runs that passed, and the counterexample if there is one.
#[derive(Default)]
pub struct Summary {
    pub runs: u64,
    /// In this many runs, the output was held against the reference's answer.
    pub compared: u64,
    /// In this many runs, the build with overflow checks did not get to its end.
    pub unchecked: u64,
    /// The least input that the reference could not answer.
    pub too_large: Option<Size>,
    pub largest_input: usize,
    /// The time of the slowest run, and its number.
    pub slowest: (Duration, u64),
    pub peak_bytes: u64,
    pub finding: Option<Finding>,
}

/// An input, with the reference's answer if there is one.
pub struct Example {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    /// This is set if it lacks an answer that it would need to be judged in full.
    pub is_unanswered: bool,
}

pub struct Finding {
    pub example: Example,
    pub trial: Trial,
    pub cause: Option<Cause>,
    pub run: u64,
    /// Of two findings, the one with the lesser rank is kept.
    pub rank: (usize, u64),
    /// The encoded choices behind that run's input.
    pub choices: Vec<u8>,
    /// Where it came from, and how it was made small.
    pub origin: String,
    /// This is set if it is only just over the limit on time or memory, and so may pass by chance.
    pub is_marginal: bool,
    /// Each time that the input was tried again, this notes whether it failed.
    pub repeats: Vec<bool>,
    pub fate: Fate,
}

pub enum Fate {
    Unsaved,
    /// It is a case now, and this is its input's file.
    Saved(PathBuf),
    /// The reference gets this verdict on a saved case, so it may be the one that is wrong.
    Disputed(Case, Verdict),
}

impl Summary {
    pub fn add(&mut self, run: u64, example: &Example, trial: &Trial) {
        self.compared += u64::from(example.answer.is_some());
        self.unchecked += u64::from(trial.leaves_overflow_unchecked());
        self.largest_input = self.largest_input.max(example.input.len());
        self.slowest = self.slowest.max((trial.judged.run.cpu, run));
        self.peak_bytes = self.peak_bytes.max(trial.judged.run.peak_bytes);
    }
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

impl Finding {
    pub fn is_over_limit(&self) -> bool {
        self.trial.verdict().ran_out_of_time_or_memory()
    }

    pub fn status(&self) -> Status {
        match (&self.fate, &self.cause) {
            (Fate::Disputed(..), _) | (_, Some(Cause::CheckerRejectsAnswer)) => Status::SetupFailed,
            _ => Status::SolutionFailed,
        }
    }

    /// Saves it if the solution is to blame and has failed again. A hunt that is repeated finds the
    /// same case, and that is not saved twice.
    pub fn save(&mut self, problem: &Problem) -> Result<()> {
        let has_come_again = self.repeats.is_empty() || self.repeats.contains(&true);
        if !has_come_again || self.status() == Status::SetupFailed {
            return Ok(());
        }
        let (input, mut folder) = (&self.example.input, problem.testdata()?);
        let mut answer = Some(self.example.answer.as_deref().unwrap_or_default());
        if self.example.is_unanswered {
            folder.push(UNANSWERED);
            answer = None;
        }
        let name = match cases::holding(&folder, "stress-", input, answer) {
            Some(name) => name,
            None => cases::save_numbered(&folder, "stress", input, answer)?,
        };
        self.fate = Fate::Saved(folder.join(name + ".in"));
        Ok(())
    }
}

/// Keeps an input on which a helper has failed. It replaces no other.
pub fn keep_input(problem: &Problem, input: &[u8]) -> Result<PathBuf> {
    let folder = problem.workspace.judge_folder().join("found");
    create_folder(&folder)?;
    let (name, mut number) = (problem.name(), 1);
    let mut file = folder.join(format!("{name}.in"));
    while std::fs::read(&file).is_ok_and(|kept| kept != input) {
        number += 1;
        file = folder.join(format!("{name}.{number}.in"));
    }
    write_anew(&file, input).map(|()| file)
}
