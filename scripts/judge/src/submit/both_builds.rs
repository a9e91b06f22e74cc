//! Makes the bundle and cargo's build side by side.

use super::checked_build::{Cargo, CheckedProgram};
use super::folder::SubmitFolder;
use super::submission::Submission;
use crate::base::error::{Error, Result, Status};
use crate::bundle::graph::Graph;
use crate::bundle::steps::Unused;
use crate::compile::cache::BuildCache;
use crate::problem::lookup::Problem;
use crate::process::{interrupt, parallel};
use std::path::PathBuf;
use std::sync::OnceLock;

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
    let graphs: Vec<_> = problems
        .iter()
        .map(|problem| (problem, problem.settings().and_then(|_| Graph::of(problem))))
        .collect();
    let fit: Vec<_> = graphs
        .iter()
        .filter_map(|(problem, graph)| Some((*problem, graph.as_ref().ok()?)))
        .collect();
    // Each problem's build, by its label, once cargo is done.
    let checked = OnceLock::new();
    let mut submissions = Vec::new();
    std::thread::scope(|scope| {
        let cargo = scope.spawn(|| {
            let programs = Cargo::new(&problems[0].workspace, cache)?.programs(&fit);
            checked.get_or_init(|| programs);
            Ok(())
        });
        let submit = |(): &mut (), (problem, graph): &(&Problem, Result<Graph>)| {
            let graph = graph.as_ref().map_err(Error::clone)?;
            let label = problem.label();
            // Cargo's messages are the better ones, so nobody waits for the bundle's.
            let cargo_refuses = || {
                checked
                    .get()
                    .is_some_and(|all| is_compile_error(&all[&label]))
            };
            let compiler = cache.compilers.for_problem(&problem.package)?;
            Submission::build(&label, graph, Unused::Drop, compiler, cache, &cargo_refuses)
        };
        parallel::in_order(&graphs, submit, |submission| {
            submissions.push(submission);
            on_bundle(submissions.len());
        });
        cargo.join().expect("no build panics")
    })?;
    interrupt::check()?;
    let mut checked = checked.into_inner().expect("cargo is done");
    let both = |(problem, submission): (&Problem, _)| {
        join(problem, submission, checked.remove(&problem.label()))
    };
    Ok(problems.iter().zip(submissions).map(both).collect())
}

fn join(
    problem: &Problem,
    submission: Result<Submission>,
    checked: Option<Result<CheckedProgram>>,
) -> Result<BothBuilds> {
    let submission = match (submission, &checked) {
        (_, Some(Err(error))) if error.status == Status::SolutionFailed => Err(error.clone()),
        (Err(mut error), Some(Ok(_))) if !error.compiler_errors.is_empty() => {
            error.message = "only the bundle has this error; cargo's build compiles".to_owned();
            Err(error)
        }
        (submission, _) => submission,
    };
    let folder = SubmitFolder::of(&problem.workspace.root);
    let is_main = problem.other_binary.is_none();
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

fn is_compile_error(program: &Result<CheckedProgram>) -> bool {
    matches!(program, Err(error) if error.status == Status::SolutionFailed)
}
