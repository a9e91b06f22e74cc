//! The tests of a problem's `tests/stress.rs`, and the hunts in them.

use super::producer::{call_arguments, Kind, Producer};
use crate::base::error::{Context, Error, Result};
use crate::base::package::Target;
use crate::base::text::shown;
use crate::compile::cache::BuildCache;
use crate::judging::helper::{Helper, Role};
use crate::problem::lookup::Problem;
use crate::process::job::Program;
use crate::process::launcher::Worker;
use crate::process::tool;
use crate::submit::checked_build::Cargo;
use judge_kit::call::{Request, HAS_REFERENCE};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Suite<'a> {
    pub problem: &'a Problem,
    pub source: &'a Path,
    pub program: PathBuf,
}

/// The names of the tests to run, and of those that are ignored.
pub struct Selection {
    pub chosen: Vec<String>,
    pub ignored: Vec<String>,
}

/// A generator, and the reference that goes with it.
pub struct Pair {
    /// The test that has both, if they are its functions.
    pub test: Option<String>,
    pub generator: Producer,
    pub reference: Option<Producer>,
}

impl<'a> Suite<'a> {
    pub fn build(problem: &'a Problem, cache: &BuildCache) -> Result<Self> {
        let mut tests = problem.package.targets(&["test"]);
        let Some(Target { name, source, .. }) = tests.find(|test| test.name == "stress") else {
            let file = shown(problem.package.folder().join("tests/stress.rs"));
            return Err(Error::setup(format!("there is no {file}: write a generator there, as scripts/README.md shows, or give --generator")));
        };
        Ok(Self {
            problem,
            source,
            program: Cargo::new(&problem.workspace, cache)?.test(problem, name, source)?,
        })
    }

    /// An ignored test is chosen only by its name.
    pub fn select(&self, wanted: Option<&str>) -> Result<Selection> {
        let all = self.list(&[])?;
        let (chosen, ignored) = match wanted {
            Some(name) if all.iter().any(|test| test == name) => (vec![name.to_owned()], vec![]),
            Some(name) => {
                let (source, all) = (shown(self.source), all.join(", "));
                return Err(Error::setup(format!(
                    "{source} has no test \"{name}\"; its tests are {all}"
                )));
            }
            None => {
                let ignored = self.list(&["--ignored"])?;
                all.into_iter().partition(|test| !ignored.contains(test))
            }
        };
        Ok(Selection { chosen, ignored })
    }

    fn list(&self, filter: &[&str]) -> Result<Vec<String>> {
        let mut command = Command::new(&self.program);
        command.args(["--list", "--format=terse"]).args(filter);
        // With `harness = false` this runs `main`, whose `stress!` must not start the tool again.
        command.args(call_arguments(Path::new("/dev/null")));
        let listed = tool::output(&mut command).cannot("run", &self.program)?;
        let name_in = |line: &str| line.strip_suffix(": test").map(str::to_owned);
        Ok(listed.stdout.lines().filter_map(name_in).collect())
    }

    /// Runs a test to its end, and gives a pair for each of its `stress!` calls.
    pub fn pairs_of(&self, test: &str, worker: &mut Worker) -> Result<Vec<Pair>> {
        let function = |role, hunt| {
            let flags = ["--include-ignored", "--nocapture", "--test-threads=1"];
            let program = Program::at(&self.program).with(flags);
            let crate_folder = self.problem.package.folder().to_owned();
            Producer {
                helper: Helper::built(role, self.source, program.with(["--exact", test])),
                kind: Kind::Function { hunt, crate_folder },
            }
        };
        let listed = function(Role::Test, 0).produce(Request::List, worker)?;
        let lines = String::from_utf8_lossy(&listed);
        let pair = |(hunt, line): (usize, &str)| Pair {
            test: Some(test.to_owned()),
            generator: function(Role::Generator, hunt),
            reference: (line == HAS_REFERENCE).then(|| function(Role::Reference, hunt)),
        };
        Ok(lines.lines().enumerate().map(pair).collect())
    }
}
