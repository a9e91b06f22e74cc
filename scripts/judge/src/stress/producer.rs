//! A generator or a reference. The same rules hold for a program and for a function of a test.

use super::suite::Test;
use crate::base::error::{Context, Error, Result};
use crate::base::files::write_anew;
use crate::base::terminal::note;
use crate::judging::helper::{how_it_failed, Helper};
use crate::judging::named_files::run_job;
use crate::judging::trial::Worker;
use crate::problem::cases::read_text;
use crate::problem::settings::NamedFiles;
use crate::process::job::Job;
use crate::process::limits::Run;
use crate::process::parallel::while_ticking;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// After this long, the user is told what is being waited for.
const LONG_WAIT: Duration = Duration::from_secs(3);

pub struct Producer<'a> {
    pub helper: Helper,
    /// The test that it is a function of.
    pub test: Option<&'a Test<'a>>,
    /// Those of the problem, if it may use them as a solution does.
    files: NamedFiles,
    has_printed: AtomicBool,
}

impl<'a> Producer<'a> {
    pub fn program(helper: Helper, files: NamedFiles) -> Self {
        Self {
            helper,
            test: None,
            files,
            has_printed: false.into(),
        }
    }

    pub fn function(role: &'static str, test: &'a Test) -> Self {
        Self {
            test: Some(test),
            ..Self::program(test.helper(role), NamedFiles::default())
        }
    }

    /// What a reference gives for this input.
    pub fn answer(&self, input: &[u8], time: Duration, worker: &mut Worker) -> Result<Vec<u8>> {
        match self.test {
            Some(test) => self.text_of(&self.ask(test, &[b"A", input].concat(), time)?[..]),
            None => self.run(&[], input, time, worker),
        }
    }

    /// Runs a program, which has to succeed, and gives its output.
    pub fn run(
        &self,
        arguments: &[OsString],
        input: &[u8],
        time: Duration,
        Worker { launcher, folder }: &mut Worker,
    ) -> Result<Vec<u8>> {
        let mut job = self.helper.job(arguments, time, folder);
        if !input.is_empty() || self.files.has_any() {
            job.input = folder.join("helper.stdin");
            write_anew(&job.input, input)?;
        }
        let (run, _) = run_job(&self.files, &job.input, &job, |job| launcher.run(job))?;
        if !run.ended_well() {
            return Err(self.failure(run, &job));
        }
        self.text_of(File::open(&job.output).cannot("read", &job.output)?)
    }

    /// Asks a function, whose test has to reply.
    pub fn ask(&self, test: &Test, request: &[u8], time: Duration) -> Result<Vec<u8>> {
        let reply = test.ask(request, time)?;
        reply.map_err(|run| self.failure(run, &test.job()))
    }

    /// Its output as a case holds it.
    pub fn text_of(&self, output: impl Read) -> Result<Vec<u8>> {
        let unreadable = |cause: io::Error| {
            (self.helper).failure(&format!("prints what cannot be a case: {cause}"), &[])
        };
        let text = read_text(output).map_err(unreadable)?;
        let is_blank = text.iter().all(u8::is_ascii_whitespace);
        self.has_printed.fetch_or(!is_blank, Relaxed);
        Ok(text)
    }

    /// Says that it is at work, and on what, if the call takes long.
    pub fn announced<T>(&self, on_what: &str, call: impl FnOnce() -> T) -> T {
        let (name, seconds) = (self.helper.name(), LONG_WAIT.as_secs());
        let mut news = Some(format!(
            "{name} is still running after {seconds} s, {on_what}"
        ));
        while_ticking(LONG_WAIT, || news.take().map_or((), note), call)
    }

    /// False while all that it has produced is blank.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(Relaxed)
    }

    pub fn never_prints(&self) -> Error {
        let what = match self.test {
            Some(_) => "returns only empty text, so nothing was saved",
            None => "prints nothing to stdout, so nothing was saved",
        };
        self.helper.failure(what, &[])
    }

    fn failure(&self, run: Run, job: &Job) -> Error {
        (self.helper).failure(&how_it_failed(run), &self.helper.said(job))
    }
}
