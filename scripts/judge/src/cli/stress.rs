use super::call::{Call, Command};
use super::hunts::Hunts;
use crate::base::error::{Result, Status};
use crate::base::files::absolute;
use crate::base::terminal::{say, Progress};
use crate::base::text::shell_word;
use crate::compile::cache::BuildCache;
use crate::judging::helper::Helper;
use crate::judging::trial::BuiltSolution;
use crate::problem::settings::NamedFiles;
use crate::stress::plan::Plan;
use crate::stress::producer::{Kind, Producer};
use crate::stress::reference;
use crate::stress::suite::Suite;
use crate::submit::both_builds;
use std::ffi::{OsStr, OsString};
use std::time::SystemTime;

pub const COMMAND: Command = Command {
    name: "stress",
    summary: "Hunt for a counterexample, shrink it, and save it as a case",
    synopsis: "[PROBLEM] [--runs N] [--seed N] [--test NAME] [--generator FILE] [--reference FILE] [-- ARG...]",
    help: "  PROBLEM           2579, 1903a, cf-1903a, or a path into the crate (default: the current folder)
  --runs N          how many inputs each test tries (default 1000; 100 with a generator alone)
  --seed N          repeat an earlier hunt (default: a new seed each time)
  --test NAME       run only this test of tests/stress.rs
  --generator FILE  take inputs from this program, which is called with each ARG and then a seed
  --reference FILE  take answers from this program

The settings `generator` and `reference` stand in for the two flags. Without either, both are in
the problem's tests/stress.rs. A FILE is .rs, .cpp, .cc, .c, .py or an executable.",
    max_operands: 1,
    options: &["--runs", "--seed", "--test", "--generator", "--reference"],
    switches: &["--"],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let test = call.value("--test").map(|name| name.to_string_lossy());
    if test.is_some() && call.has("--generator") {
        return Err(call.misuse(
            "--test picks a generator of tests/stress.rs, so it cannot go with --generator",
        ));
    }
    let (problem, arguments) = match (call.problem(), &call.passed_on[..]) {
        // Outside a problem's folder, `--` may stand before its name, as for any command.
        (Err(_), [name, rest @ ..]) if call.operands.is_empty() => {
            (call.find(name.as_ref())?, rest)
        }
        (problem, all) => (problem?, all),
    };
    let settings = problem.settings()?;
    let flag = |option| call.path(option).map(absolute).transpose();
    let generator = match test {
        Some(_) => None,
        None => flag("--generator")?.or(settings.generator),
    };
    let reference = flag("--reference")?.or(settings.reference);
    if generator.is_none() && !arguments.is_empty() {
        return Err(
            call.misuse("the words after -- are for a generator program, and there is none")
        );
    }
    // A generator alone mostly makes the largest inputs, which take long.
    let is_alone = generator.is_some() && reference.is_none();
    let runs = call.number("--runs", 1..=1_000_000_000)?;
    let runs = runs.unwrap_or(if is_alone { 100 } else { 1000 });
    let clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let seed = call.number("--seed", 0..=u64::MAX)?;
    let seed = seed.unwrap_or(clock.subsec_micros().into());

    problem.testdata_for_saving()?;
    let (problem, cache) = (&problem, &BuildCache::of(&problem.workspace)?);
    let reference = reference
        .map(|file| reference::prepare(&file, problem, cache))
        .transpose()?;
    let progress = Progress::new();
    progress.show("building");
    let built = both_builds::build(std::slice::from_ref(problem), cache, |_| {})?.remove(0)?;
    let plan = Plan {
        problem,
        cache,
        solution: BuiltSolution::of(&built, problem, cache)?,
        seed,
        runs,
        saves: true,
    };
    let repeat = repetition(call, &plan, arguments);
    let mut hunts = Hunts::new(plan, reference);
    let status = if let Some(file) = generator {
        let helper = Helper::prepare("generator", &file, problem, cache)?;
        let kind = Kind::Program(arguments, NamedFiles::default());
        hunts.hold(&Producer { helper, kind }, None)
    } else {
        hunts.of_tests(&Suite::build(problem, cache)?, test.as_deref())?
    };
    match status {
        Status::Passed => hunts.say_all_passed(),
        _ => say(format!("repeat    {repeat}")),
    }
    Ok(status)
}

/// Gives the command that holds the same hunt again.
fn repetition(call: &Call, plan: &Plan, arguments: &[OsString]) -> String {
    let word = |word: &OsStr| shell_word(&word.to_string_lossy());
    let given = call.operands.first().map(|name| name.as_os_str());
    let name = given.unwrap_or(plan.problem.name().as_ref());
    let mut words = vec!["scripts/stress.sh".to_owned(), word(name)];
    for option in ["--test", "--generator", "--reference"] {
        let value = call.value(option).map(word);
        words.extend(value.map(|value| format!("{option} {value}")));
    }
    words.push(format!("--runs {} --seed {}", plan.runs, plan.seed));
    words.extend(arguments.first().map(|_| "--".to_owned()));
    words.extend(arguments.iter().map(|argument| word(argument)));
    words.join(" ")
}
