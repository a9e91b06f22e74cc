//! Checkers, interactors, generators and references, in any language, called as testlib's are.

use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::{end_of_stderr, start_of};
use crate::base::files::{absolute, write_anew};
use crate::base::stamp::digest;
use crate::base::text::{labelled, shown};
use crate::bundle::load::graph::Graph;
use crate::bundle::steps::{Bundle, Unused};
use crate::compile::cache::Builds;
use crate::compile::{native, python};
use crate::problem::cases::read_text;
use crate::problem::lookup::Problem;
use crate::process::interrupt::Deferral;
use crate::process::job::{Job, Program};
use crate::process::launcher::Launcher;
use crate::process::limits::{ending, Limit, Limits, Run, MB};
use crate::submit::submission::{Submission, Twin};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// For a helper that judges. One that makes a case has no limit on time, as a brute force may be slow.
pub const JUDGING_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(5),
    memory_bytes: 2048 * MB,
    output_bytes: 256 * MB,
};

pub struct Helper {
    /// `checker`, `generator` and so on.
    pub role: &'static str,
    source: PathBuf,
    pub program: Program,
    kind: Kind,
}

enum Kind {
    /// Its panics name lines of this bundle.
    Rust(Box<Bundle>),
    /// An uncaught exception ends it with 1, which is also the code for a wrong answer.
    Python,
    Other,
}

/// What a checker or an interactor made of the solution.
pub enum Ruling {
    Accepted,
    Rejected,
    Crashed(Error),
    /// It reported a failure of its own, or did not finish.
    Failed(Error),
}

impl Helper {
    /// Compiles the file unless that has been done. A Rust file may use the problem's libraries.
    pub fn prepare(
        role: &'static str,
        source: &Path,
        problem: &Problem,
        builds: &Builds,
    ) -> Result<Self> {
        let source = absolute(source)?;
        let is_executable = source
            .metadata()
            .cannot("read", &source)?
            .permissions()
            .mode()
            & 0o111
            != 0;
        let is_script = is_executable && start_of(&source, 2).cannot("read", &source)? == b"#!";
        let name = format!("helper-{}", digest(&source));
        let compiled = |language: native::Language| {
            language
                .compile(&source, &name, builds)
                .map(|built| built.map(Program::at))
        };
        let (program, kind) = match source.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => {
                let graph = Graph::of(problem)?.with_main(&source);
                match Submission::build(&name, &graph, Unused::Drop, builds, &Twin::NONE) {
                    Ok(built) => (Ok(Program::at(built.program)), Kind::Rust(Box::new(built.bundle))),
                    Err(error) if error.compiler_errors.is_empty() => return Err(Error::setup(error)),
                    Err(error) => (Err(error.compiler_errors), Kind::Other),
                }
            }
            _ if is_script => (Ok(Program::at(&source)), Kind::Other),
            Some("cpp" | "cc") => (compiled(native::CPP)?, Kind::Other),
            Some("c") => (compiled(native::C)?, Kind::Other),
            Some("py") => (python::prepare(&source)?, Kind::Python),
            _ if is_executable => (Ok(Program::at(&source)), Kind::Other),
            _ => {
                return Err(Error::setup(format!(
                    "the {role} {} is no .rs, .cpp, .cc, .c or .py file, and has no run bit: rename it, or use chmod +x",
                    shown(&source)
                )))
            }
        };
        let broken = |errors| {
            Error::setup(format!(
                "the {role} {} does not compile; mend this:",
                shown(&source)
            ))
            .with_compiler_errors(errors)
        };
        Ok(Self {
            role,
            program: program.map_err(broken)?,
            source,
            kind,
        })
    }

    pub fn name(&self) -> String {
        format!("the {} {}", self.role, shown(&self.source))
    }

    /// Runs a generator or a reference, which has to succeed.
    pub fn produce(&self, job: &Job, launcher: &mut Launcher) -> Result<Vec<u8>> {
        let run = launcher.run(job)?;
        if !run.ended_well() {
            return Err(self.failure(&how_it_failed(run), &self.said(job)));
        }
        std::fs::read(&job.output).cannot("read", &job.output)
    }

    /// A job for a generator or a reference, with its files in `folder`.
    pub fn producing_job(&self, arguments: &[String], folder: &Path) -> Job {
        let limits = Limits {
            output_bytes: JUDGING_LIMITS.output_bytes,
            ..Limits::of_memory_only(JUDGING_LIMITS.memory_bytes)
        };
        Job::new(self.program.with(arguments), limits, folder, self.role)
    }

    /// The end of its stderr.
    pub fn said(&self, job: &Job) -> Vec<String> {
        let lines = end_of_stderr(&job.errors).unwrap_or_default();
        match &self.kind {
            Kind::Rust(bundle) => lines.iter().map(|line| bundle.locate(line)).collect(),
            Kind::Python | Kind::Other => lines,
        }
    }

    pub fn ruling(&self, run: Run, said: &[String]) -> Ruling {
        const TESTLIB_FAIL: i32 = 3;
        const TESTLIB_POINTS: i32 = 7;
        const TESTLIB_EARLY_END: i32 = 8;
        let has_traceback = matches!(self.kind, Kind::Python)
            && said.iter().any(|line| line.starts_with("  File \""));
        let failure = |what: &str| self.failure(what, said);
        match run.status.code() {
            _ if run.exceeded.is_some() => Ruling::Failed(failure(&how_it_failed(run))),
            Some(0) => Ruling::Accepted,
            Some(1 | 2 | TESTLIB_EARLY_END) if !has_traceback => Ruling::Rejected,
            Some(TESTLIB_FAIL) => Ruling::Failed(failure(&how_it_failed(run))),
            Some(TESTLIB_POINTS) => Ruling::Failed(failure("gives points (exit code 7), and only right or wrong is supported")),
            Some(code @ (42 | 43)) => Ruling::Failed(failure(&format!(
                "exits with {code} as a Kattis validator does; those are not supported, so use testlib's call and codes"
            ))),
            _ => Ruling::Crashed(failure(&how_it_failed(run))),
        }
    }

    fn failure(&self, what: &str, said: &[String]) -> Error {
        let lines = [
            vec![format!("{} {what}", self.name())],
            labelled("stderr", said),
        ];
        Error::setup(lines.concat().join("\n"))
    }
}

/// What the reference program in `source` prints for this input.
pub fn answer_by_reference(
    problem: &Problem,
    source: &Path,
    input: &[u8],
    announce: fn(String),
) -> Result<Vec<u8>> {
    let _deferral = Deferral::new();
    let builds = Builds::of(&problem.workspace, announce)?;
    let (reference, file) = (
        Helper::prepare("reference", source, problem, &builds)?,
        builds.scratch.join("input"),
    );
    write_anew(&file, input)?;
    let job = reference.producing_job(&[], &builds.scratch).reading(&file);
    read_text(&reference.produce(&job, &mut Launcher::in_this_process())?[..])
        .cannot("read", "the reference's answer")
}

fn how_it_failed(run: Run) -> String {
    match run.exceeded {
        None => format!("failed with {}", ending(run.status)),
        Some(Limit::Cpu | Limit::Wall | Limit::Idle) => "did not finish in time".to_owned(),
        Some(Limit::Memory | Limit::Output) => "used too much memory or output".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::files::Scratch;

    #[test]
    fn a_checker_that_does_not_finish_gives_no_verdict() {
        let checker = Helper {
            role: "checker",
            source: "checker.sh".into(),
            program: Program::at("sh").with(["-c", "while :; do :; done"]),
            kind: Kind::Other,
        };
        let (folder, cpu) = (Scratch::new().unwrap(), Duration::from_millis(20));
        let job = Job::new(
            checker.program.clone(),
            Limits {
                cpu,
                ..JUDGING_LIMITS
            },
            &folder,
            "checker",
        );
        let ruling = checker.ruling(job.run(&|| false).unwrap(), &[]);
        assert!(
            matches!(ruling, Ruling::Failed(error) if error.message.ends_with("did not finish in time"))
        );
    }
}
