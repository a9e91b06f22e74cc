//! Checkers, interactors, generators and references, in any language, called as testlib's are.

use super::named_files::RunFolder;
use super::verdict::Verdict;
use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::{end_of_stderr, start_of};
use crate::base::files::{absolute, write_anew};
use crate::base::stamps::digest;
use crate::base::text::{labelled, shown};
use crate::bundle::load::graph::Graph;
use crate::bundle::steps::{Bundle, Unused};
use crate::compile::cache::Builds;
use crate::compile::{native, python};
use crate::problem::cases::{self, read_text, Answers, Case};
use crate::problem::lookup::Problem;
use crate::problem::settings::NamedFiles;
use crate::process::interrupt::Deferral;
use crate::process::job::{Job, Program};
use crate::process::launcher::Launcher;
use crate::process::limits::{ending, Limit, Limits, Run, MB};
use crate::submit::submission::Submission;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// For a helper that judges. One that makes a case has no limit on time, as a brute force may be slow.
pub const JUDGING_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(5),
    memory_bytes: 2048 * MB,
    stack_bytes: 2048 * MB,
    output_bytes: 256 * MB,
};

pub struct Helper {
    /// `checker`, `generator` and so on.
    pub role: &'static str,
    source: PathBuf,
    pub program: Program,
    /// For a helper in Rust, whose panics name lines of this.
    bundle: Option<Bundle>,
    has_printed: AtomicBool,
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
        let is_executable = source.metadata().cannot("read", &source)?.mode() & 0o111 != 0;
        let is_script = is_executable && start_of(&source, 2).cannot("read", &source)? == b"#!";
        let name = format!("helper-{}", digest(&source));
        let mut bundle = None;
        let program = match source.extension().and_then(|extension| extension.to_str()) {
            Some("rs") => {
                let graph = Graph::of(problem)?.with_main(&source);
                let compiler = builds.compilers.for_helper()?;
                let built = Submission::build(&name, &graph, Unused::Drop, compiler, builds, &|| false).map_err(Error::in_setup)?;
                bundle = Some(built.bundle);
                Ok(Program::at(built.program))
            }
            _ if is_script => Ok(Program::at(&source)),
            Some("cpp" | "cc") => native::CPP.compile(&source, &name, builds)?.map(Program::at),
            Some("c") => native::C.compile(&source, &name, builds)?.map(Program::at),
            Some("py") => python::prepare(&source)?,
            _ if is_executable => Ok(Program::at(&source)),
            _ => {
                return Err(Error::setup(format!(
                    "the {role} {} is no .rs, .cpp, .cc, .c or .py file, and has no run bit: rename it, or use chmod +x",
                    shown(&source)
                )))
            }
        };
        let broken = |errors| {
            Error::of_compiler(format!("the {role} {}", shown(&source)), errors).in_setup()
        };
        Ok(Self {
            role,
            program: program.map_err(broken)?,
            source,
            bundle,
            has_printed: false.into(),
        })
    }

    pub fn name(&self) -> String {
        format!("the {} {}", self.role, shown(&self.source))
    }

    /// Runs a generator or a reference, which has to succeed, and gives its output as a case holds it.
    pub fn produce(
        &self,
        mut job: Job,
        files: &NamedFiles,
        launcher: &mut Launcher,
    ) -> Result<Vec<u8>> {
        // A reference may be a solution, which then uses the problem's files.
        let own_folder = RunFolder::new(files, &job.input, &job.folder)?;
        if let Some(own) = &own_folder {
            job.folder = own.path.to_owned();
        }
        let run = launcher.run(&job)?;
        if !run.ended_well() {
            return Err(self.failure(&how_it_failed(run), &self.said(&job)));
        }
        if let Some(folder) = own_folder {
            folder.take_output(&job.output);
        }
        let output = File::open(&job.output)
            .and_then(read_text)
            .cannot("read", format!("the output of {}", self.name()))?;
        self.has_printed
            .fetch_or(!output.iter().all(u8::is_ascii_whitespace), Relaxed);
        Ok(output)
    }

    /// False while all that it has produced is blank.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(Relaxed)
    }

    pub fn ensure_has_printed(&self) -> Result<()> {
        match self.has_printed() {
            true => Ok(()),
            false => Err(self.failure("prints nothing to stdout, so nothing was saved", &[])),
        }
    }

    /// A job for a checker or an interactor, with its own files in `folder`.
    pub fn judging_job(&self, files: &[PathBuf], folder: &Path) -> Job {
        Job::new(self.program.with(files), JUDGING_LIMITS, folder, self.role)
    }

    /// A job for a generator or a reference, with its files in `folder`.
    pub fn producing_job(&self, arguments: &[OsString], folder: &Path) -> Job {
        let limits = Limits {
            output_bytes: JUDGING_LIMITS.output_bytes,
            ..Limits::of_memory_only(JUDGING_LIMITS.memory_bytes)
        };
        Job::new(self.program.with(arguments), limits, folder, self.role)
    }

    /// The end of its stderr.
    pub fn said(&self, job: &Job) -> Vec<String> {
        let lines = end_of_stderr(&job.errors).unwrap_or_default();
        match &self.bundle {
            Some(bundle) => lines.iter().map(|line| bundle.locate(line)).collect(),
            None => lines,
        }
    }

    /// What a checker or an interactor made of the solution. `may_crash` takes a crash for a rejection.
    pub fn verdict(
        &self,
        run: Run,
        job: &Job,
        said: Vec<String>,
        may_crash: bool,
    ) -> Result<Verdict> {
        const TESTLIB_FAIL: i32 = 3;
        const TESTLIB_POINTS: i32 = 7;
        const TESTLIB_EARLY_END: i32 = 8;
        let stderr = fs::read(&job.errors).cannot("read", &job.errors)?;
        let stderr = String::from_utf8_lossy(&stderr);
        let says = |start| stderr.lines().any(|line| line.starts_with(start));
        let code = run.status.code();
        // Python ends with 1 after a traceback, and testlib with any code after "partially correct".
        let is_rejection = matches!(code, Some(1 | 2 | TESTLIB_EARLY_END)) && !says("  File \"");
        let gives_points = code == Some(TESTLIB_POINTS) || says("partially correct (");
        let fault = match code {
            _ if run.exceeded.is_some() => how_it_failed(run),
            _ if gives_points => "gives points, and only right or wrong is supported".to_owned(),
            Some(0) => return Ok(Verdict::Right),
            Some(code @ (42 | 43)) => format!(
                "exits with {code} as a Kattis validator does; those are not supported, so use testlib's call and codes"
            ),
            _ if is_rejection || may_crash && code != Some(TESTLIB_FAIL) => {
                return Ok(Verdict::Rejected(self.role, said))
            }
            _ => how_it_failed(run),
        };
        Err(self.failure(&fault, &said))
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
pub fn answer_by_reference(problem: &Problem, source: &Path, input: &[u8]) -> Result<Vec<u8>> {
    let _deferral = Deferral::new();
    let builds = Builds::of(&problem.workspace)?;
    let reference = Helper::prepare("reference", source, problem, &builds)?;
    let files = problem.settings().unwrap_or_default().files;
    let answer_for = |file: &Path| {
        let job = reference.producing_job(&[], &builds.scratch).reading(file);
        reference.produce(job, &files, &mut Launcher::in_this_process())
    };
    let file = builds.scratch.join("input");
    write_anew(&file, input)?;
    let answer = answer_for(&file)?;
    // An empty answer is believed of a reference that has one for a saved case.
    if !reference.has_printed() {
        let cases = cases::find(&problem.testdata()?, Answers::Optional).unwrap_or_default();
        let answered = cases.into_iter().filter(Case::has_answer);
        if let Some(case) = answered.min_by_key(Case::input_bytes) {
            answer_for(&case.input)?;
        }
    }
    let advised = |error| {
        Error::setup(format!(
            "{error}; for an empty answer, use --output /dev/null"
        ))
    };
    reference.ensure_has_printed().map_err(advised)?;
    Ok(answer)
}

fn how_it_failed(run: Run) -> String {
    match run.exceeded {
        None => format!("failed with {}", ending(run.status)),
        Some(Limit::Memory | Limit::Output) => "used too much memory or output".to_owned(),
        Some(_) => "did not finish in time".to_owned(),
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
            bundle: None,
            has_printed: false.into(),
        };
        let folder = Scratch::new().unwrap();
        let mut job = checker.judging_job(&[], &folder);
        job.limits.cpu = Duration::from_millis(20);
        let verdict = checker.verdict(job.run(&|| false).unwrap(), &job, Vec::new(), true);
        assert!(matches!(verdict, Err(error) if error.message.ends_with("did not finish in time")));
    }
}
