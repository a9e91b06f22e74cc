//! A producer is a generator or a reference. It is started once for each call.

use super::runner::Reply;
use crate::base::error::{Context, Error, Result};
use crate::base::files::write_anew;
use crate::judging::helper::{how_it_failed, Helper};
use crate::judging::named_files::run_job;
use crate::problem::cases::read_text;
use crate::problem::settings::NamedFiles;
use crate::process::job::Job;
use crate::process::launcher::Worker;
use crate::process::limits::{Limit, Run, FOREVER};
use crate::process::sys;
use judge_kit::call::{Call, Request, Source, ARGUMENT, INPUT_FILE, REPLY_FILE};
use std::ffi::OsString;
use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A brute force in Rust ends with one of these on a large input, unless it just takes too long.
const SIGNS_OF_SIZE: [&str; 4] = [
    "shift left with overflow",
    "memory allocation of",
    "capacity overflow",
    "has overflowed its stack",
];

pub struct Producer {
    pub helper: Helper,
    pub kind: Kind,
}

pub enum Kind {
    /// A generator gets the arguments before its seed, and a reference may use the named files.
    Program(Vec<OsString>, NamedFiles),
    /// The helper is a test, and this is a function of its `stress!` call with this index.
    Function { hunt: usize, crate_folder: PathBuf },
}

impl Producer {
    pub fn is_function(&self) -> bool {
        matches!(self.kind, Kind::Function { .. })
    }

    /// Calls it with no time limit and no input. Any failure is an error.
    pub fn produce(&self, request: Request, worker: &mut Worker) -> Result<Vec<u8>> {
        self.call(request, None, FOREVER, worker)?.or_error()
    }

    pub fn answer(&self, input: &[u8], time: Duration, worker: &mut Worker) -> Result<Reply> {
        let file = worker.folder.join(INPUT_FILE);
        write_anew(&file, input)?;
        self.call(Request::Answer, Some(&file), time, worker)
    }

    fn call(
        &self,
        request: Request,
        input: Option<&Path>,
        time: Duration,
        worker: &mut Worker,
    ) -> Result<Reply> {
        let folder = worker.folder.to_owned();
        let mut job = self.helper.job(&[""; 0], time, &folder);
        job.input = input.map_or(job.input, Path::to_owned);
        let (run, reply) = match &self.kind {
            Kind::Program(arguments, files) => {
                job.program = job.program.with(arguments);
                if let Request::Generate(Source::Fresh { seed, .. }) = request {
                    job.program = job.program.with([seed.to_string()]);
                }
                let (run, _) = run_job(files, &job.input, &job, |job| worker.run(job))?;
                (run, job.output.clone())
            }
            &Kind::Function {
                hunt,
                ref crate_folder,
            } => {
                let call = Call { hunt, request };
                call.write(&folder).cannot("write in", &folder)?;
                job.program = job.program.with(call_arguments(&folder));
                (job.folder, job.output) = (crate_folder.clone(), "/dev/null".into());
                (worker.run(&job)?, folder.join(REPLY_FILE))
            }
        };
        if !run.ended_well() {
            return self.failure(run, &job);
        }
        let Ok(reply) = File::open(reply) else {
            return Err(self.fault("ended the process, and returned nothing"));
        };
        let text = read_text(reply).map(Reply::Answer);
        text.map_err(|cause| self.fault(&format!("prints what cannot be a case: {cause}")))
    }

    pub fn fault(&self, what: &str) -> Error {
        self.helper.failure(what, &[])
    }

    fn failure(&self, run: Run, job: &Job) -> Result<Reply> {
        let said = self.helper.said(job);
        let says = |text: &str| said.iter().any(|line| line.contains(text));
        let is_over_limit = run.exceeded.is_some_and(|limit| limit != Limit::Output);
        // C and C++ references are compiled to trap a shift that is too far.
        let has_trapped = matches!(run.status.signal(), Some(sys::SIGILL | sys::SIGTRAP));
        let mut how = how_it_failed(run);
        if has_trapped {
            how += ", as after a shift by too many bits";
        }
        let error = self.helper.failure(&how, &said);
        match is_over_limit || has_trapped || SIGNS_OF_SIZE.into_iter().any(says) {
            true => Ok(Reply::GaveUp(error)),
            false => Err(error),
        }
    }
}

/// The test harness takes any word after `--skip`, and so passes this one on to `stress!`.
pub fn call_arguments(folder: &Path) -> [OsString; 2] {
    let mut word = OsString::from(ARGUMENT);
    word.push(folder);
    ["--skip".into(), word]
}
