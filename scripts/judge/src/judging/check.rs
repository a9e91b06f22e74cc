//! Judges problems: builds them, runs their cases, and tells an observer as it goes.

use super::trial::{BuiltSolution, Trial, Worker};
use crate::base::error::{Error, Result};
use crate::compile::cache::BuildCache;
use crate::problem::cases::{self, Answers, Case};
use crate::problem::lookup::Problem;
use crate::process::launcher::Launcher;
use crate::process::{interrupt, parallel};
use crate::submit::both_builds::{self, BothBuilds};
use std::path::Path;

/// A problem whose cases can be run.
pub struct Ready<'a> {
    pub problem: &'a Problem,
    pub cases: &'a [Case],
    pub solution: BuiltSolution,
    pub built: BothBuilds,
}

pub enum Event<'a> {
    /// What is being waited for.
    Progress(String),
    /// A problem that cannot be run, why, and how many cases it has.
    Unfit(&'a Problem, Vec<Error>, usize),
    Started(&'a Ready<'a>),
    Judged(&'a Ready<'a>, &'a Case, Box<Result<Trial>>),
    Finished(&'a Ready<'a>),
}

/// A problem's cases, from `folder` if one is given, and only those named if any are.
pub fn cases_of(problem: &Problem, folder: Option<&Path>, names: &[&Path]) -> Result<Vec<Case>> {
    let answers = if problem.needs_answers() {
        Answers::Required
    } else {
        Answers::Optional
    };
    let folder = folder.map_or_else(|| problem.testdata(), |folder| Ok(folder.to_owned()))?;
    cases::select(cases::find(&folder, answers)?, names)
}

/// `cases` has an entry for each problem.
pub fn check(
    problems: &[Problem],
    cases: &[Result<Vec<Case>>],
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
        interrupt::check()?;
        match (prepared, cases) {
            (Ok((solution, built)), Ok(cases)) => ready.push(Ready {
                problem,
                cases,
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
                    cases.as_ref().map_or(0, Vec::len),
                ));
            }
        }
    }
    run_cases(&ready, cache, observe);
    interrupt::check()
}

fn run_cases(ready: &[Ready], cache: &BuildCache, mut observe: impl FnMut(Event)) {
    let queue: Vec<_> = ready
        .iter()
        .flat_map(|ready| (0..ready.cases.len()).map(move |index| (ready, index)))
        .collect();
    let work = |worker: &mut Option<Worker>, &(ready, index): &(&Ready, usize)| {
        let worker = match worker {
            Some(worker) => worker,
            None => worker.insert(Worker::new(Launcher::start()?, &cache.scratch)?),
        };
        judge_case(ready, &ready.cases[index], worker)
    };
    let mut done = 0;
    observe(Event::Progress("judging".to_owned()));
    parallel::in_order(&queue, work, |trial| {
        let (ready, index) = queue[done];
        if index == 0 {
            observe(Event::Started(ready));
        }
        observe(Event::Judged(ready, &ready.cases[index], Box::new(trial)));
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

fn judge_case(ready: &Ready, case: &Case, worker: &mut Worker) -> Result<Trial> {
    let Ready {
        problem, solution, ..
    } = ready;
    let extension = if solution.grader.is_interactive() {
        "dialogue"
    } else {
        "out"
    };
    let kept = format!("output/{}/{}.{extension}", problem.label(), case.name);
    let mut trial = worker.trial(solution, case)?;
    worker.keep_output(
        &mut trial,
        &solution.grader,
        problem.workspace.judge_folder().join(kept),
    )?;
    trial.cause = worker.find_cause(&trial, solution, case)?;
    for line in &mut trial.bundle.stderr {
        *line = ready.built.submission.bundle.places.locate(line);
    }
    Ok(trial)
}
