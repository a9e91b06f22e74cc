//! Runs one case on both builds of a problem.

use super::grader::{normalised_copy, Grader};
use super::verdict::{Code, Outcome, Verdict};
use crate::base::error::{Context, Result};
use crate::base::excerpt::start_of;
use crate::base::files::{create_folder, folder_of, Scratch};
use crate::problem::cases::Case;
use crate::process::job::{Job, Program};
use crate::process::launcher::Launcher;
use crate::process::limits::Limits;
use std::fs;
use std::path::{Path, PathBuf};

/// The two programs of a solution, and the rules that they are held to.
pub struct BuiltSolution {
    pub bundle: PathBuf,
    pub checked: PathBuf,
    pub grader: Grader,
}

pub struct Trial {
    /// Its time and memory are those that count.
    pub bundle: Outcome,
    pub checked: Outcome,
    pub kept_output: Option<PathBuf>,
    /// What the input file has that makes the solution fail, although the judge's file will not.
    pub input_quirk: Option<&'static str>,
}

impl Trial {
    /// The bundle's outcome, unless only the checked build has failed.
    pub fn decisive(&self) -> &Outcome {
        match self.bundle.verdict.is_right() && !self.checked.verdict.ran_out_of_time_or_memory() {
            true => &self.checked,
            false => &self.bundle,
        }
    }

    pub fn verdict(&self) -> &Verdict {
        &self.decisive().verdict
    }
}

/// Runs one program at a time, in a folder of its own.
pub struct Worker {
    // Fields drop in order, so the job is dead before its folder goes.
    pub launcher: Launcher,
    pub folder: Scratch,
}

impl Worker {
    pub fn new(launcher: Launcher, parent_folder: &Path) -> Result<Self> {
        Ok(Self {
            launcher,
            folder: Scratch::inside(parent_folder)?,
        })
    }

    pub fn attempt(
        &mut self,
        program: &Path,
        grader: &Grader,
        case: &Case,
        limits: Limits,
    ) -> Result<Outcome> {
        let job =
            Job::new(Program::at(program), limits, &self.folder, "solution").reading(&case.input);
        grader.grade(&job, case, &mut self.launcher)
    }

    /// A wrong output, or the dialogue of any failure, is kept at `keep_at`.
    pub fn trial(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        keep_at: &Path,
    ) -> Result<Trial> {
        let (grader, mut kept_output) = (&solution.grader, None);
        let mut attempt = |program: &Path, limits| {
            let outcome = self.attempt(program, grader, case, limits)?;
            let code = outcome.verdict.code();
            if kept_output.is_none()
                && (code == Code::WrongAnswer || code != Code::Accepted && grader.is_interactive())
            {
                keep(&self.folder.join("solution.stdout"), keep_at)?;
                kept_output = Some(keep_at.to_owned());
            }
            Ok(outcome)
        };
        let limits = grader.limits(case)?;
        let bundle = attempt(&solution.bundle, limits)?;
        // After a runaway, the second run is only worth a panic that explains it.
        let is_runaway = bundle.verdict.ran_out_of_time_or_memory();
        let checked = attempt(
            &solution.checked,
            if is_runaway {
                limits
            } else {
                limits.generous()
            },
        )?;
        if kept_output.is_none() {
            let _ = fs::remove_file(keep_at);
        }
        let may_be_misread = matches!(
            bundle.verdict.code(),
            Code::RuntimeError | Code::WrongAnswer
        ) && !grader.is_interactive();
        let input_quirk = if may_be_misread {
            self.input_quirk(solution, case, limits)?
        } else {
            None
        };
        Ok(Trial {
            bundle,
            checked,
            kept_output,
            input_quirk,
        })
    }

    /// A quirk is the cause if the bundle passes without it.
    fn input_quirk(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        limits: Limits,
    ) -> Result<Option<&'static str>> {
        let start = start_of(&case.input, 1 << 20).cannot("read", &case.input)?;
        let quirk = match (
            start.starts_with("\u{feff}".as_bytes()),
            start.contains(&b'\r'),
        ) {
            (true, true) => "a byte-order mark and CRLF line ends",
            (true, false) => "a byte-order mark",
            (false, true) => "CRLF line ends",
            (false, false) => return Ok(None),
        };
        let Ok(input) = normalised_copy(&case.input, self.folder.join("normalised.in")) else {
            return Ok(None);
        };
        let clean = Case {
            name: case.name.clone(),
            input,
            answer: case.answer.clone(),
        };
        Ok(self
            .attempt(&solution.bundle, &solution.grader, &clean, limits)?
            .verdict
            .is_right()
            .then_some(quirk))
    }
}

fn keep(output: &Path, place: &Path) -> Result<()> {
    create_folder(folder_of(place))?;
    fs::rename(output, place)
        .or_else(|_| fs::copy(output, place).map(drop))
        .cannot("write", place)
}
