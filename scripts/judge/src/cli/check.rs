use super::call::{Call, Command};
use crate::base::error::{Error, Result, Status};
use crate::bundle::steps::Unused;
use crate::compile::rustc::{Builds, Rustc};
use crate::judging::trial::{BuiltProblem, Worker};
use crate::judging::verdict::Grader;
use crate::problem::cases::{self, Case};
use crate::problem::lookup::Problem;
use crate::process::interrupt::{self, Deferral};
use crate::process::parallel;
use crate::report::check::Report;
use crate::submit::checked_build;
use crate::submit::folder::SubmitFolder;
use crate::submit::submission::Submission;

pub const COMMAND: Command = Command {
    name: "check",
    summary: "Bundle problems, and judge the bundles against their cases",
    synopsis: "[PROBLEM...] [--cases DIR] [--rustc PATH]",
    help: "  PROBLEM       2579, boj-2579, or a path to the crate; all problems if none is given
  --cases DIR   take one problem's cases from DIR instead of testdata/
  --rustc PATH  compile the bundles with this compiler

Each bundle that compiles is left in target/submit/.",
    operands: 0..=usize::MAX,
    options: &["--cases", "--rustc"],
    switches: &[],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let problems = choose_problems(call)?;
    let _deferral = Deferral::new();
    let rustc = call
        .path("--rustc")
        .map_or(Ok(Rustc::default()), Rustc::at)?;
    let builds = Builds::new(rustc, &problems[0].workspace.judge_folder())?;
    builds.version()?;

    let find_cases =
        |problem: &Problem| cases::find(call.path("--cases").unwrap_or(&problem.testdata()));
    let cases: Vec<_> = problems.iter().map(find_cases).collect();
    let mut report = match &cases[..] {
        [only] => Report::new(true, only.iter().flatten().map(|case| case.name.as_str())),
        _ => Report::new(false, problems.iter().map(Problem::name)),
    };
    let built_problems = prepare(&problems, &builds, &mut report)?;

    let mut ready = Vec::new();
    for ((problem, built_problem), cases) in problems.iter().zip(&built_problems).zip(&cases) {
        match (built_problem, cases) {
            (Ok(built_problem), Ok(cases)) => ready.push((problem, built_problem, &cases[..])),
            (built_problem, cases) => {
                let errors = [built_problem.as_ref().err(), cases.as_ref().err()]
                    .into_iter()
                    .flatten();
                report.unfit_problem(problem.name(), errors, cases.as_ref().map_or(0, Vec::len));
            }
        }
    }
    judge(&ready, &builds, &mut report);
    interrupt::check()?;
    Ok(report.finish())
}

fn choose_problems(call: &Call) -> Result<Vec<Problem>> {
    let home = call.workspace();
    SubmitFolder::of(
        home.as_ref()
            .map_or(&call.home, |workspace| &workspace.root),
    )
    .remove_stale();
    let mut problems: Vec<Problem> = Vec::new();
    for operand in &call.operands {
        let problem = Problem::find(&home, operand)?;
        if problems
            .first()
            .is_some_and(|first| first.workspace.root != problem.workspace.root)
        {
            return Err(call.misuse("the problems have to be in one workspace"));
        }
        if problems.iter().all(|other| other.name() != problem.name()) {
            problems.push(problem);
        }
    }
    match (problems.first(), &home) {
        (None, _) => problems = Problem::all(&home?),
        (Some(first), Ok(home)) if first.workspace.root == home.root => {}
        (Some(first), _) => SubmitFolder::of(&first.workspace.root).remove_stale(),
    }
    match problems.len() {
        0 => Err(Error::setup(
            "this workspace has no problems: no crate has a [package.metadata.judge] table",
        )),
        2.. if call.has("--cases") => Err(call.misuse("--cases needs exactly one problem")),
        _ => Ok(problems),
    }
}

/// Makes both builds of each problem, and brings `target/submit` up to date.
fn prepare(
    problems: &[Problem],
    builds: &Builds,
    report: &mut Report,
) -> Result<Vec<Result<BuiltProblem>>> {
    let submit_folder = SubmitFolder::of(&problems[0].workspace.root);
    let compile = |(): &mut (), problem: &Problem| {
        let submission = problem
            .settings()
            .and_then(|_| Submission::build(problem, Unused::Drop, builds));
        match &submission {
            Ok(submission) => submit_folder.publish(problem.name(), &submission.bundle)?,
            Err(_) => submit_folder.withdraw(problem.name()),
        }
        Ok((submission?, Grader::new(problem, builds)?))
    };
    let mut compiled: Vec<Result<_>> = Vec::new();
    report.progress.show("compiling");
    parallel::in_order(problems, compile, |result| {
        compiled.push(result);
        report.progress.show(format_args!(
            "compiled {} of {} bundles",
            compiled.len(),
            problems.len()
        ));
    });
    interrupt::check()?;

    let pairs = problems.iter().zip(&compiled);
    let bundled: Vec<_> = pairs
        .filter_map(|(problem, result)| Some((problem, &result.as_ref().ok()?.0)))
        .collect();
    report.progress.erase();
    report.progress.show("building with overflow checks");
    let checked_programs = checked_build::programs(&bundled, &builds.scratch);
    interrupt::check()?;

    let built_problem = |(problem, compiled): (&Problem, Result<_>)| {
        let (submission, grader) = compiled?;
        let checked_program = checked_programs[problem.name()]
            .clone()
            .map_err(|error| Error {
                message: format!(
                    "the builds differ: the bundle compiles, and cargo's build does not\n{error}"
                ),
                ..error
            })?;
        let output_folder = problem
            .workspace
            .judge_folder()
            .join("output")
            .join(problem.name());
        Ok(BuiltProblem {
            submission,
            checked_program,
            grader,
            output_folder,
        })
    };
    Ok(problems.iter().zip(compiled).map(built_problem).collect())
}

fn judge(ready: &[(&Problem, &BuiltProblem, &[Case])], builds: &Builds, report: &mut Report) {
    let queue: Vec<_> = ready
        .iter()
        .flat_map(|entry| (0..entry.2.len()).map(move |index| (entry, index)))
        .collect();
    let work = |worker: &mut Option<Worker>,
                &(&(_, built_problem, cases), index): &(&(_, _, &[Case]), usize)| {
        let worker = match worker {
            Some(worker) => worker,
            None => worker.insert(Worker::start(&builds.scratch)?),
        };
        worker.judge(built_problem, &cases[index])
    };
    let mut done = 0;
    report.progress.erase();
    report.progress.show("judging");
    parallel::in_order(&queue, work, |trial| {
        let (&(problem, built_problem, cases), index) = queue[done];
        if index == 0 {
            report.start_problem(problem.name(), built_problem);
        }
        report.case(&cases[index], trial);
        if index + 1 == cases.len() {
            let bundle_path = SubmitFolder::of(&problem.workspace.root).path(problem.name());
            report.finish_problem(problem.name(), built_problem, &bundle_path);
        }
        done += 1;
        report
            .progress
            .show(format_args!("judged {done} of {} cases", queue.len()));
    });
}
