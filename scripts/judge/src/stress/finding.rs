//! What a hunt ends with.

use crate::base::error::{Result, Status};
use crate::base::files::{create_folder, write_anew};
use crate::judging::cause::Cause;
use crate::judging::grader::Grader;
use crate::judging::trial::Trial;
use crate::judging::verdict::Verdict;
use crate::problem::cases::{self, Case};
use crate::problem::lookup::Problem;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A run that needs this many times a limit fails on any day.
pub const CLEAR_MARGIN: u32 = 2;

/// The extremes of the runs that passed, and the counterexample if there is one.
#[derive(Default)]
pub struct Summary {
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
}

/// A counterexample.
pub struct Finding {
    pub example: Example,
    pub trial: Trial,
    pub cause: Option<Cause>,
    /// Where it came from, and how it was made small.
    pub origin: String,
    /// Whether it is only just over the limit on time or memory, and so may pass by chance.
    pub is_marginal: bool,
    /// Whether it failed, each time that it was tried again.
    pub repeats: Vec<bool>,
    pub fate: Fate,
}

pub enum Fate {
    Unsaved,
    /// As this case, without its extension.
    Saved(PathBuf),
    /// In this file, since without an answer it is no case.
    Kept(PathBuf),
    /// The reference gets this verdict on a saved case, so it may be the one that is wrong.
    Disputed(Case, Verdict),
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
            input: file("case.in", &self.input)?,
            answer: answer.map(|answer| file("case.out", answer)).transpose()?,
        })
    }
}

impl Finding {
    pub fn is_over_limit(&self) -> bool {
        self.trial.verdict().ran_out_of_time_or_memory()
    }

    /// Less is better. Of those that are only just over a limit, the longest is likeliest to fail again.
    pub fn rank(&self) -> usize {
        match self.example.input.len() {
            length if self.is_marginal => usize::MAX - length,
            length => length,
        }
    }

    pub fn status(&self) -> Status {
        match (&self.fate, &self.cause) {
            (Fate::Disputed(..), _) | (_, Some(Cause::CheckerRejectsAnswer)) => Status::SetupFailed,
            _ => Status::SolutionFailed,
        }
    }

    /// Saves it if the solution is to blame and has failed again. A hunt that is repeated finds the
    /// same case, and that is not saved twice.
    pub fn save(&mut self, problem: &Problem, grader: &Grader) -> Result<()> {
        let has_come_again = self.repeats.is_empty() || self.repeats.contains(&true);
        if !has_come_again || self.status() == Status::SetupFailed {
            return Ok(());
        }
        let Example { input, answer } = &self.example;
        let Some(answer) = answer.as_deref().or(grader.has_helper().then_some(&[])) else {
            self.fate = Fate::Kept(keep_input(problem, input)?);
            return Ok(());
        };
        let folder = problem.testdata()?;
        let name = match cases::holding(&folder, "stress-", input, Some(answer)) {
            Some(name) => name,
            None => cases::save_numbered(&folder, "stress", input, answer)?,
        };
        self.fate = Fate::Saved(folder.join(name));
        Ok(())
    }
}

/// For an input that is worth a look, and is no case. It replaces no other.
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
