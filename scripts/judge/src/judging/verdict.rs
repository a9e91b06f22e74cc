//! Turns a finished run into a verdict and the evidence for it.

use super::compare::first_difference;
use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::{end_of_stderr, Spot};
use crate::base::files::folder_of;
use crate::base::line_ends::Normalised;
use crate::base::text::shown;
use crate::compile::rustc::Builds;
use crate::problem::lookup::{Problem, Settings};
use crate::process::job::{Job, Limit, Limits, Run, FIXED_OUTPUT_LIMIT, MB};
use crate::process::sys;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

const CHECKER_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(5),
    memory_bytes: 2048 * MB,
    output_bytes: FIXED_OUTPUT_LIMIT,
};

pub enum Verdict {
    Right,
    /// The expected and the actual output where they first differ.
    Differs(Box<[Spot; 2]>),
    /// What the checker said.
    Rejected(Vec<String>),
    Exceeded(Limit, Limits),
    Crashed(ExitStatus),
}

impl Verdict {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Right => "AC",
            Self::Differs(_) | Self::Rejected(_) => "WA",
            Self::Exceeded(Limit::Cpu | Limit::Wall, _) => "TLE",
            Self::Exceeded(Limit::Memory, _) => "MLE",
            Self::Exceeded(Limit::Output, _) => "OLE",
            Self::Crashed(_) => "RE",
        }
    }

    pub fn is_right(&self) -> bool {
        matches!(self, Self::Right)
    }

    pub fn ran_out_of_time_or_memory(&self) -> bool {
        matches!(
            self,
            Self::Exceeded(Limit::Cpu | Limit::Wall | Limit::Memory, _)
        )
    }
}

pub struct Outcome {
    pub verdict: Verdict,
    /// The end of stderr.
    pub stderr: Vec<String>,
}

/// One problem's rules.
pub struct Grader {
    pub settings: Settings,
    checker_program: Option<PathBuf>,
}

impl Grader {
    /// Compiles the checker, if it is a Rust file.
    pub fn new(problem: &Problem, builds: &Builds) -> Result<Self> {
        let settings = problem.settings()?;
        let checker_program = match &settings.checker {
            Some(source)
                if source
                    .extension()
                    .is_some_and(|extension| extension == "rs") =>
            {
                let text = fs::read_to_string(source).cannot("read", source)?;
                let name = format!("{}.checker", problem.name());
                let built = builds.program(&name, &text, problem.package.binary()?.edition)?;
                Some(built.map_err(|errors| {
                    let errors = errors.replace(crate::compile::rustc::FILE_NAME, &shown(source));
                    Error::setup(format!("the checker does not compile:\n{errors}"))
                })?)
            }
            executable => executable.clone(),
        };
        Ok(Self {
            settings,
            checker_program,
        })
    }

    pub fn limits(&self, answer: &Path) -> Result<Limits> {
        let usual = 2 * fs::metadata(answer).cannot("read", answer)?.len() + (256 << 10);
        let has_one_answer = self.checker_program.is_none() && self.settings.tolerance.is_none();
        Ok(Limits {
            cpu: self.settings.time,
            memory_bytes: self.settings.memory_mb * MB,
            output_bytes: if has_one_answer {
                usual
            } else {
                usual.max(FIXED_OUTPUT_LIMIT)
            },
        })
    }

    pub fn grade(&self, job: &Job, run: Run, answer: &Path) -> Result<Outcome> {
        let stderr = end_of_stderr(&job.errors).cannot("read", &job.errors)?;
        // An allocation that the system refuses outright never shows in the memory figure.
        let was_refused_memory = run.status.signal().is_some()
            && stderr
                .iter()
                .any(|line| line.starts_with("memory allocation of "));
        let verdict = match (run.exceeded, &self.checker_program) {
            (Some(limit), _) => Verdict::Exceeded(limit, job.limits),
            _ if was_refused_memory => Verdict::Exceeded(Limit::Memory, job.limits),
            _ if !run.status.success() => Verdict::Crashed(run.status),
            (None, Some(checker)) => self.ask_checker(checker, job, answer)?,
            (None, None) => self.compare(answer, &job.output).cannot("read", answer)?,
        };
        Ok(Outcome { verdict, stderr })
    }

    fn compare(&self, answer: &Path, output: &Path) -> io::Result<Verdict> {
        let expected =
            || Normalised::open(answer).map(|file| BufReader::with_capacity(1 << 16, file));
        let actual = || File::open(output).map(|file| BufReader::with_capacity(1 << 16, file));
        Ok(
            match first_difference(expected()?, actual()?, self.settings.tolerance)? {
                Some([left, right]) => Verdict::Differs(Box::new([
                    Spot::at(expected()?, left)?,
                    Spot::at(actual()?, right)?,
                ])),
                None => Verdict::Right,
            },
        )
    }

    fn ask_checker(&self, checker: &Path, solution: &Job, answer: &Path) -> Result<Verdict> {
        let folder = folder_of(&solution.errors);
        let normalised_copy = |source: &Path, name| {
            let copy = folder.join(name);
            let mut file = File::create(&copy).cannot("write", &copy)?;
            Normalised::open(source)
                .and_then(|mut source| io::copy(&mut source, &mut file))
                .cannot("read", source)?;
            Ok(copy)
        };
        let arguments = [
            normalised_copy(&solution.input, "checker.in")?,
            solution.output.clone(),
            normalised_copy(answer, "checker.ans")?,
        ];
        let job = Job {
            program: checker.to_owned(),
            input: "/dev/null".into(),
            output: folder.join("checker.stdout"),
            errors: folder.join("checker.stderr"),
            limits: CHECKER_LIMITS,
        };
        let run = job.run_directly(&arguments)?;
        let said = [&job.output, &job.errors]
            .map(|file| end_of_stderr(file).unwrap_or_default())
            .concat();
        let fault = match (run.exceeded, run.status.code()) {
            (None, Some(0)) => return Ok(Verdict::Right),
            (None, Some(1 | 2)) => return Ok(Verdict::Rejected(said)),
            (None, _) => format!("failed with {}", ending(run.status)),
            (Some(Limit::Cpu | Limit::Wall), _) => "did not finish in time".to_owned(),
            (Some(_), _) => "used too much memory or output".to_owned(),
        };
        let name = shown(self.settings.checker.as_deref().unwrap_or(checker));
        let said: String = said.iter().flat_map(|line| ["\n  ", line]).collect();
        Err(Error::setup(format!("the checker {name} {fault}{said}")))
    }
}

/// `exit code 3`, or `signal 11 (SIGSEGV)`.
pub fn ending(status: ExitStatus) -> String {
    match status
        .signal()
        .map(|signal| (signal, sys::signal_name(signal)))
    {
        Some((signal, Some(name))) => format!("signal {signal} ({name})"),
        Some((signal, None)) => format!("signal {signal}"),
        None => format!("exit code {}", status.code().unwrap_or_default()),
    }
}
