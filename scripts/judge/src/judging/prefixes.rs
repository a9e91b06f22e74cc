//! Runs a build on the first lines of an input, for the search in `culprit.rs`.

use super::grader::Grader;
use crate::base::excerpt::end_of_stderr;
use crate::base::files::write_anew;
use crate::process::job::Job;
use crate::process::launcher::Worker;
use std::fs;
use std::time::Duration;

/// All the searches of one check share this much CPU time.
const BUDGET: Duration = Duration::from_secs(1);

/// Why no test can be named.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    HeldBack,
    /// The output is right as far as it goes, and needs all lines of the input, or none.
    Missing,
    /// A run on the first lines prints what those lines do not account for.
    Unsteady,
    TooSlow,
}

/// How a run on a part of the input has ended.
pub struct PrefixRun {
    pub printed: Vec<u8>,
    pub exit_code: Option<i32>,
    /// The end of its stderr.
    pub last_words: Vec<String>,
}

pub fn run(
    input: &[u8],
    job: &Job,
    grader: &Grader,
    worker: &mut Worker,
) -> Result<PrefixRun, Obstacle> {
    let file = job.folder.join("prefix.in");
    if worker.time_used >= BUDGET || write_anew(&file, input).is_err() {
        return Err(Obstacle::TooSlow);
    }
    let result = grader.run_solution(job.clone(), &file, |job| worker.run(job));
    let (run, _) = result.or(Err(Obstacle::TooSlow))?;
    if run.exceeded.is_some() {
        return Err(Obstacle::Unsteady);
    }
    // A panic names its thread by a number that differs from run to run.
    let from_place = |line: &String| line.rsplit("panicked at").next().map(str::to_owned);
    let said = end_of_stderr(&job.errors).unwrap_or_default();
    Ok(PrefixRun {
        printed: fs::read(&job.output).unwrap_or_default(),
        exit_code: run.status.code(),
        last_words: said.iter().filter_map(from_place).collect(),
    })
}
