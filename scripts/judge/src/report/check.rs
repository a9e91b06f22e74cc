//! The report of `check`: a row for each case of one problem, or a row for each of many problems.

use super::evidence;
use super::terminal::{note, say, say_coloured, Colour, Progress};
use crate::base::error::{Error, Result, Status};
use crate::base::text::shown;
use crate::base::text::with_commas;
use crate::base::text::{counted, escape, pad, width};
use crate::judging::trial::{BuiltProblem, Trial};
use crate::problem::cases::Case;
use crate::process::job::MB;
use std::path::Path;
use std::time::Duration;

const INDENT: &str = "       ";
/// Longer names push their own row out of line, and not every row.
const MAX_NAME_WIDTH: usize = 48;

pub struct Report {
    pub progress: Progress,
    pub status: Status,
    row_per_case: bool,
    name_width: usize,
    passed: usize,
    failed: usize,
    current: Tally,
}

/// What is known of the problem whose cases are arriving.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    cpu: Duration,
    peak_bytes: u64,
    /// The first failure's verdict and explanation.
    failure: Option<(&'static str, Vec<String>)>,
    first_warning: Option<String>,
    warnings: usize,
    error: Option<Error>,
}

impl Report {
    /// `names` are those of the rows to come.
    pub fn new<'a>(row_per_case: bool, names: impl Iterator<Item = &'a str>) -> Self {
        Self {
            progress: Progress::new(),
            status: Status::Passed,
            row_per_case,
            name_width: names
                .map(|name| width(&escape(name)))
                .max()
                .unwrap_or(0)
                .min(MAX_NAME_WIDTH),
            passed: 0,
            failed: 0,
            current: Tally::default(),
        }
    }

    /// A problem that could not be run. All its cases count as failed.
    pub fn unfit_problem<'a>(
        &mut self,
        name: &str,
        errors: impl Iterator<Item = &'a Error>,
        cases: usize,
    ) {
        self.progress.erase();
        self.failed += cases.max(1);
        for error in errors {
            self.status = self.status.max(error.status);
            if error.status == Status::SetupFailed {
                note(format!("error: {name}: {error}"));
            } else {
                say_coloured("  ", Colour::Red, "CE ", &format!("  {name}"));
                error
                    .message
                    .lines()
                    .for_each(|line| say(format!("{INDENT}{line}")));
            }
        }
    }

    pub fn start_problem(&mut self, name: &str, built_problem: &BuiltProblem) {
        if self.row_per_case {
            self.progress.erase();
            let settings = &built_problem.grader.settings;
            say(format!(
                "{name}: {} ms, {} MB",
                settings.time.as_millis(),
                settings.memory_mb
            ));
        }
    }

    pub fn case(&mut self, case: &Case, trial: Result<Trial>) {
        let tally = &mut self.current;
        let trial = match trial {
            Ok(trial) => trial,
            Err(error) => {
                tally.failed += 1;
                tally.error.get_or_insert_with(|| {
                    Error::setup(format!("case {}: {error}", escape(&case.name)))
                });
                return;
            }
        };
        let verdict = trial.verdict();
        *if verdict.is_right() {
            &mut tally.passed
        } else {
            &mut tally.failed
        } += 1;
        tally.cpu = tally.cpu.max(trial.run.cpu);
        tally.peak_bytes = tally.peak_bytes.max(trial.run.peak_bytes);
        if let Some(warning) = evidence::warning(&trial) {
            tally.warnings += 1;
            tally
                .first_warning
                .get_or_insert_with(|| format!("{}: {warning}", case.name));
        }
        // Three explanations fit a screen, and the rest mostly say the same.
        let is_explained = !verdict.is_right() && tally.failed <= 3;
        let mut explanation = if is_explained {
            evidence::of_trial(&trial, case)
        } else {
            Vec::new()
        };
        if self.row_per_case {
            self.row(
                verdict.code(),
                &case.name,
                &figures(trial.run.cpu, trial.run.peak_bytes),
                &explanation,
            );
        } else if is_explained && tally.failure.is_none() {
            explanation.insert(0, format!("case      {}", case.name));
            tally.failure = Some((verdict.code(), explanation));
        }
    }

    pub fn finish_problem(&mut self, name: &str, built_problem: &BuiltProblem, bundle_path: &Path) {
        let tally = std::mem::take(&mut self.current);
        let bundle = &built_problem.submission.bundle;
        self.progress.erase();
        self.passed += tally.passed;
        self.failed += tally.failed;
        if !self.row_per_case && (tally.error.is_none() || tally.failure.is_some()) {
            let (code, explanation) = tally.failure.unwrap_or(("AC", Vec::new()));
            let cases = format!("{}/{}", tally.passed, tally.passed + tally.failed);
            let figures = figures(tally.cpu, tally.peak_bytes);
            self.row(
                code,
                name,
                &format!("{cases:>9}{figures}  {}", shown(bundle_path)),
                &explanation,
            );
        }
        let of_cases = tally.first_warning.map(|first| match tally.warnings - 1 {
            0 => first,
            more => format!("{first} (and warnings for {})", counted(more, "more case")),
        });
        for warning in bundle.warnings.iter().chain(&of_cases) {
            say_coloured("  ", Colour::Yellow, "warning:", &format!(" {warning}"));
        }
        if self.row_per_case {
            say(format!(
                "bundle: {} ({} bytes)",
                shown(bundle_path),
                with_commas(bundle.text.len() as u64)
            ));
        }
        if let Some(error) = tally.error {
            self.status = Status::SetupFailed;
            note(format!("error: {name}: {error}"));
        } else if tally.failed > 0 {
            self.status = self.status.max(Status::SolutionFailed);
        }
    }

    pub fn finish(mut self) -> Status {
        self.progress.erase();
        let colour = if self.failed == 0 {
            Colour::Green
        } else {
            Colour::Red
        };
        say_coloured(
            "",
            colour,
            &format!("{} passed, {} failed", self.passed, self.failed),
            "",
        );
        self.status
    }

    fn row(&mut self, code: &str, name: &str, figures: &str, explanation: &[String]) {
        self.progress.erase();
        let colour = if code == "AC" {
            Colour::Green
        } else {
            Colour::Red
        };
        say_coloured(
            "  ",
            colour,
            &pad(code, 3),
            &format!("  {}{figures}", pad(&escape(name), self.name_width)),
        );
        explanation
            .iter()
            .for_each(|line| say(format!("{INDENT}{line}")));
    }
}

fn figures(cpu: Duration, peak_bytes: u64) -> String {
    format!(
        "{:>7} ms{:>8.1} MB",
        cpu.as_millis(),
        peak_bytes as f64 / MB as f64
    )
}
