//! Runs the tests of a problem's `tests/stress.rs` for `stress.sh`.
//!
//! Each test holds its whole hunt. It gets a [`Request`] in one variable, and gives back only
//! the text to show and its exit status.

use crate::base::error::{Context, Error, Result, Status};
use crate::base::text::shown;
use crate::problem::lookup::Problem;
use crate::process::limits::{ending, TICK};
use crate::process::parallel::while_ticking;
use crate::process::{interrupt, sys, tool};
use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const VARIABLE: &str = "JUDGE_STRESS";
const SEPARATOR: u8 = 0x1F;
/// Added to a hunt's status, to tell it from any that the test itself ends with.
const EXIT_BASE: i32 = 60;

pub struct Request {
    pub test: String,
    pub seed: u64,
    pub runs: u64,
    pub users_folder: PathBuf,
    /// Takes the reply and all scratch files, so that none is left if the test is killed.
    pub folder: PathBuf,
    pub launcher: PathBuf,
    pub bundle: PathBuf,
    pub checked: Option<PathBuf>,
    /// Replaces the test's own.
    pub reference: Option<PathBuf>,
}

impl Request {
    fn to_variable(&self) -> OsString {
        let mut variable = OsString::from(format!("{} {} {}", self.seed, self.runs, self.test));
        let paths = [
            &self.users_folder,
            &self.folder,
            &self.launcher,
            &self.bundle,
        ]
        .map(Some);
        let optional = [&self.checked, &self.reference].map(Option::as_ref);
        for path in paths.into_iter().chain(optional) {
            variable.push(char::from(SEPARATOR).to_string());
            variable.extend(path.map(|path| path.as_os_str()));
        }
        variable
    }

    pub fn received() -> Option<Self> {
        let variable = env::var_os(VARIABLE)?;
        let mut fields = variable.as_bytes().split(|&byte| byte == SEPARATOR);
        let mut words = std::str::from_utf8(fields.next()?).ok()?.split(' ');
        let mut path =
            || Some(OsStr::from_bytes(fields.next().filter(|field| !field.is_empty())?).into());
        Some(Self {
            seed: words.next()?.parse().ok()?,
            runs: words.next()?.parse().ok()?,
            test: words.next()?.to_owned(),
            users_folder: path()?,
            folder: path()?,
            launcher: path()?,
            bundle: path()?,
            checked: path(),
            reference: path(),
        })
    }

    /// Adds to the text, and ends the test unless the hunt has passed. A test may hunt several times.
    pub fn reply(&self, status: Status, text: &str) {
        let file = fs::File::options()
            .append(true)
            .create(true)
            .open(self.folder.join("reply"));
        file.and_then(|mut file| file.write_all(text.as_bytes()))
            .expect("cannot write the reply");
        if status != Status::Passed {
            std::process::exit(EXIT_BASE + status as i32);
        }
    }
}

pub struct Suite<'a> {
    pub problem: &'a Problem,
    pub source: &'a Path,
    pub program: PathBuf,
}

impl Suite<'_> {
    pub fn source_of(problem: &Problem) -> Result<&Path> {
        let package = &problem.package;
        let test = package
            .targets(&["test"])
            .find(|test| test.name == "stress");
        test.map(|test| test.source).ok_or_else(|| {
            let file = shown(package.folder().join("tests/stress.rs"));
            Error::setup(format!("there is no {file}: write a generator there, as scripts/README.md shows, or give --generator"))
        })
    }

    /// The tests to run, and those to skip.
    pub fn tests(
        &self,
        wanted: Option<&str>,
        has_reference: bool,
    ) -> Result<(Vec<String>, Vec<String>)> {
        let all = self.list(&[])?;
        let ignored = self.list(&["--ignored"])?;
        match wanted {
            Some(name) if all.iter().any(|test| test == name) => {
                Ok((vec![name.to_owned()], Vec::new()))
            }
            Some(name) => Err(Error::setup(format!(
                "{} has no test \"{name}\"; its tests are {}",
                shown(self.source),
                all.join(", ")
            ))),
            // The template's test is ignored until it has a reference of its own.
            None if has_reference && all == ignored => Ok((all, Vec::new())),
            None => Ok(all.into_iter().partition(|test| !ignored.contains(test))),
        }
    }

    fn list(&self, filter: &[&str]) -> Result<Vec<String>> {
        let mut command = Command::new(&self.program);
        command.args(["--list", "--format=terse"]).args(filter);
        let listed = tool::output(&mut command, &|| false).cannot("run", &self.program)?;
        let listed = String::from_utf8_lossy(&listed.stdout);
        let names = listed
            .lines()
            .filter_map(|line| line.strip_suffix(": test"));
        Ok(names.map(str::to_owned).collect())
    }

    /// Gives the status and the text. If the test has passed, that is a line for each hunt.
    pub fn run(&self, request: &Request) -> Result<(Status, String)> {
        let mut test = Command::new(&self.program)
            .args(["--include-ignored", "--nocapture", "--exact", &request.test])
            .current_dir(self.problem.package.folder())
            .env(VARIABLE, request.to_variable())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .spawn()
            .cannot("run", &self.program)?;
        let pid = test.id();
        let pass_on_interrupt = || {
            if interrupt::is_pending() {
                sys::send(pid, sys::SIGTERM);
            }
        };
        let ended = while_ticking(TICK, pass_on_interrupt, || test.wait());
        let ended = ended.cannot("wait for", &self.program)?;
        interrupt::check()?;
        let status = match ended.code().map(|code| code - EXIT_BASE) {
            _ if ended.success() => Status::Passed,
            Some(1) => Status::SolutionFailed,
            Some(2) => Status::SetupFailed,
            _ => {
                let failure = format!(
                    "{} itself failed with {}",
                    shown(self.source),
                    ending(ended)
                );
                return Err(Error::setup(failure));
            }
        };
        let reply = request.folder.join("reply");
        let text = fs::read_to_string(&reply).unwrap_or_default();
        let _ = fs::remove_file(reply);
        Ok((status, text))
    }
}
