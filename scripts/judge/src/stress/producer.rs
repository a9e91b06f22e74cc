//! A producer is a generator or a reference, and either a program or a function of a test.

use super::suite::Test;
use crate::base::error::{Error, Result};
use crate::base::files::{read, write_anew};
use crate::base::terminal::note;
use crate::base::text::{labelled, shell_word};
use crate::judging::helper::{how_it_failed, Helper};
use crate::judging::named_files::run_job;
use crate::problem::cases::read_text;
use crate::problem::settings::NamedFiles;
use crate::process::job::Job;
use crate::process::launcher::Worker;
use crate::process::limits::{Limit, Run, FOREVER};
use crate::process::parallel::while_ticking;
use judge_kit::wire::{self, Request};
use std::ffi::OsString;
use std::time::Duration;

/// After this long, the user is told what is being waited for.
const LONG_WAIT: Duration = Duration::from_secs(3);
/// A brute force over all subsets ends with one of these, where it does not just take too long.
const SIGNS_OF_SIZE: [&str; 3] = [
    "shift left with overflow",
    "memory allocation of",
    "capacity overflow",
];
const READS_STDIN: [&str; 3] = [
    "input! reads stdin, which is empty here; read the function's text instead:",
    "fn answer(text: &str) -> shared_io::Result<String> { input! { from shared_io::Reader::new(text.as_bytes()), n: usize } ... }",
    "judge::stress!(generate, |text| answer(text).unwrap());",
];

pub struct Producer<'a> {
    pub helper: Helper,
    pub kind: Kind<'a>,
}

pub enum Kind<'a> {
    /// A generator gets the arguments before its seed, and a reference may use the named files.
    Program(&'a [OsString], NamedFiles),
    Function(&'a Test<'a>),
}

pub struct Drawn {
    pub input: Vec<u8>,
    /// The choices behind it stay encoded, since few inputs fail and are shrunk. A program has none.
    pub choices: Vec<u8>,
}

pub struct Failure {
    pub error: Error,
    /// This is set if it failed as a right brute force does on an input that is too large.
    pub is_out_of_reach: bool,
}

impl<'a> Producer<'a> {
    pub fn function(role: &'static str, test: &'a Test) -> Self {
        Self {
            helper: test.helper(role),
            kind: Kind::Function(test),
        }
    }

    /// Says whether it draws from `Random`, so that the hunt decides on the sizes, and can shrink an
    /// input.
    pub fn has_choices(&self) -> bool {
        matches!(self.kind, Kind::Function(_))
    }

    pub fn name(&self) -> String {
        match self.kind {
            Kind::Program(..) => self.helper.name(),
            Kind::Function(test) => test.name.to_owned(),
        }
    }

    /// Says how the user finds a run again. The first is run 1.
    pub fn origin(&self, seed: u64, run: u64) -> String {
        match self.kind {
            Kind::Program(..) => format!("with seed {}", seed.wrapping_add(run - 1)),
            Kind::Function(test) => format!("in run {run} of {}", test.name),
        }
    }

    /// Makes a run's input. `growth` goes from 0, for the smallest, to 1.
    pub fn input(&self, seed: u64, run: u64, growth: f64, worker: &mut Worker) -> Result<Drawn> {
        let origin = self.origin(seed, run);
        let drawn = self.announced(&origin, || match &self.kind {
            Kind::Program(arguments, files) => {
                let all = [*arguments, &[seed.wrapping_add(run - 1).to_string().into()]].concat();
                let output = self.run(&all, files, b"", FOREVER, worker)?;
                Ok(Drawn {
                    input: output
                        .map_err(|failed| failed.error.with_notes(flag_hint(arguments)))?,
                    choices: Vec::new(),
                })
            }
            Kind::Function(_) => self.draw(&Request::for_run(seed, run, growth)),
        });
        drawn.map_err(|error| Error {
            message: format!("{origin}, {}", error.message),
            ..error
        })
    }

    /// Asks a generator that has choices for an input.
    pub fn draw(&self, request: &Request) -> Result<Drawn> {
        let Kind::Function(test) = self.kind else {
            unreachable!("a program has no choices");
        };
        let reply = test.ask(request, FOREVER)?;
        let reply = reply.map_err(|run| self.failure(run, &test.job()).error)?;
        let mut rest = &reply[..];
        let input = wire::receive(&mut rest).expect("the reply starts with the input");
        Ok(Drawn {
            input: self.text_of(&input)?,
            choices: rest.to_vec(),
        })
    }

    /// Asks a reference for its answer, which has to come within `time`.
    pub fn answer(
        &self,
        input: &[u8],
        time: Duration,
        worker: &mut Worker,
    ) -> Result<Result<Vec<u8>, Failure>> {
        match &self.kind {
            Kind::Program(_, files) => self.run(&[], files, input, time, worker),
            Kind::Function(test) => match test.ask(&Request::Answer(input), time)? {
                Ok(output) => self.text_of(&output).map(Ok),
                Err(run) => Ok(Err(self.failure(run, &test.job()))),
            },
        }
    }

    /// Clears what earlier calls have left behind, and says whether there could be anything.
    pub fn restart(&self) -> bool {
        if let Kind::Function(test) = self.kind {
            test.forget();
        }
        self.has_choices()
    }

    /// Says that it is at work, and on what, if the call takes long.
    pub fn announced<T>(&self, on_what: &str, call: impl FnOnce() -> T) -> T {
        let (name, seconds) = (self.helper.name(), LONG_WAIT.as_secs());
        let mut news = Some(format!(
            "{name} is still running after {seconds} s, {on_what}"
        ));
        while_ticking(LONG_WAIT, || news.take().map_or((), note), call)
    }

    pub fn never_prints(&self) -> Error {
        self.fault(match self.kind {
            Kind::Program(..) => "prints nothing to stdout, so nothing was saved",
            Kind::Function(_) => "returns only empty text, so nothing was saved",
        })
    }

    /// Adds to a generator's fault where its randomness should come from.
    pub fn misuses_seed(&self, fault: &str) -> Error {
        self.fault(&match self.kind {
            Kind::Program(..) => format!("{fault}; the seed is its last argument"),
            Kind::Function(_) => format!("{fault}; take every choice from `random`"),
        })
    }

    pub fn fault(&self, what: &str) -> Error {
        self.helper.failure(what, &[])
    }

    fn run(
        &self,
        arguments: &[OsString],
        files: &NamedFiles,
        input: &[u8],
        time: Duration,
        worker: &mut Worker,
    ) -> Result<Result<Vec<u8>, Failure>> {
        let mut job = self.helper.job(arguments, time, &worker.folder);
        if !input.is_empty() || files.has_any() {
            job.input = worker.folder.join("helper.stdin");
            write_anew(&job.input, input)?;
        }
        let (run, _) = run_job(files, &job.input, &job, |job| worker.run(job))?;
        match run.ended_well() {
            true => self.text_of(&read(&job.output)?).map(Ok),
            false => Ok(Err(self.failure(run, &job))),
        }
    }

    /// Turns its output into text as a case holds it.
    fn text_of(&self, output: &[u8]) -> Result<Vec<u8>> {
        read_text(output)
            .map_err(|cause| self.fault(&format!("prints what cannot be a case: {cause}")))
    }

    fn failure(&self, run: Run, job: &Job) -> Failure {
        let said = self.helper.said(job);
        let says = |text: &str| said.iter().any(|line| line.contains(text));
        let mut error = self.helper.failure(&how_it_failed(run), &said);
        if self.has_choices() && run.status.code() == Some(1) && says("found the end of the input")
        {
            error = error.with_notes(labelled("hint", &READS_STDIN.map(str::to_owned)));
        }
        let is_over_limit = run.exceeded.is_some_and(|limit| limit != Limit::Output);
        Failure {
            error,
            is_out_of_reach: is_over_limit || SIGNS_OF_SIZE.into_iter().any(says),
        }
    }
}

/// Testlib takes the word after `-flag` for its value, and the seed comes last.
fn flag_hint(arguments: &[OsString]) -> Option<String> {
    let flag = shell_word(arguments.last()?.to_str()?);
    (flag.starts_with('-') && !flag.contains('=') && flag.parse::<f64>().is_err()).then(|| format!(
        "hint      the seed follows {flag}, and may be taken for its value: put {flag} before another flag, or write {flag}=true"
    ))
}
