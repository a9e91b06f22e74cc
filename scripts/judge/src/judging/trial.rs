//! Runs one case on both builds of a problem.

use super::grader::{normalised_copy, Grader};
use super::verdict::{Code, Outcome, Verdict};
use crate::base::error::{Context, Result};
use crate::base::excerpt::start_of;
use crate::base::files::{create_folder, folder_of, Scratch};
use crate::compile::cache::BuildCache;
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use crate::problem::settings::NamedFiles;
use crate::process::job::{Job, Program};
use crate::process::launcher::Launcher;
use crate::process::limits::{Limit, Limits};
use crate::submit::both_builds::BothBuilds;
use std::fs;
use std::path::{Path, PathBuf};

/// The programs of a solution, and the rules that they are held to.
pub struct BuiltSolution {
    pub bundle: PathBuf,
    /// `None` if there is only one build, as under plain `cargo test`.
    pub checked: Option<PathBuf>,
    pub grader: Grader,
}

impl BuiltSolution {
    /// Compiles the problem's checker and interactor.
    pub fn of(built: &BothBuilds, problem: &Problem, cache: &BuildCache) -> Result<Self> {
        Ok(Self {
            bundle: built.submission.program.clone(),
            checked: Some(built.checked.path.clone()),
            grader: Grader::new(problem, cache)?,
        })
    }
}

/// The verdict on a case.
pub struct Trial {
    /// Its time and memory are those that count.
    pub bundle: Outcome,
    pub checked: Option<Outcome>,
    pub kept_output: Option<PathBuf>,
    pub cause: Option<Cause>,
}

/// What may explain a failure, other than the solution's logic.
pub enum Cause {
    /// What the input file has that makes the solution fail, although the judge's file will not.
    InputQuirk(&'static str),
    Utf16Input,
    CheckerRejectsAnswer,
    NamedFiles(NamedFiles),
}

impl Trial {
    /// The bundle's verdict, unless only the checked build has failed.
    pub fn verdict(&self) -> &Verdict {
        match (&self.bundle.verdict, &self.checked) {
            (verdict, Some(checked))
                if verdict.passes() && !checked.verdict.ran_out_of_time_or_memory() =>
            {
                &checked.verdict
            }
            (verdict, _) => verdict,
        }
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

    pub fn run_bundle(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        limits: Limits,
    ) -> Result<Outcome> {
        let program = Program::at(&solution.bundle);
        let job = Job::new(program, limits, &self.folder, "bundle");
        solution.grader.grade(job, case, &mut self.launcher)
    }

    pub fn trial(&mut self, solution: &BuiltSolution, case: &Case) -> Result<Trial> {
        let mut limits = solution.grader.limits(case)?;
        let bundle = self.run_bundle(solution, case, limits)?;
        // After a runaway, the second run is only worth a panic that explains it, and no long wait.
        if !bundle.verdict.ran_out_of_time_or_memory() {
            limits = limits.generous();
        }
        let run_checked = |program| {
            let job = Job::new(Program::at(program), limits, &self.folder, "checked");
            solution.grader.grade(job, case, &mut self.launcher)
        };
        let mut checked = None;
        if bundle.run.exceeded != Some(Limit::Dialogue) {
            checked = solution.checked.as_ref().map(run_checked).transpose()?;
        }
        Ok(Trial {
            checked,
            bundle,
            kept_output: None,
            cause: None,
        })
    }

    /// Keeps the last trial's wrong output, or the dialogue of any failure, at `place`.
    pub fn keep_output(&self, trial: &mut Trial, grader: &Grader, place: PathBuf) -> Result<()> {
        let is_worth_keeping = |outcome: &Outcome| match outcome.verdict.code() {
            Code::Accepted => false,
            code => code == Code::WrongAnswer || grader.is_interactive(),
        };
        let _ = fs::remove_file(&place);
        let output = match &trial.checked {
            _ if is_worth_keeping(&trial.bundle) => self.folder.join("bundle.stdout"),
            Some(checked) if is_worth_keeping(checked) => self.folder.join("checked.stdout"),
            _ => return Ok(()),
        };
        create_folder(folder_of(&place))?;
        fs::rename(output, &place).cannot("write", &place)?;
        trial.kept_output = Some(place);
        Ok(())
    }

    pub fn find_cause(
        &mut self,
        trial: &Trial,
        solution: &BuiltSolution,
        case: &Case,
    ) -> Result<Option<Cause>> {
        let grader = &solution.grader;
        let may_have_one = matches!(
            trial.bundle.verdict,
            Verdict::Crashed(_) | Verdict::Differs(_) | Verdict::Rejected(..)
        );
        if !may_have_one || grader.is_interactive() {
            return Ok(None);
        }
        if trial.bundle.verdict.code() == Code::WrongAnswer
            && grader.takes_answer(case, case, &self.folder, &mut self.launcher) == Some(false)
        {
            return Ok(Some(Cause::CheckerRejectsAnswer));
        }
        let start = start_of(&case.input, 1 << 20).cannot("read", &case.input)?;
        // A byte-order mark, or else the zero half of an ASCII character.
        if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] = start[..] {
            return Ok(Some(Cause::Utf16Input));
        }
        let files = Some(grader.settings.files.clone()).filter(NamedFiles::has_any);
        let quirk = self
            .input_quirk(&start, solution, case)?
            .map(Cause::InputQuirk);
        Ok(quirk.or(files.map(Cause::NamedFiles)))
    }

    /// A quirk is the cause if the bundle passes without it.
    fn input_quirk(
        &mut self,
        start: &[u8],
        solution: &BuiltSolution,
        case: &Case,
    ) -> Result<Option<&'static str>> {
        let has_mark = start.starts_with("\u{feff}".as_bytes());
        let quirk = match (has_mark, start.contains(&b'\r')) {
            (true, true) => "a byte-order mark and CRLF line ends",
            (true, false) => "a byte-order mark",
            (false, true) => "CRLF line ends",
            (false, false) => return Ok(None),
        };
        let Ok(input) = normalised_copy(&case.input, self.folder.join("normalised.in")) else {
            return Ok(None);
        };
        let clean = Case {
            input,
            ..case.clone()
        };
        let outcome = self.run_bundle(solution, &clean, solution.grader.limits(case)?)?;
        Ok(outcome.verdict.passes().then_some(quirk))
    }
}
