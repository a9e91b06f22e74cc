use super::call::{Call, Command};
use super::hunts::Hunts;
use crate::base::error::{Result, Status};
use crate::base::files::absolute;
use crate::base::terminal::{say, Progress};
use crate::base::text::shell_word;
use crate::compile::cache::BuildCache;
use crate::judging::helper::Helper;
use crate::judging::trial::BuiltSolution;
use crate::problem::lookup::Problem;
use crate::problem::settings::NamedFiles;
use crate::stress::plan::Plan;
use crate::stress::producer::{Kind, Producer};
use crate::stress::reference;
use crate::stress::suite::Suite;
use crate::submit::both_builds;
use crate::submit::checked_build::Cargo;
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
    let usual_runs = if generator.is_some() && reference.is_none() {
        100
    } else {
        1000
    };
    let runs = call
        .number("--runs", 1..=1_000_000_000)?
        .unwrap_or(usual_runs);
    let clock = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .subsec_micros();
    let seed = call.number("--seed", 0..=u64::MAX)?.unwrap_or(clock.into());

    problem.testdata_for_saving()?;
    let (problem, cache) = (&problem, &BuildCache::of(&problem.workspace)?);
    let reference = reference
        .map(|file| reference::prepare(&file, problem, cache))
        .transpose()?;
    let progress = Progress::new();
    progress.show("building");
    let built = both_builds::build(std::slice::from_ref(problem), cache, |_| {})?.remove(0)?;
    let solution = BuiltSolution::of(&built, problem, cache)?;
    let mut hunts = Hunts::new(
        Plan {
            problem,
            cache,
            solution,
            seed,
            runs,
            saves: true,
        },
        reference,
    );
    let status = if let Some(file) = generator {
        let helper = Helper::prepare("generator", &file, problem, cache)?;
        let kind = Kind::Program(arguments, NamedFiles::default());
        hunts.hold(&Producer { helper, kind }, None)
    } else {
        let source = Suite::source_of(problem)?;
        let program = Cargo::new(&problem.workspace, cache)?.test(problem, "stress", source)?;
        hunts.of_tests(
            &Suite {
                problem,
                source,
                program,
            },
            test.as_deref(),
        )?
    };
    match status {
        Status::Passed => hunts.say_all_passed(),
        _ => say(format!(
            "repeat    {}",
            repetition(call, problem, runs, seed, arguments)
        )),
    }
    Ok(status)
}

/// Gives the command that holds the same hunt again.
fn repetition(
    call: &Call,
    problem: &Problem,
    runs: u64,
    seed: u64,
    arguments: &[OsString],
) -> String {
    let word = |word: &OsStr| shell_word(&word.to_string_lossy());
    let name = call
        .operands
        .first()
        .map_or(problem.name().as_ref(), AsRef::as_ref);
    let mut words = vec!["scripts/stress.sh".to_owned(), word(name)];
    for option in ["--test", "--generator", "--reference"] {
        words.extend(
            call.value(option)
                .map(|value| format!("{option} {}", word(value))),
        );
    }
    words.push(format!("--runs {runs} --seed {seed}"));
    words.extend(arguments.first().map(|_| "--".to_owned()));
    words.extend(arguments.iter().map(|argument| word(argument)));
    words.join(" ")
}
