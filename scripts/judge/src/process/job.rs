//! Runs one program on files.

use super::child::Child;
use super::limits::{Limit, Limits, Run};
use super::rest::{Rest, AT_REST};
use super::sys;
use crate::base::error::{Context, Result};
use crate::base::files::create_anew;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

#[derive(Clone)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Program {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            arguments: Vec::new(),
        }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        command
    }

    pub fn with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut program = self.clone();
        program
            .arguments
            .extend(arguments.into_iter().map(Into::into));
        program
    }
}

/// The streams are files, because pipes can deadlock on large data.
#[derive(Clone)]
pub struct Job {
    pub program: Program,
    /// The program runs in this folder.
    pub folder: PathBuf,
    pub input: PathBuf,
    pub output: PathBuf,
    pub errors: PathBuf,
    pub limits: Limits,
}

impl Job {
    /// Gives a job with no input, that writes `NAME.stdout` and `NAME.stderr` in `folder`.
    pub fn new(program: Program, limits: Limits, folder: &Path, name: &str) -> Self {
        let [output, errors] =
            ["stdout", "stderr"].map(|stream| folder.join(format!("{name}.{stream}")));
        Self {
            program,
            folder: folder.to_owned(),
            input: "/dev/null".into(),
            output,
            errors,
            limits,
        }
    }

    pub fn reading(self, input: &Path) -> Self {
        Self {
            input: input.to_owned(),
            ..self
        }
    }

    /// Gives the command, in a process group of its own, and still without stdin and stdout.
    pub fn command(&self) -> Result<Command> {
        let mut command = self.program.command();
        command.current_dir(&self.folder).process_group(0);
        // A backtrace would push the panic's message out of the lines that are shown.
        command
            .stderr(create_anew(&self.errors)?)
            .env_remove("RUST_BACKTRACE");
        // This turns `shared_io::debug!` off. With a `cfg`, `run.sh` could not share a check's build.
        command.env("SHARED_IO_JUDGED", "1");
        Ok(command)
    }

    pub fn run(&self) -> Result<Run> {
        let mut command = self.command()?;
        command
            .stdin(File::open(&self.input).cannot("read", &self.input)?)
            .stdout(create_anew(&self.output)?);
        let (child, start) = (Child::start(&mut command, self.limits)?, Instant::now());
        let (pid, wall, mut rest) = (child.process.id(), self.limits.wall(), Rest::new());
        // Sampling a whole process group is slow, so it begins only shortly before the timeout.
        let mut is_idle = || {
            start.elapsed() + AT_REST > wall
                && rest.length(sys::sample_group(pid)) > AT_REST
                && start.elapsed() > wall
        };
        child.watch(|| match fs::metadata(&self.output) {
            Ok(file) if file.len() > self.limits.output_bytes => Some(Limit::Output),
            _ => is_idle().then_some(Limit::Wall),
        })
    }
}
