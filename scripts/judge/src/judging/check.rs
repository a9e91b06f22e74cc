//! Judges problems: builds them, runs their cases, and tells an observer as it goes.

use super::cause::{find_cause, Cause};
use super::trial::{BuiltSolution, Trial, Worker};
use super::verdict::Code;
use crate::base::error::{Context, Error, Result};
use crate::base::files::{create_folder, folder_of};
use crate::compile::cache::BuildCache;
use crate::problem::cases::{self, Answers, Case, Found};
use crate::problem::lookup::Problem;
use crate::process::parallel;
use crate::submit::both_builds::{self, BothBuilds};
use std::fs;
use std::path::{Path, PathBuf};

/// A problem whose cases can be run.
pub struct Ready<'a> {
    pub problem: &'a Problem,
    pub cases: &'a [Case],
    /// A line on the files among them that are no cases.
    pub strays: Option<&'a str>,
    pub solution: BuiltSolution,
    pub built: BothBuilds,
}

/// A case's trial, with what may help to understand a failure.
pub struct Review {
    pub trial: Trial,
    pub kept_output: Option<PathBuf>,
    pub cause: Option<Cause>,
}

pub enum Event<'a> {
    /// What is being waited for.
    Progress(String),
    /// A problem that cannot be run, why, and how many cases it has.
    Unfit(&'a Problem, Vec<Error>, usize),
    Started(&'a Ready<'a>),
    Judged(&'a Ready<'a>, &'a Case, Box<Result<Review>>),
    Finished(&'a Ready<'a>),
}

/// A problem's cases, from `folder` if one is given, and only those named if any are.
pub fn cases_of(problem: &Problem, folder: Option<&Path>, names: &[&Path]) -> Result<Found> {
    let answers = if problem.needs_answers() {
        Answers::Required
    } else {
        Answers::Optional
    };
    let folder = folder.map_or_else(|| problem.testdata(), |folder| Ok(folder.to_owned()))?;
    cases::find(&folder, names, answers)
}

/// `cases` has an entry for each problem.
pub fn check(
    problems: &[Problem],
    cases: &[Result<Found>],
    cache: &BuildCache,
    mut observe: impl FnMut(Event),
) -> Result<()> {
    observe(Event::Progress("compiling".to_owned()));
    let built = both_builds::build(problems, cache, |done| {
        observe(Event::Progress(format!(
            "compiled {done} of {} bundles",
            problems.len()
        )));
    })?;
    let mut ready = Vec::new();
    for ((problem, built), cases) in problems.iter().zip(built).zip(cases) {
        let prepared =
            built.and_then(|built| Ok((BuiltSolution::of(&built, problem, cache)?, built)));
        match (prepared, cases) {
            (Ok((solution, built)), Ok(found)) => ready.push(Ready {
                problem,
                cases: &found.cases,
                strays: found.strays.as_deref(),
                solution,
                built,
            }),
            (prepared, cases) => {
                let errors = prepared
                    .err()
                    .into_iter()
                    .chain(cases.as_ref().err().cloned());
                observe(Event::Unfit(
                    problem,
                    errors.collect(),
                    cases.as_ref().map_or(0, |found| found.cases.len()),
                ));
            }
        }
    }
    run_cases(&ready, cache, observe);
    Ok(())
}

fn run_cases(ready: &[Ready], cache: &BuildCache, mut observe: impl FnMut(Event)) {
    let queue: Vec<_> = ready
        .iter()
        .flat_map(|ready| (0..ready.cases.len()).map(move |index| (ready, index)))
        .collect();
    let work = |worker: &mut Option<Worker>, place: usize| {
        let (ready, index) = queue[place];
        let worker = match worker {
            Some(worker) => worker,
            None => worker.insert(Worker::new(&cache.scratch)?),
        };
        judge_case(ready, &ready.cases[index], worker)
    };
    let mut done = 0;
    observe(Event::Progress("judging".to_owned()));
    parallel::in_order(queue.len(), work, |review| {
        let (ready, index) = queue[done];
        if index == 0 {
            observe(Event::Started(ready));
        }
        observe(Event::Judged(ready, &ready.cases[index], Box::new(review)));
        if index + 1 == ready.cases.len() {
            observe(Event::Finished(ready));
        }
        done += 1;
        observe(Event::Progress(format!(
            "judged {done} of {} cases",
            queue.len()
        )));
    });
}

fn judge_case(ready: &Ready, case: &Case, worker: &mut Worker) -> Result<Review> {
    let trial = worker.trial(&ready.solution, case)?;
    Ok(Review {
        kept_output: keep_output(&trial, ready, case, worker)?,
        cause: find_cause(&trial, &ready.solution, case, worker)?,
        trial,
    })
}

/// Keeps what a failed run printed, or its dialogue, unless that is a flood or says nothing.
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
