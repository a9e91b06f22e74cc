//! Tries a finding again, asks whose fault it is, and saves it as a case.

use super::finding::Finding;
use super::producer::Producer;
use super::reference::dispute;
use crate::base::error::{Result, Status};
use crate::base::files::{create_folder, write_anew};
use crate::judging::cause::{find_cause, Cause};
use crate::judging::trial::BuiltSolution;
use crate::judging::verdict::Verdict;
use crate::problem::cases::{self, Case, UNANSWERED};
use crate::problem::lookup::Problem;
use crate::process::launcher::Worker;
use std::path::PathBuf;
use std::time::Duration;

/// A finding is repeated this often, or until the repeats have used this much time.
const REPEATS: usize = 12;
const REPEAT_TIME: Duration = Duration::from_secs(2);

pub struct Confirmed {
    pub finding: Finding,
    pub cause: Option<Cause>,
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

impl Confirmed {
    pub fn new(finding: Finding, solution: &BuiltSolution, worker: &mut Worker) -> Result<Self> {
        let case = finding.example.write_in(&worker.folder)?;
        let cause = find_cause(&finding.trial, solution, &case, worker)?;
        // A run over a limit has been repeated already, with a higher limit.
        let count = if finding.is_over_limit() { 0 } else { REPEATS };
        let (mut repeats, deadline) = (Vec::new(), worker.time_used + REPEAT_TIME);
        while repeats.len() < count && (repeats.len() < 2 || worker.time_used < deadline) {
            repeats.push(!solution.trial(&case, worker)?.verdict().passes());
        }
        Ok(Self {
            finding,
            cause,
            repeats,
            fate: Fate::Unsaved,
        })
    }

    pub fn status(&self) -> Status {
        match (&self.fate, &self.cause) {
            (Fate::Disputed(..), _)
            | (_, Some(Cause::CheckerRejectsAnswer | Cause::CheckerNeedsAnswer)) => {
                Status::SetupFailed
            }
            _ => Status::SolutionFailed,
        }
    }

    /// Tries the reference on the saved cases, if the finding rests on its answer.
    pub fn try_reference(
        &mut self,
        reference: &Producer,
        solution: &BuiltSolution,
        worker: &mut Worker,
    ) -> Result<()> {
        if self.finding.example.answer.is_some() {
            if let Some((case, verdict)) = dispute(reference, &solution.grader, worker)? {
                self.fate = Fate::Disputed(case, verdict);
            }
        }
        Ok(())
    }

    /// Saves it if the solution is to blame and has failed again. A hunt that is repeated finds the
    /// same case, and that is not saved twice.
    pub fn save(&mut self, problem: &Problem) -> Result<()> {
        let has_failed_again = self.repeats.is_empty() || self.repeats.contains(&true);
        if !has_failed_again || self.status() == Status::SetupFailed {
            return Ok(());
        }
        let (example, mut folder) = (&self.finding.example, problem.testdata()?);
        let mut answer = Some(example.answer.as_deref().unwrap_or_default());
        if example.is_unanswered {
            folder.push(UNANSWERED);
            answer = None;
        }
        let name = match cases::holding(&folder, "stress-", &example.input, answer) {
            Some(name) => name,
            None => cases::save_numbered(&folder, "stress", &example.input, answer)?,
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
