//! What a command takes, and the arguments that it was called with.

use super::solution;
use crate::base::error::{Error, Result, Status};
use crate::base::text::quoted;
use crate::problem::lookup::Problem;
use crate::problem::workspace::Workspace;
use crate::process::leftovers::sweep;
use crate::submit::folder::SubmitFolder;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const REPEATABLE: [&str; 1] = ["--case"];

pub struct Command {
    pub name: &'static str,
    /// This is empty for a command that is not meant for users.
    pub summary: &'static str,
    pub synopsis: &'static str,
    pub help: &'static str,
    pub max_operands: usize,
    /// The options that take a value, and those that take none. With `--` among these, the words
    /// after it are passed on, and are no operands.
    pub options: &'static [&'static str],
    pub switches: &'static [&'static str],
    pub run: fn(&Call) -> Result<Status>,
}

impl Command {
    pub fn usage(&self) -> String {
        format!("scripts/{}.sh {}", self.name, self.synopsis)
            .trim_end()
            .to_owned()
    }
}

pub struct Call {
    command: &'static Command,
    pub home: PathBuf,
    pub operands: Vec<PathBuf>,
    pub passed_on: Vec<OsString>,
    options: Vec<(&'static str, OsString)>,
}

impl Call {
    pub fn parse(command: &'static Command, home: &Path, words: &[OsString]) -> Result<Self> {
        let mut call = Self {
            command,
            home: home.to_owned(),
            operands: Vec::new(),
            passed_on: Vec::new(),
            options: Vec::new(),
        };
        let mut words = words.iter();
        while let Some(word) = words.next() {
            if word == "--" && command.switches.contains(&"--") {
                call.passed_on.extend(words.by_ref().cloned());
            } else if word == "--" {
                call.operands.extend(words.by_ref().map(PathBuf::from));
            } else if word.as_bytes().starts_with(b"-") {
                call.add_option(word, &mut words)?;
            } else {
                call.operands.push(word.into());
            }
        }
        match call.operands.get(command.max_operands) {
            Some(extra) => Err(call.misuse(&format!("unexpected argument {}", quoted(extra)))),
            None => Ok(call),
        }
    }

    fn add_option(&mut self, word: &OsString, rest: &mut std::slice::Iter<OsString>) -> Result<()> {
        let mut halves = word.as_bytes().splitn(2, |&byte| byte == b'=');
        let given = OsStr::from_bytes(halves.next().unwrap_or_default());
        let attached = halves.next().map(OsStr::from_bytes);
        let among = |names: &[&'static str]| names.iter().copied().find(|name| given == *name);
        let (name, value) = match (among(self.command.options), among(self.command.switches)) {
            (Some(name), _) => match attached.or_else(|| Some(rest.next()?)) {
                Some(value) if !value.is_empty() => (name, value.to_owned()),
                _ => return Err(self.misuse(&format!("{name} needs a value"))),
            },
            (_, Some(name)) if attached.is_none() => (name, OsString::new()),
            _ => return Err(self.misuse(&format!("unknown option {}", quoted(word)))),
        };
        if self.has(name) && !REPEATABLE.contains(&name) {
            return Err(self.misuse(&format!("{name} is given twice")));
        }
        self.options.push((name, value));
        Ok(())
    }

    pub fn misuse(&self, reason: &str) -> Error {
        Error::setup(format!("{reason}; usage: {}", self.command.usage()))
    }

    pub fn has(&self, option: &str) -> bool {
        !self.values(option).is_empty()
    }

    pub fn path(&self, option: &str) -> Option<&Path> {
        self.value(option).map(Path::new)
    }

    pub fn value(&self, option: &str) -> Option<&OsStr> {
        self.values(option).first().copied()
    }

    pub fn values(&self, option: &str) -> Vec<&OsStr> {
        self.options
            .iter()
            .filter(|(name, _)| *name == option)
            .map(|(_, value)| value.as_os_str())
            .collect()
    }

    pub fn number(&self, option: &str, range: RangeInclusive<u64>) -> Result<Option<u64>> {
        let Some(value) = self.value(option) else {
            return Ok(None);
        };
        match value.to_string_lossy().parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => Err(Error::setup(format!(
                "{option} takes a whole number from {} to {}, not {}",
                range.start(),
                range.end(),
                quoted(value)
            ))),
        }
    }

    /// Gives the problem that the first operand names, or else the one whose folder we are in.
    pub fn problem(&self) -> Result<Problem> {
        let Some(name) = self.operands.first() else {
            let home = Ok(self.workspace()?);
            let not_here = |_| self.misuse("name a problem, or call this in its folder");
            let problem = Problem::find(&home, Path::new(".")).map_err(not_here)?;
            return self.with_solution(problem, Path::new("."));
        };
        self.find(name)
    }

    /// Gives the problem, and the case's name after it. In a problem's folder, a lone word that names
    /// no problem is taken for the case's name, if it `fits`.
    pub fn problem_and_case(
        &self,
        fits: fn(&Problem, &Path) -> bool,
    ) -> Result<(Problem, Option<&Path>)> {
        let [word] = &self.operands[..] else {
            return Ok((self.problem()?, self.operands.get(1).map(PathBuf::as_path)));
        };
        let home = self.workspace();
        match find_in(&home, word) {
            Ok(problem) => Ok((self.with_solution(problem, word)?, None)),
            Err(unknown) => match Problem::find(&home, Path::new(".")) {
                Ok(problem) if fits(&problem, word) => {
                    Ok((self.with_solution(problem, Path::new("."))?, Some(word)))
                }
                _ => Err(unknown),
            },
        }
    }

    pub fn find(&self, name: &Path) -> Result<Problem> {
        self.with_solution(find_in(&self.workspace(), name)?, name)
    }

    /// Gives the problems that a word names, as a contest's name may name several.
    pub fn find_all(&self, home: &Result<Arc<Workspace>>, name: &Path) -> Result<Vec<Problem>> {
        let problems = Problem::find_all(home, name)?.into_iter();
        problems
            .map(|problem| self.with_solution(problem, name))
            .collect()
    }

    /// `name` is the word that has named the problem, and may be the path of a program.
    pub fn with_solution(&self, problem: Problem, name: &Path) -> Result<Problem> {
        solution::choose(problem, self.path("--solution"), name)
    }

    pub fn workspace(&self) -> Result<Arc<Workspace>> {
        let workspace = Workspace::around(&self.home);
        tidy(workspace.as_ref().map_or(&self.home, |found| &found.root));
        workspace
    }
}

fn find_in(home: &Result<Arc<Workspace>>, name: &Path) -> Result<Problem> {
    let problem = Problem::find(home, name)?;
    tidy_other(home, &problem);
    Ok(problem)
}

/// Cleans up the problem's workspace, if that is not the one that the script belongs to.
pub fn tidy_other(home: &Result<Arc<Workspace>>, problem: &Problem) {
    let root = &problem.workspace.root;
    if !home.as_ref().is_ok_and(|home| home.root == *root) {
        tidy(root);
    }
}

/// Every command does this first, so that no bundle is pasted after its sources have changed.
fn tidy(workspace_root: &Path) {
    sweep(workspace_root);
    SubmitFolder::of(workspace_root).remove_stale();
}
