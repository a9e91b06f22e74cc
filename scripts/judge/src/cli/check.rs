use super::call::{find_in, Call, Command};
use super::watch;
use crate::base::error::{Error, Result, Status};
use crate::compile::cache::BuildCache;
use crate::compile::compiler::Compilers;
use crate::compile::rustc::Rustc;
use crate::judging::check::{cases_of, check};
use crate::problem::lookup::Problem;
use crate::process::interrupt::Deferral;
use crate::report::check::Report;
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "check",
    summary: "Bundle problems, and judge the bundles against their cases",
    synopsis: "[PROBLEM...] [--case NAME]... [--watch] [--cases DIR] [--rustc PATH]",
    help: "  PROBLEM       2579, 1903a, cf-1903a, or a path into the crate; all problems if none is given
  --case NAME   judge only this case of one problem; it may be repeated
  --watch       judge again at each save; with no problem, the one that was saved last
  --cases DIR   take one problem's cases from DIR instead of testdata/
  --rustc PATH  compile the bundles with this compiler

Each bundle that compiles is left in target/submit/.",
    max_operands: usize::MAX,
    options: &["--case", "--cases", "--rustc"],
    switches: &["--watch"],
    run,
};

fn run(call: &Call) -> Result<Status> {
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
    let _deferral = Deferral::new();
    let cache = BuildCache::new(compilers, &workspace.judge_folder())?;
    let mut report = Report::new(&problems, &cases);
    check(&problems, &cases, &cache, |event| report.observe(event))?;
    Ok(report.finish())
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
        problems = Problem::all(&home?);
    }
    match problems.len() {
        0 => Err(Error::setup(
            "this workspace has no problems: no crate has a [package.metadata.judge] table",
        )),
        2.. if call.has("--cases") => Err(call.misuse("--cases needs exactly one problem")),
        2.. if call.has("--case") => Err(call.misuse("--case needs exactly one problem")),
        _ => Ok(problems),
    }
}
