//! The report of `check`: a row for each case of one problem, or a row for each of many problems.

use super::evidence;
use crate::base::error::{Error, Result, Status};
use crate::base::terminal::{
    note_error, say, say_coloured, show_compiler_messages, Colour, Progress, MAX_COMPILER_MESSAGES,
};
use crate::base::text::{counted, escape, pad, shown, width, with_commas};
use crate::compile::compiler::{Compiler, Fit};
use crate::judging::check::{Event, Ready, Review};
use crate::judging::verdict::{Code, Outcome};
use crate::problem::cases::{Case, Found};
use crate::problem::lookup::Problem;
use crate::problem::template::is_untouched;
use crate::process::limits::MB;
use crate::submit::both_builds::BothBuilds;
use std::io;
use std::time::Duration;

const INDENT: &str = "       ";
/// Longer names push their own row out of line, and not every row.
const MAX_NAME_WIDTH: usize = 48;

pub struct Report {
    pub names_compiler: bool,
    progress: Progress,
    status: Status,
    row_per_case: bool,
    name_width: usize,
    passed: usize,
    failed: usize,
    /// In so many problems, a fault of the set-up has left cases without a verdict.
    unjudged: usize,
    current: Tally,
}

/// What is known of the problem whose cases are arriving.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    worst: Figures,
    has_timed_out: bool,
    failure: Option<(Code, Vec<String>)>,
    /// For each kind of warning, its first text and the number of further cases that have it.
    warnings: [Option<(String, usize)>; 4],
    error: Option<Error>,
}

#[derive(Clone, Copy, Default)]
struct Figures {
    milliseconds: u128,
    /// The time limit, if a run was killed for its time.
    killed_past: Option<Duration>,
    peak_bytes: u64,
}

/// The file in `target/submit`, and how to submit it.
struct Paste {
    path: String,
    bytes: usize,
    language: Option<String>,
}

impl Paste {
    fn of(ready: &Ready) -> Option<Self> {
        let built = ready.built.as_ref()?;
        Some(Self {
            path: shown(built.published.as_ref()?),
            bytes: built.submission.bundle.text.len(),
            language: built.submission.language_for(ready.problem),
        })
    }

    fn end_of_row(&self) -> String {
        match &self.language {
            Some(language) => format!("  {} as {language}", self.path),
            None => format!("  {}", self.path),
        }
    }

    fn say(&self) {
        let bytes = with_commas(self.bytes as u64);
        say(format!("bundle: {} ({bytes} bytes)", self.path));
        if let Some(language) = &self.language {
            say(format!("submit as {language}"));
        }
    }
}

impl Report {
    pub fn new(problems: &[Problem], cases: &[Result<Found>]) -> Self {
        let names: Vec<_> = match cases {
            [Ok(only)] => only.cases.iter().map(|case| case.name.clone()).collect(),
            [Err(_)] => Vec::new(),
            _ => problems.iter().map(Problem::label).collect(),
        };
        let widest = names.iter().map(|name| width(&escape(name))).max();
        Self {
            names_compiler: true,
            progress: Progress::new(),
            status: Status::Passed,
            row_per_case: problems.len() == 1,
            name_width: widest.unwrap_or(0).min(MAX_NAME_WIDTH),
            passed: 0,
            failed: 0,
            unjudged: 0,
            current: Tally::default(),
        }
    }

    pub fn observe(&mut self, event: Event) {
        match event {
            Event::Progress(status) => self.progress.show(status),
            Event::Unfit(problem, errors, cases) => self.unfit_problem(problem, &errors, cases),
            Event::Started(ready) => self.start_problem(ready),
            Event::Judged(ready, case, review) => self.case(ready, case, *review),
            Event::Finished(ready) => self.finish_problem(ready),
        }
    }

    pub fn finish(self) -> Status {
        if self.unjudged > 0 {
            let problems = counted(self.unjudged, "problem");
            say(format!(
                "{problems} not fully judged, since the set-up is wrong"
            ));
        }
        let total = format!("{} passed, {} failed", self.passed, self.failed);
        let colour = Colour::green_if(self.status == Status::Passed);
        say_coloured("", colour, &total, "");
        self.status
    }

    /// If the solution is at fault, all its cases count as failed.
    fn unfit_problem(&mut self, problem: &Problem, errors: &[Error], cases: usize) {
        let name = &problem.label();
        let is_solutions = |error: &Error| error.status == Status::SolutionFailed;
        match errors.iter().any(is_solutions) {
            true => self.failed += cases.max(1),
            false => self.unjudged += 1,
        }
        for error in errors {
            self.status = self.status.max(error.status);
            if error.status == Status::SetupFailed {
                note_error(&format!("{name}: "), error);
                continue;
            } else if !self.row_per_case && is_untouched(problem) {
                self.not_started(name);
                continue;
            }
            let lines = Vec::from_iter(error.to_string().lines().map(str::to_owned));
            self.row(Code::CompileError, name, "", &lines);
            let (indent, count) = if self.row_per_case {
                ("", MAX_COMPILER_MESSAGES)
            } else {
                (INDENT, 1)
            };
            show_compiler_messages(io::stdout(), indent, error.compiler_errors.iter(), count);
        }
    }

    fn start_problem(&self, ready: &Ready) {
        if !self.row_per_case {
            return;
        }
        let Some(BothBuilds {
            submission,
            checked,
            ..
        }) = &ready.built
        else {
            say(limits_of(ready));
            return evidence::of_solution_file(ready.problem)
                .iter()
                .for_each(say);
        };
        let warnings = checked.warnings.iter().map(|warning| &warning.rendered);
        show_compiler_messages(io::stdout(), "", warnings, MAX_COMPILER_MESSAGES);
        say(limits_of(ready));
        if self.names_compiler {
            say(compiler_of(&submission.compiler));
        }
        submission.bundle.shortcuts.note.iter().for_each(say);
    }

    fn case(&mut self, ready: &Ready, case: &Case, review: Result<Review>) {
        let tally = &mut self.current;
        let review = match review {
            Ok(review) => review,
            Err(error) => {
                tally.error.get_or_insert_with(|| {
                    Error::setup(format!("case {}: {error}", escape(&case.name)))
                });
                return;
            }
        };
        let (trial, verdict) = (&review.trial, review.trial.verdict());
        let figures = Figures::of(&trial.judged, ready.solution.grader.settings.time);
        tally.passed += usize::from(verdict.passes());
        tally.failed += usize::from(!verdict.passes());
        tally.worst = tally.worst.max(figures);
        tally.has_timed_out |= verdict.code() == Code::TimeLimit;
        for (known, warning) in tally.warnings.iter_mut().zip(evidence::warnings(trial)) {
            match (known, warning) {
                (Some((_, more)), Some(_)) => *more += 1,
                (known, Some(first)) => *known = Some((format!("{}: {first}", case.name), 0)),
                (_, None) => {}
            }
        }
        let mut explanation = Vec::new();
        if review.is_explained {
            explanation = evidence::of_review(&review, ready, case);
        }
        if self.row_per_case {
            let code = if case.is_unanswered && verdict.passes() {
                Code::Ran
            } else {
                verdict.code()
            };
            self.row(code, &case.name, &figures.text(), &explanation);
        } else if !verdict.passes() && tally.failure.is_none() {
            explanation.insert(0, format!("case      {}", case.name));
            tally.failure = Some((verdict.code(), explanation));
        }
    }

    fn finish_problem(&mut self, ready: &Ready) {
        let mut tally = std::mem::take(&mut self.current);
        let name = &ready.problem.label();
        let paste = Paste::of(ready);
        self.passed += tally.passed;
        self.failed += tally.failed;
        let has_only_failed = tally.failed > 0 && tally.error.is_none();
        if !self.row_per_case && has_only_failed && is_untouched(ready.problem) {
            self.status = self.status.max(Status::SolutionFailed);
            return self.not_started(name);
        }
        tally.error = tally.error.or(ready.found.shortfall.clone());
        if !self.row_per_case && (tally.error.is_none() || tally.failure.is_some()) {
            let (code, explanation) = tally.failure.unwrap_or((Code::Accepted, Vec::new()));
            let cases = format!("{}/{}", tally.passed, ready.found.cases.len());
            let mut figures = format!("{cases:>9}{}", tally.worst.text());
            figures.extend(paste.as_ref().map(Paste::end_of_row));
            self.row(code, name, &figures, &explanation);
        }
        if let Some(built) = ready.built.as_ref().filter(|_| !self.row_per_case) {
            let warnings = built.checked.warnings.iter().map(|warning| &warning.brief);
            show_compiler_messages(io::stdout(), INDENT, warnings, 1);
        }
        if let Some(line) = &ready.found.strays {
            say(format!("  {line}"));
        }
        let bundles = ready.built.iter().map(|built| &built.submission.bundle);
        let mut warnings = Vec::from_iter(bundles.flat_map(|bundle| bundle.warnings.clone()));
        warnings.extend(ready.problem.half_renamed().map(|fault| fault.message));
        for (first, more) in tally.warnings.into_iter().flatten() {
            warnings.push(match more {
                0 => first,
                _ => format!("{first} (and {})", counted(more, "more case")),
            });
        }
        if let Some(line) = evidence::of_slow_python(ready.problem).filter(|_| tally.has_timed_out)
        {
            say(format!("  {line}"));
        }
        for warning in warnings {
            say_coloured("  ", Colour::Yellow, "warning:", &format!(" {warning}"));
        }
        if let Some(paste) = paste.filter(|_| self.row_per_case) {
            paste.say();
        }
        if let Some(error) = tally.error {
            self.status = Status::SetupFailed;
            self.unjudged += 1;
            note_error(&format!("{name}: "), &error);
        } else if tally.failed > 0 {
            self.status = self.status.max(Status::SolutionFailed);
        }
    }

    fn not_started(&self, name: &str) {
        let name = pad(&escape(name), self.name_width);
        say(format!("{INDENT}{name}  not started"));
    }

    fn row(&self, code: Code, name: &str, figures: &str, explanation: &[String]) {
        let colour = Colour::green_if(matches!(code, Code::Accepted | Code::Ran));
        let rest = format!("  {}{figures}", pad(&escape(name), self.name_width));
        say_coloured("  ", colour, &format!("{code:<3}"), rest.trim_end());
        explanation
            .iter()
            .for_each(|line| say(format!("{INDENT}{line}")));
    }
}

fn limits_of(ready: &Ready) -> String {
    let (problem, settings) = (ready.problem, &ready.solution.grader.settings);
    let origin = |key| if problem.sets(key) { "" } else { " (default)" };
    let [time, memory] = ["time-limit-ms", "memory-limit-mb"].map(origin);
    let stack = match (settings.limits().capped_stack_mb(), settings.stack_mb) {
        (Some(most), _) => format!(", {most} MB of stack, as this machine allows no more"),
        (None, Some(size)) => format!(", {size} MB of stack"),
        (None, None) => String::new(),
    };
    format!(
        "{}: {} ms{time}, {} MB{memory}{stack}",
        match problem.solution_file {
            Some(_) => problem.name().to_owned(),
            None => problem.label(),
        },
        settings.time.as_millis(),
        settings.memory_mb,
    )
}

fn compiler_of(compiler: &Compiler) -> String {
    let fit = match &compiler.fit {
        Fit::Given => String::new(),
        Fit::Toolchain(name) => format!(", from the toolchain {name}"),
        Fit::SameAsJudge(_) => ", as on the judge".to_owned(),
        Fit::OlderThanJudge(minor) | Fit::NewerThanJudge(minor) => {
            format!("; for the judge's own, type: rustup toolchain install 1.{minor}")
        }
        Fit::JudgeUnknown => "; for the judge's own, set rust-version in Cargo.toml".to_owned(),
    };
    format!("built by {}{fit}", compiler.name())
}

impl Figures {
    fn of(outcome: &Outcome, time_limit: Duration) -> Self {
        let was_killed =
            outcome.verdict.code() == Code::TimeLimit && outcome.run.status.code().is_none();
        Self {
            milliseconds: outcome.run.milliseconds(),
            killed_past: was_killed.then_some(time_limit),
            peak_bytes: outcome.run.peak_bytes,
        }
    }

    fn max(self, other: Self) -> Self {
        Self {
            milliseconds: self.milliseconds.max(other.milliseconds),
            killed_past: self.killed_past.or(other.killed_past),
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
        }
    }

    fn text(self) -> String {
        let time = match self.killed_past {
            Some(limit) => format!(">{}", limit.as_millis()),
            None => self.milliseconds.to_string(),
        };
        format!("{time:>7} ms{:>8.1} MB", self.peak_bytes as f64 / MB as f64)
    }
}
