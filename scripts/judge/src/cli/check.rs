use super::call::{find_in, Call, Command};
use super::{clipboard, watch};
use crate::base::error::{Error, Result, Status};
use crate::base::terminal::say;
use crate::compile::cache::BuildCache;
use crate::compile::compiler::Compilers;
use crate::compile::rustc::Rustc;
use crate::judging::check::{cases_of, check, Event};
use crate::judging::culprit::Search;
use crate::problem::lookup::Problem;
use crate::report::check::Report;
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "check",
    summary: "Bundle problems, and judge the bundles against their cases",
    synopsis: "[PROBLEM...] [--case NAME]... [--watch] [--copy] [--cases DIR] [--rustc PATH]",
    help: "  PROBLEM       2579, 1903a, cf-1903a, or a path into the crate (default: the current folder, or else all)
  --case NAME   judge only this case of one problem; it may be repeated
  --watch       judge again at each save; with no problem, the one that was saved last
  --copy        put one problem's bundle on the clipboard if all of its cases pass
  --cases DIR   take one problem's cases from DIR instead of testdata/
  --rustc PATH  compile the bundles with this compiler

Each bundle that compiles is left in target/submit/.",
    max_operands: usize::MAX,
    options: &["--case", "--cases", "--rustc"],
    switches: &["--watch", "--copy"],
    run,
};

fn run(call: &Call) -> Result<Status> {
    if call.has("--copy") && call.has("--case") {
        return Err(call.misuse("--copy needs all cases to be judged, so it cannot go with --case"));
    }
    if call.has("--watch") {
        return watch::watch(call);
    }
    let problems = choose_problems(call)?;
    let workspace = &problems[0].workspace;
    let names = Vec::from_iter(call.values("--case").into_iter().map(Path::new));
    let cases: Vec<_> = problems
        .iter()
        .map(|problem| cases_of(problem, call.path("--cases"), &names))
        .collect();
    if let ([Err(error)], true) = (&cases[..], call.has("--case")) {
        return Err(error.clone());
    }
    let rustc = Rustc::of(&workspace.root);
    let named = call
        .path("--rustc")
        .map(|path| rustc.clone().replaced_by(path));
    let compilers = Compilers::new(rustc.clone(), named.transpose()?);
    // One that does not run is one error, and not one for each problem.
    compilers.for_helper()?;
    let cache = BuildCache::new(compilers, &workspace.judge_folder())?;
    let mut report = Report::new(&problems, &cases, Search::new(&cache.scratch));
    let mut to_copy = None;
    check(&problems, &cases, &cache, |event| {
        if let (Event::Finished(ready), true) = (&event, call.has("--copy")) {
            to_copy = Some(ready.built.submission.bundle.text.clone());
        }
        report.observe(event)
    })?;
    let status = report.finish();
    match to_copy.filter(|_| status == Status::Passed) {
        Some(text) => say(format!("copied with {}", clipboard::copy(&text)?)),
        None if call.has("--copy") => say("nothing was copied"),
        None => {}
    }
    Ok(status)
}

fn choose_problems(call: &Call) -> Result<Vec<Problem>> {
    let home = call.workspace();
    let mut problems: Vec<Problem> = Vec::new();
    for operand in &call.operands {
        let problem = find_in(&home, operand)?;
        if problems
            .first()
            .is_some_and(|first| first.workspace.root != problem.workspace.root)
        {
            return Err(call.misuse("the problems have to be in one workspace"));
        }
        if problems
            .iter()
            .all(|other| other.label() != problem.label())
        {
            problems.push(problem);
        }
    }
    if problems.is_empty() {
        problems = Problem::here_or_all(&home?);
    }
    let for_one = ["--case", "--cases", "--copy"]
        .into_iter()
        .find(|option| call.has(option));
    match (problems.len(), for_one) {
        (0, _) => Err(Error::setup(
            "this workspace has no problems: no crate has a [package.metadata.judge] table",
        )),
        (2.., Some(option)) => Err(call.misuse(&format!("{option} needs exactly one problem"))),
        _ => Ok(problems),
    }
}
