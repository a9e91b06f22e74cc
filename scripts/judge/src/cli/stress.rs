use super::call::{Call, Command};
use super::hunts::{Failure, Hunts};
use crate::base::error::{Result, Status};
use crate::base::files::absolute;
use crate::base::terminal::{say, Progress};
use crate::base::text::shell_word;
use crate::compile::cache::BuildCache;
use crate::judging::helper::{Helper, Role};
use crate::judging::trial::BuiltSolution;
use crate::problem::settings::NamedFiles;
use crate::report::evidence::of_solution_file;
use crate::stress::plan::Budget;
use crate::stress::producer::{Kind, Producer};
use crate::stress::reference;
use crate::stress::suite::{Pair, Suite};
use crate::submit::both_builds;
use std::ffi::{OsStr, OsString};
use std::time::{Duration, SystemTime};

const DEFAULT_SECONDS: u64 = 10;

pub const COMMAND: Command = Command {
    name: "stress",
    summary: "Hunt for a counterexample, shrink it, and save it as a case",
    synopsis: "[PROBLEM] [--seconds N | --runs N] [--seed N] [--test NAME] [--solution FILE] [--generator FILE] [--reference FILE] [-- ARG...]",
    help: "  PROBLEM           2579, 1903a, cf-1903a, or a path into the crate (default: the current folder)
  --seconds N       how long to search, for all tests together (default 10)
  --runs N          call each test's generator this often instead
  --seed N          repeat an earlier hunt (default: a new seed each time)
  --test NAME       run only this test of tests/stress.rs
  --solution FILE   hunt in this program in place of the crate's
  --generator FILE  take inputs from this program, which is called with each ARG and then a seed
  --reference FILE  take answers from this program

The settings `generator` and `reference` stand in for their flags. Without either, both are in
the problem's tests/stress.rs. A FILE is .rs, .cpp, .cc, .c, .py or an executable.",
    max_operands: 1,
    options: &["--seconds", "--runs", "--seed", "--test", "--solution", "--generator", "--reference"],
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
    let budget = budget(call)?;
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
    let solution = match &problem.solution_file {
        Some(file) => BuiltSolution::of_file(file, problem, cache)?,
        None => {
            let built =
                both_builds::build(std::slice::from_ref(problem), cache, |_| {})?.remove(0)?;
            BuiltSolution::of(&built, problem, cache)?
        }
    };
    of_solution_file(problem).iter().for_each(say);
    let hunts = Hunts {
        problem,
        cache,
        solution,
        reference,
        seed,
        budget,
        saves: true,
    };
    let result = match generator {
        Some(file) => hunts.of_pairs(&[Pair {
            test: None,
            generator: Producer {
                helper: Helper::prepare(Role::Generator, &file, problem, cache)?,
                kind: Kind::Program(arguments.to_vec(), NamedFiles::default()),
            },
            reference: None,
        }]),
        None => hunts.of_tests(&Suite::build(problem, cache)?, test.as_deref())?,
    };
    Ok(match result {
        Ok(totals) => {
            totals.say_all_passed(seed);
            Status::Passed
        }
        Err(failure) => {
            let command = repetition(call, &hunts, &failure, arguments);
            say(format!("repeat    {command}"));
            failure.status
        }
    })
}

fn budget(call: &Call) -> Result<Budget> {
    let seconds = call.number("--seconds", 1..=1_000_000)?;
    match (seconds, call.number("--runs", 1..=1_000_000_000)?) {
        (Some(_), Some(_)) => Err(call.misuse("give --seconds or --runs, and not both")),
        (None, Some(runs)) => Ok(Budget::Runs(runs)),
        (seconds, None) => Ok(Budget::Time(Duration::from_secs(
            seconds.unwrap_or(DEFAULT_SECONDS),
        ))),
    }
}

/// Gives the command that runs the failed hunt again.
fn repetition(call: &Call, hunts: &Hunts, failure: &Failure, arguments: &[OsString]) -> String {
    let word = |word: &OsStr| shell_word(&word.to_string_lossy());
    let given = call.operands.first().map(|name| name.as_os_str());
    let name = given.unwrap_or(hunts.problem.name().as_ref());
    let mut words = vec!["scripts/stress.sh".to_owned(), word(name)];
    for option in ["--solution", "--generator", "--reference"] {
        let value = call.value(option).map(word);
        words.extend(value.map(|value| format!("{option} {value}")));
    }
    let test = call
        .value("--test")
        .or(failure.test.as_deref().map(OsStr::new));
    words.extend(test.map(|test| format!("--test {}", word(test))));
    words.push(match failure.budget {
        Budget::Runs(runs) => format!("--runs {runs}"),
        Budget::Time(time) => format!("--seconds {}", time.as_secs()),
    });
    words.push(format!("--seed {}", hunts.seed));
    words.extend(arguments.first().map(|_| "--".to_owned()));
    words.extend(arguments.iter().map(|argument| word(argument)));
    words.join(" ")
}
