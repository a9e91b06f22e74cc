//! Makes the bundle and cargo's build side by side.

use super::checked_build::{Cargo, CheckedProgram};
use super::folder::SubmitFolder;
use super::submission::{Submission, Twin};
use crate::base::error::{Error, Result, Status};
use crate::bundle::load::graph::Graph;
use crate::bundle::steps::Unused;
use crate::compile::cache::Builds;
use crate::problem::lookup::Problem;
use crate::process::{interrupt, parallel};
use std::collections::HashMap;
use std::sync::RwLock;

pub struct BothBuilds {
    pub submission: Submission,
    pub checked: CheckedProgram,
}

/// Builds problems of one workspace, and brings `target/submit` up to date.
/// `on_bundle` gets the number of bundles that are done.
pub fn build(
    problems: &[Problem],
    builds: &Builds,
    mut on_bundle: impl FnMut(usize),
) -> Result<Vec<Result<BothBuilds>>> {
    let workspace = &problems[0].workspace;
    let graphs: Vec<_> = problems
        .iter()
        .map(|problem| (problem, problem.settings().and_then(|_| Graph::of(problem))))
        .collect();
    let fit: Vec<_> = graphs
        .iter()
        .filter_map(|(problem, graph)| Some((*problem, graph.as_ref().ok()?)))
        .collect();
    // Locked for as long as cargo is at work.
    let checked = RwLock::new(Ok(HashMap::new()));
    let mut cargo_result = checked.write().expect("the lock is new");
    let mut submissions = Vec::new();
    let submit = |(): &mut (), (problem, graph): &(&Problem, Result<Graph>)| {
        let has_failed = || {
            checked
                .try_read()
                .is_ok_and(|programs| has_compile_error(&programs, problem))
        };
        let twin = Twin {
            has_failed: &has_failed,
            await_end: &|| drop(checked.read()),
        };
        Submission::build(
            problem.name(),
            graph.as_ref().map_err(Error::clone)?,
            Unused::Drop,
            builds,
            &twin,
        )
    };
    std::thread::scope(|scope| {
        let (sender, finished) = std::sync::mpsc::channel();
        let graphs = &graphs;
        scope.spawn(move || {
            parallel::in_order(graphs, submit, |submission| drop(sender.send(submission)))
        });
        *cargo_result =
            Cargo::new(workspace, &builds.scratch).map(|mut cargo| cargo.programs(&fit));
        drop(cargo_result);
        for submission in finished {
            submissions.push(submission);
            on_bundle(submissions.len());
        }
    });
    interrupt::check()?;

    let (checked, folder) = (
        checked.read().expect("no build panics"),
        SubmitFolder::of(&workspace.root),
    );
    let checked = checked.as_ref().map_err(Error::clone)?;
    let join = |(problem, submission): (&Problem, Result<Submission>)| {
        let checked = checked.get(problem.name()).cloned();
        let submission = match (submission, &checked) {
            (_, Some(Err(error))) if error.status == Status::SolutionFailed => Err(error.clone()),
            (Err(error), Some(Ok(_))) if !error.compiler_errors.is_empty() => Err(Error {
                message: "only the bundle has this error; cargo's build compiles".to_owned(),
                ..error
            }),
            (submission, _) => submission,
        };
        match &submission {
            Ok(submission) => folder.publish(problem.name(), &submission.bundle)?,
            Err(_) => folder.withdraw(problem.name()),
        }
        Ok(BothBuilds {
            submission: submission?,
            checked: checked.expect("cargo builds all that is bundled")?,
        })
    };
    Ok(problems.iter().zip(submissions).map(join).collect())
}

fn has_compile_error(
    programs: &Result<HashMap<String, Result<CheckedProgram>>>,
    problem: &Problem,
) -> bool {
    let program = programs
        .as_ref()
        .ok()
        .and_then(|programs| programs.get(problem.name()));
    matches!(program, Some(Err(error)) if error.status == Status::SolutionFailed)
}
