//! Judges problems: builds them, runs their cases, and tells an observer as it goes.

use super::cause::{find_cause, Cause};
use super::culprit::{self, Culprit};
use super::prefixes::Obstacle;
use super::trial::{BuiltSolution, Trial};
use super::verdict::Code;
use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::whole_if_short;
use crate::base::files::{create_folder, folder_of};
use crate::compile::cache::BuildCache;
use crate::problem::cases::{Case, Found};
use crate::problem::lookup::Problem;
use crate::process::launcher::Worker;
use crate::process::parallel;
use crate::submit::both_builds::{self, BothBuilds};
use std::fs;
use std::path::PathBuf;

/// A problem whose cases can be run.
pub struct Ready<'a> {
    pub problem: &'a Problem,
    pub found: &'a Found,
    pub solution: BuiltSolution,
    /// This is `None` if a file is judged in place of the crate.
    pub built: Option<BothBuilds>,
}

/// A case's trial, with what may help to understand a failure.
pub struct Review {
    pub trial: Trial,
    pub kept_output: Option<PathBuf>,
    pub cause: Option<Cause>,
    /// This is set if it is among the first failures of its problem, which are shown in full.
    pub is_explained: bool,
    pub culprit: Option<Result<Culprit, Obstacle>>,
}

pub enum Event<'a> {
    /// The text of the progress line.
    Progress(String),
    /// This problem cannot be run, for these reasons, and has so many cases.
    Unfit(&'a Problem, Vec<Error>, usize),
    Started(&'a Ready<'a>),
    Judged(&'a Ready<'a>, &'a Case, Box<Result<Review>>),
    Finished(&'a Ready<'a>),
}

/// `cases` has an entry for each problem.
pub fn check(
    problems: &[Problem],
    cases: &[Result<Found>],
    cache: &BuildCache,
    mut observe: impl FnMut(Event),
) -> Result<()> {
    observe(Event::Progress("compiling".to_owned()));
    let mut crates = problems.to_vec();
    crates.retain(|problem| problem.solution_file.is_none());
    let builds = both_builds::build(&crates, cache, |done| {
        let status = format!("compiled {done} of {} bundles", crates.len());
        observe(Event::Progress(status));
    })?;
    let mut builds = builds.into_iter();
    let mut prepare = |problem: &Problem| match &problem.solution_file {
        Some(file) => Ok((BuiltSolution::of_file(file, problem, cache)?, None)),
        None => {
            let built = builds.next().expect("each crate has been built")?;
            Ok((BuiltSolution::of(&built, problem, cache)?, Some(built)))
        }
    };
    let mut ready = Vec::new();
    for (problem, cases) in problems.iter().zip(cases) {
        match (prepare(problem), cases) {
            (Ok((solution, built)), Ok(found)) => ready.push(Ready {
                problem,
                found,
                solution,
                built,
            }),
            (prepared, cases) => {
                let errors = [prepared.err(), cases.as_ref().err().cloned()];
                let errors = errors.into_iter().flatten().collect();
                let count = cases.as_ref().map_or(0, |found| found.cases.len());
                observe(Event::Unfit(problem, errors, count));
            }
        }
    }
    // Three explanations fit a screen, and the rest mostly say the same.
    let explained = if problems.len() == 1 { 3 } else { 1 };
    run_cases(&ready, explained, cache, observe);
    Ok(())
}

fn run_cases(
    ready: &[Ready],
    explained: usize,
    cache: &BuildCache,
    mut observe: impl FnMut(Event),
) {
    let queue: Vec<_> = ready
        .iter()
        .flat_map(|ready| (0..ready.found.cases.len()).map(move |index| (ready, index)))
        .collect();
    let work = |worker: &mut Option<Worker>, place: usize| {
        let (ready, index) = queue[place];
        judge_case(ready, &ready.found.cases[index], started(worker, cache)?)
    };
    let mut done = 0;
    let mut failures = 0;
    let mut searcher = None;
    observe(Event::Progress("judging".to_owned()));
    parallel::in_order(queue.len(), work, |mut review| {
        let (ready, index) = queue[done];
        let case = &ready.found.cases[index];
        if index == 0 {
            failures = 0;
            observe(Event::Started(ready));
        }
        let has_failed = |review: &&mut Review| !review.trial.verdict().passes();
        if let Some(review) = review.as_mut().ok().filter(has_failed) {
            failures += 1;
            review.is_explained = failures <= explained;
            if review.is_explained && whole_if_short(&case.input).is_none() {
                let output = review.kept_output.as_deref();
                review.culprit = started(&mut searcher, cache).ok().and_then(|worker| {
                    culprit::search(&ready.solution, case, &review.trial, output, worker)
                });
            }
        }
        observe(Event::Judged(ready, case, Box::new(review)));
        if index + 1 == ready.found.cases.len() {
            observe(Event::Finished(ready));
        }
        done += 1;
        let status = format!("judged {done} of {} cases", queue.len());
        observe(Event::Progress(status));
    });
}

/// Starts the worker at its first use.
fn started<'a>(worker: &'a mut Option<Worker>, cache: &BuildCache) -> Result<&'a mut Worker> {
    Ok(match worker {
        Some(worker) => worker,
        None => worker.insert(Worker::new(&cache.scratch)?),
    })
}

fn judge_case(ready: &Ready, case: &Case, worker: &mut Worker) -> Result<Review> {
    let trial = ready.solution.trial(case, worker)?;
    Ok(Review {
        kept_output: keep_output(&trial, ready, case, worker)?,
        cause: find_cause(&trial, &ready.solution, case, worker)?,
        trial,
        is_explained: false,
        culprit: None,
    })
}

/// Keeps what a failed run printed, or its dialogue, unless that is over the output limit or empty.
fn keep_output(
    trial: &Trial,
    ready: &Ready,
    case: &Case,
    worker: &Worker,
) -> Result<Option<PathBuf>> {
    let is_dialogue = ready.solution.grader.is_interactive();
    let extension = if is_dialogue { "dialogue" } else { "out" };
    let name = format!("output/{}/{}.{extension}", ready.problem.label(), case.name);
    let place = ready.problem.workspace.judge_folder().join(name);
    let _ = fs::remove_file(&place);
    let (build, outcome) = ready.solution.witness(trial);
    match trial.verdict().code() {
        Code::Accepted => return Ok(None),
        code if is_dialogue || code == Code::WrongAnswer => {}
        code if code == Code::OutputLimit || outcome.output_bytes() == 0 => return Ok(None),
        _ => {}
    }
    create_folder(folder_of(&place))?;
    let output = build.job(outcome.limits, &worker.folder).output;
    fs::rename(output, &place).cannot("write", &place)?;
    Ok(Some(place))
}
