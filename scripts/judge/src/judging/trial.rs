//! Runs one case on both builds of a problem.

use super::verdict::{Grader, Outcome, Verdict};
use crate::base::error::{Context, Result};
use crate::base::files::{create_folder, folder_of, Scratch};
use crate::problem::cases::Case;
use crate::process::job::{Job, Run};
use crate::process::launcher::Launcher;
use crate::submit::submission::Submission;
use std::fs;
use std::path::{Path, PathBuf};

/// A problem that is ready to be judged.
pub struct BuiltProblem {
    pub submission: Submission,
    pub checked_program: PathBuf,
    pub grader: Grader,
    /// Where wrong outputs are kept.
    pub output_folder: PathBuf,
}

pub struct Trial {
    /// The bundle's time and memory.
    pub run: Run,
    pub bundle: Outcome,
    pub checked: Outcome,
    pub kept_output: Option<PathBuf>,
}

impl Trial {
    /// The bundle's verdict, unless only the checked build has failed.
    pub fn verdict(&self) -> &Verdict {
        let checked = &self.checked.verdict;
        match self.bundle.verdict.is_right() && !checked.ran_out_of_time_or_memory() {
            true => checked,
            false => &self.bundle.verdict,
        }
    }
}

pub struct Worker {
    // Fields drop in order, so the job is dead before its folder goes.
    launcher: Launcher,
    folder: Scratch,
}

impl Worker {
    pub fn start(parent_folder: &Path) -> Result<Self> {
        Ok(Self {
            launcher: Launcher::start()?,
            folder: Scratch::inside(parent_folder)?,
        })
    }

    pub fn judge(&mut self, built_problem: &BuiltProblem, case: &Case) -> Result<Trial> {
        let BuiltProblem {
            submission, grader, ..
        } = built_problem;
        let keep_at = built_problem
            .output_folder
            .join(format!("{}.out", case.name));
        let mut kept_output = None;
        let mut attempt = |program: &Path, limits| {
            let job = Job {
                program: program.to_owned(),
                input: case.input.clone(),
                output: self.folder.join("stdout"),
                errors: self.folder.join("stderr"),
                limits,
            };
            let run = self.launcher.run(&job)?;
            let outcome = grader.grade(&job, run, &case.answer)?;
            if outcome.verdict.code() == "WA" && kept_output.is_none() {
                keep(&job.output, &keep_at)?;
                kept_output = Some(keep_at.clone());
            }
            // Some file systems write a file to disk at once when it is truncated and filled again.
            let _ = fs::remove_file(&job.output);
            Ok((run, outcome))
        };
        let limits = grader.limits(&case.answer)?;
        let (run, mut bundle) = attempt(&submission.program, limits)?;
        // After a runaway, the second run is only worth a panic that explains it.
        let is_runaway = bundle.verdict.ran_out_of_time_or_memory();
        let (_, checked) = attempt(
            &built_problem.checked_program,
            if is_runaway {
                limits
            } else {
                limits.generous()
            },
        )?;
        for line in &mut bundle.stderr {
            *line = submission.bundle.locate(line);
        }
        if kept_output.is_none() {
            let _ = fs::remove_file(&keep_at);
        }
        Ok(Trial {
            run,
            bundle,
            checked,
            kept_output,
        })
    }
}

fn keep(output: &Path, place: &Path) -> Result<()> {
    create_folder(folder_of(place))?;
    fs::rename(output, place)
        .or_else(|_| fs::copy(output, place).map(drop))
        .cannot("write", place)
}
