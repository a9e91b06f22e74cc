//! Makes the bundle and cargo's build side by side.

use super::checked_build::{Cargo, CheckedProgram};
use super::folder::SubmitFolder;
use super::submission::{Attempt, Submission};
use crate::base::error::{Error, Result, Status};
use crate::bundle::graph::Graph;
use crate::bundle::steps::Unused;
use crate::compile::cache::BuildCache;
use crate::problem::lookup::Problem;
use crate::process::parallel;
use std::path::PathBuf;

pub struct BothBuilds {
    pub submission: Submission,
    pub checked: CheckedProgram,
    /// The bundle's file in `target/submit`.
    pub published: Option<PathBuf>,
}

/// Builds problems of one workspace, and brings `target/submit` up to date.
/// `on_bundle` gets the number of bundles that are done.
pub fn build(
    problems: &[Problem],
    cache: &BuildCache,
    mut on_bundle: impl FnMut(usize),
) -> Result<Vec<Result<BothBuilds>>> {
    let Some(first) = problems.first() else {
        return Ok(Vec::new());
    };
    let graphs: Vec<_> = problems
        .iter()
        .map(|problem| (problem, problem.settings().and_then(|_| Graph::of(problem))))
        .collect();
    let fit: Vec<_> = graphs
        .iter()
        .filter_map(|(problem, graph)| Some((*problem, graph.as_ref().ok()?)))
        .collect();
    let mut attempts = Vec::new();
    let mut checked = std::thread::scope(|scope| {
        let cargo = scope.spawn(|| Ok(Cargo::new(&first.workspace, cache)?.programs(&fit)));
        let attempt = |(): &mut (), index: usize| {
            let (problem, graph) = &graphs[index];
            let graph = graph.as_ref().map_err(Error::clone)?;
            let compiler = cache.compilers.for_problem(&problem.package)?;
            Attempt::new(problem.label(), graph, Unused::Drop, compiler, cache)
        };
        parallel::in_order(graphs.len(), attempt, |attempt| {
            attempts.push(attempt);
            on_bundle(attempts.len());
        });
        cargo.join().expect("no build panics")
    })?;
    let both = |(problem, attempt): (&Problem, _)| {
        join(problem, attempt, checked.remove(&problem.label()))
    };
    Ok(problems.iter().zip(attempts).map(both).collect())
}

fn join(
    problem: &Problem,
    attempt: Result<Attempt>,
    checked: Option<Result<CheckedProgram>>,
) -> Result<BothBuilds> {
    let mut submission = match &checked {
        // Cargo's messages are the better ones, so no time goes into explaining the bundle's.
        Some(Err(error)) if error.status == Status::SolutionFailed => Err(error.clone()),
        _ => attempt.and_then(Attempt::finish),
    };
    if let (Err(error), Some(Ok(_))) = (&mut submission, &checked) {
        if !error.compiler_errors.is_empty() {
            error.message = "only the bundle has this error; cargo's build compiles".to_owned();
        }
    }
    let folder = SubmitFolder::of(&problem.workspace.root);
    let is_main = problem.is_main();
    if is_main && submission.is_err() {
        folder.withdraw(problem.name());
    }
    let mut submission = submission?;
    let mut published = None;
    if is_main {
        published = folder.publish(problem.name(), &submission.bundle)?;
        if published.is_none() {
            let warning =
                "a source has changed during this check, so the bundle was not kept; check again";
            submission.bundle.warnings.push(warning.to_owned());
        }
    }
    Ok(BothBuilds {
        submission,
        checked: checked.expect("cargo builds all that is bundled")?,
        published,
    })
}
