//! What `stress` does: builds a problem, and hunts with a generator program or with its tests.

use crate::base::error::{Error, Result, Status};
use crate::base::terminal::{note, note_error, say, say_coloured, Colour, Progress};
use crate::base::text::{shown, with_commas};
use crate::bundle::load::graph::Graph;
use crate::bundle::steps::Unused;
use crate::compile::cache::Builds;
use crate::judging::helper::Helper;
use crate::judging::trial::Worker;
use crate::problem::lookup::Problem;
use crate::process::interrupt;
use crate::process::launcher::{this_program, Launcher};
use crate::process::limits::MB;
use crate::report::hunt::{extremes, of_finding};
use crate::stress::hunt::Hunt;
use crate::stress::reference::ensure_checker_needs_no_answer;
use crate::stress::setup::Setup;
use crate::stress::source::Source;
use crate::stress::suite::{Request, Suite};
use crate::submit::checked_build::Cargo;
use crate::submit::submission::Submission;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// An error in setting up is returned. One in a hunt is shown, and gives a status.
pub struct Hunts<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    pub runs: u64,
    pub reference: Option<PathBuf>,
}

impl Hunts<'_> {
    pub fn with_program(&self, generator: &Path, arguments: &[OsString]) -> Result<Status> {
        let problem = self.problem;
        let builds = &Builds::of(&problem.workspace)?;
        let generator = Helper::prepare("generator", generator, problem, builds)?;
        let mut setup = self.set_up(builds)?;
        if setup.reference.is_none() {
            let worker = &mut Worker::new(Launcher::in_this_process(), &builds.scratch)?;
            let grader = &mut setup.solution.grader;
            if let Err(error) = ensure_checker_needs_no_answer(problem, grader, worker) {
                note(format!("warning: {error}; until then no output is judged"));
                grader.checker = None;
            }
        }
        let progress = Progress::new();
        let launcher = this_program()?;
        let hunt = Hunt {
            launcher: Some(&launcher),
            progress: &|status| progress.show(status),
            ..setup.hunt(Source::Program(&generator, arguments, self.seed), self.runs)
        };
        let summary = match hunt.run_and_save() {
            Ok(summary) => summary,
            Err(error) => return failed(&error),
        };
        if self.runs > 1 && !summary.inputs_vary {
            let generator = generator.name();
            note(format!("warning: {generator} prints the same input for every seed; the seed is its last argument"));
        }
        if let Some(finding) = &summary.finding {
            say(of_finding(finding));
            return Ok(finding.status());
        }
        let slowest = hunt.source.origin(summary.slowest.1);
        let megabytes = summary.peak_bytes as f64 / MB as f64;
        say(format!(
            "{} {slowest}, peak memory {megabytes:.1} MB",
            extremes(&summary)
        ));
        let result = match setup.reference.is_some() || setup.solution.grader.has_helper() {
            true => "no counterexample",
            false => "no crash and no limit exceeded",
        };
        Ok(self.passed(result, self.runs))
    }

    /// Each test gets a process of its own.
    pub fn with_tests(&self, wanted: Option<&str>) -> Result<Status> {
        let problem = self.problem;
        let source = Suite::source_of(problem)?;
        let builds = &Builds::of(&problem.workspace)?;
        let solution = self.set_up(builds)?.solution;
        let progress = Progress::new();
        progress.show("building the tests");
        let program =
            Cargo::new(&problem.workspace, &builds.scratch)?.test(problem, "stress", source)?;
        drop(progress);
        let suite = Suite {
            problem,
            source,
            program,
        };
        let (tests, skipped) = suite.tests(wanted, self.reference.is_some())?;
        let mut hunts = 0;
        for test in tests {
            let request = Request {
                test,
                seed: self.seed,
                runs: self.runs,
                users_folder: std::env::current_dir().unwrap_or_default(),
                folder: builds.scratch.to_owned(),
                launcher: this_program()?,
                bundle: solution.bundle.clone(),
                checked: solution.checked.clone(),
                reference: self.reference.clone(),
            };
            let (status, text) = match suite.run(&request) {
                Ok(reply) => reply,
                Err(error) => return failed(&error),
            };
            text.lines().for_each(say);
            hunts += text.lines().count() as u64;
            if status != Status::Passed {
                return Ok(status);
            } else if text.is_empty() {
                say(format!("{}: passed, with no hunt", request.test));
            }
        }
        if hunts == 0 {
            return Err(Error::setup(format!(
                "no stress test ran: in {}, fill in `generate` and `reference`, and remove the #[ignore] line",
                shown(source)
            )));
        }
        skipped
            .iter()
            .for_each(|test| say(format!("{test}: ignored")));
        Ok(self.passed("no counterexample", hunts * self.runs))
    }

    /// A crate that gives no bundle is hunted on cargo's build alone, unless it sets a toolchain.
    fn set_up<'a>(&'a self, builds: &'a Builds) -> Result<Setup<'a>> {
        let problem = self.problem;
        problem.testdata_for_saving()?;
        let progress = Progress::new();
        progress.show("building");
        let checked = Cargo::new(&problem.workspace, &builds.scratch)?
            .program(problem)?
            .path;
        let submit = |graph: Graph| {
            let compiler = builds.compilers.for_problem(&problem.package)?;
            Submission::build(
                &problem.label(),
                &graph,
                Unused::Drop,
                compiler,
                builds,
                &|| false,
            )
        };
        let programs = match Graph::of(problem).and_then(submit) {
            Ok(submission) => (submission.program, Some(checked)),
            Err(error) if problem.sets("toolchain") => return Err(error),
            Err(_) => {
                interrupt::check()?;
                note("warning: this crate gives no bundle, so only cargo's build is tried");
                (checked, None)
            }
        };
        drop(progress);
        Setup::new(problem, builds, programs, self.reference.as_deref())
    }

    fn passed(&self, result: &str, runs: u64) -> Status {
        let rest = format!(" in {} runs (seed {})", with_commas(runs), self.seed);
        say_coloured("", Colour::Green, result, &rest);
        Status::Passed
    }
}

fn failed(error: &Error) -> Result<Status> {
    interrupt::check()?;
    note_error("", error);
    Ok(error.status)
}
