//! Makes a checker, an interactor, a generator, a reference or a `--solution` ready to run, in any language.

use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::{end_of_stderr, start_of};
use crate::base::files::absolute;
use crate::base::stamps::digest;
use crate::base::text::{labelled, shown};
use crate::bundle::graph::Graph;
use crate::bundle::places::Places;
use crate::bundle::steps::Unused;
use crate::compile::cache::BuildCache;
use crate::compile::native::{Language, C, CPP, TRAP_SHIFTS};
use crate::compile::python;
use crate::problem::judges::Judge;
use crate::problem::lookup::Problem;
use crate::process::job::{Job, Program};
use crate::process::limits::{ending, Limit, Limits, Run, MB};
use crate::submit::submission::{Attempt, Submission};
use std::ffi::OsStr;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// How long a checker or an interactor may take. A helper that makes a case may take any time.
pub const JUDGING_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    Reference,
    /// A test of `tests/stress.rs`, outside its generators and references.
    Test,
    /// A file that is judged in place of the crate's solution.
    Solution,
}

impl Role {
    /// A reference that overflows must stop, or its wrong answer would blame the solution.
    fn stops_at_overflow(self) -> bool {
        self == Self::Reference
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::Reference => "reference",
            Self::Test => "test",
            Self::Solution => "solution",
        }
    }
}

pub struct Helper {
    pub role: Role,
    source: PathBuf,
    pub program: Program,
    /// A helper in Rust needs these, since its panics name lines of its bundle.
    pub places: Places,
}

impl Helper {
    /// Takes a program that has been built from `source` already.
    pub fn built(role: Role, source: &Path, program: Program) -> Self {
        Self {
            role,
            source: source.to_owned(),
            program,
            places: Places::default(),
        }
    }

    /// Compiles the file unless that has been done. A Rust file may use the problem's libraries.
    pub fn prepare(
        role: Role,
        source: &Path,
        problem: &Problem,
        cache: &BuildCache,
    ) -> Result<Self> {
        let source = absolute(source)?;
        let is_executable = source.metadata().cannot("read", &source)?.mode() & 0o111 != 0;
        let is_script = is_executable && start_of(&source, 2).cannot("read", &source)? == b"#!";
        let (what, name) = (role.name(), format!("{}-{}", role.name(), digest(&source)));
        let native = |language: Language| {
            let mut flags = Vec::new();
            if Judge::of(problem.name()).is_some_and(|judge| judge.defines_online_judge) {
                flags.push("-DONLINE_JUDGE");
            }
            if role.stops_at_overflow() {
                flags.extend(TRAP_SHIFTS);
            }
            language.compile(&source, &name, &flags, cache)
        };
        let blame = |error: Error| match role {
            Role::Solution => error,
            _ => error.in_setup(),
        };
        let mut places = Places::default();
        let program = match source.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => {
                let built = bundled(role, &source, &name, problem, cache).map_err(blame)?;
                places = built.bundle.places;
                Ok(Program::at(built.program))
            }
            _ if is_script => Ok(Program::at(&source)),
            Some("cpp" | "cc") => native(CPP)?.map(Program::at),
            Some("c") => native(C)?.map(Program::at),
            Some("py") => python::prepare(&source)?,
            _ if is_executable => Ok(Program::at(&source)),
            _ => {
                return Err(Error::setup(format!(
                    "the {what} {} is no .rs, .cpp, .cc, .c or .py file, and has no run bit: rename it, or use chmod +x",
                    shown(&source)
                )))
            }
        };
        let broken = |errors| {
            blame(Error::of_compiler(
                format!("the {what} {}", shown(&source)),
                errors,
            ))
        };
        Ok(Self {
            role,
            program: program.map_err(broken)?,
            source,
            places,
        })
    }

    pub fn name(&self) -> String {
        format!("the {} {}", self.role.name(), shown(&self.source))
    }

    /// Gives a job with these arguments, that has its own files in `folder`.
    pub fn job(&self, arguments: &[impl AsRef<OsStr>], time: Duration, folder: &Path) -> Job {
        let limits = Limits {
            cpu: time,
            output_bytes: 256 * MB,
            ..Limits::of_memory_only(2048 * MB)
        };
        Job::new(
            self.program.with(arguments),
            limits,
            folder,
            self.role.name(),
        )
    }

    pub fn said(&self, job: &Job) -> Vec<String> {
        self.places
            .locate_all(&end_of_stderr(&job.errors).unwrap_or_default())
    }

    pub fn failure(&self, what: &str, said: &[String]) -> Error {
        Error::setup(format!("{} {what}", self.name())).with_notes(labelled("stderr", said))
    }
}

fn bundled(
    role: Role,
    source: &Path,
    name: &str,
    problem: &Problem,
    cache: &BuildCache,
) -> Result<Submission> {
    let graph = Graph::of(problem)?.with_main(source);
    let mut compiler = match role {
        Role::Solution => cache.compilers.for_problem(&problem.package)?,
        _ => cache.compilers.for_helper(&problem.package)?,
    };
    if role.stops_at_overflow() {
        compiler.flags.push("-Coverflow-checks=on".to_owned());
    }
    Attempt::new(name.to_owned(), &graph, Unused::Drop, compiler, cache)?.finish()
}

pub fn how_it_failed(run: Run) -> String {
    match run.exceeded {
        None => format!("failed with {}", ending(run.status)),
        Some(Limit::Memory | Limit::Output) => "used too much memory or output".to_owned(),
        Some(_) => "did not finish in time".to_owned(),
    }
}
