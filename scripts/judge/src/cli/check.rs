use super::call::{tidy_other, Call, Command};
use super::{clipboard, watch};
use crate::base::error::{Error, Result, Status};
use crate::base::terminal::say;
use crate::base::text::shown;
use crate::compile::cache::BuildCache;
use crate::compile::compiler::Compilers;
use crate::compile::rustc::Rustc;
use crate::judging::check::{check, Event};
use crate::problem::lookup::Problem;
use crate::report::check::Report;
use crate::submit::both_builds::BothBuilds;
use std::collections::HashSet;
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "check",
    summary: "Bundle problems, and judge the bundles against their cases",
    synopsis: "[PROBLEM...] [--case NAME]... [--watch] [--copy] [--cases DIR] [--rustc PATH] [--solution FILE]",
    help: "  PROBLEM          2579, 1903a, cf-1903a, a contest such as cf-1903, or a path (default: the current folder, or else all)
  --case NAME      judge only this case of one problem; it may be repeated
  --watch          judge again at each save; with no problem, the one that was saved last
  --copy           put one problem's bundle on the clipboard if all of its cases pass
  --cases DIR      take one problem's cases from DIR instead of testdata/
  --rustc PATH     compile the bundles with this compiler
  --solution FILE  judge this program in place of the crate's: .rs, .cpp, .cc, .c, .py or an executable

Each bundle that compiles is left in target/submit/.",
    max_operands: usize::MAX,
    options: &["--case", "--cases", "--rustc", "--solution"],
    switches: &["--watch", "--copy", watch::AGAIN],
    run,
};

const NO_BUNDLE_TO_COPY: &str = "--copy copies the crate's bundle, so it cannot go with --solution";

fn run(call: &Call) -> Result<Status> {
    if call.has("--copy") && (call.has("--case") || call.has("--cases")) {
        return Err(call.misuse(
            "--copy needs all saved cases to be judged, so it cannot go with --case or --cases",
        ));
    }
    if call.has("--copy") && call.has("--solution") {
        return Err(call.misuse(NO_BUNDLE_TO_COPY));
    }
    if call.has("--watch") {
        return watch::watch(call);
    }
    let problems = choose_problems(call)?;
    if call.has("--copy") && problems[0].solution_file.is_some() {
        return Err(call.misuse(NO_BUNDLE_TO_COPY));
    }
    let workspace = &problems[0].workspace;
    let names = Vec::from_iter(call.values("--case").into_iter().map(Path::new));
    let cases: Vec<_> = problems
        .iter()
        .map(|problem| problem.cases(call.path("--cases"), &names))
        .collect();
    if let ([Err(error)], true) = (&cases[..], call.has("--case")) {
        return Err(error.clone());
    }
    let rustc = Rustc::of(&workspace.root);
    let named = call
        .path("--rustc")
        .map(|path| rustc.clone().replaced_by(path));
    let compilers = Compilers::new(rustc.clone(), named.transpose()?);
    // A compiler that does not run is one error here, and not one for each problem.
    compilers.for_helper(&problems[0].package)?;
    let cache = BuildCache::new(compilers, &workspace.judge_folder())?;
    let mut report = Report::new(&problems, &cases);
    report.names_compiler = !call.has(watch::AGAIN);
    let mut to_copy = None;
    check(&problems, &cases, &cache, |event| {
        if let (Event::Finished(ready), true) = (&event, call.has("--copy")) {
            let copy = |built: &BothBuilds| {
                (
                    built.submission.bundle.text.clone(),
                    built.published.clone(),
                )
            };
            to_copy = ready.built.as_ref().map(copy);
        }
        report.observe(event)
    })?;
    let status = report.finish();
    match to_copy.filter(|_| status == Status::Passed) {
        Some((text, file)) => {
            let other_way = file.map_or("use scripts/bundle.sh".to_owned(), |file| {
                format!("paste {}", shown(file))
            });
            let program = clipboard::copy(&text, &other_way)?;
            say(format!("copied {} with {program}", problems[0].label()));
        }
        None if call.has("--copy") => say("nothing was copied"),
        None => {}
    }
    Ok(status)
}

fn choose_problems(call: &Call) -> Result<Vec<Problem>> {
    let home = call.workspace();
    let mut problems: Vec<Problem> = Vec::new();
    for operand in &call.operands {
        problems.extend(call.find_all(&home, operand)?);
    }
    if let Some(first) = problems.first() {
        tidy_other(&home, first);
        let is_apart = |other: &Problem| other.workspace.root != first.workspace.root;
        if problems.iter().any(is_apart) {
            return Err(call.misuse("the problems have to be in one workspace"));
        }
    } else if call.has("--solution") {
        problems = vec![call.problem()?];
    } else {
        let home = home?;
        problems = Problem::here(&home)?.map_or_else(|| Problem::all(&home), |one| vec![one]);
    }
    let mut seen = HashSet::new();
    problems.retain(|problem| seen.insert(problem.as_argument()));
    let for_one = ["--case", "--cases", "--copy", "--solution"]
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
