use super::call::{Call, Command};
use crate::base::error::{Result, Status};
use crate::base::text::shell_word;
use crate::process::interrupt::Deferral;
use crate::stress::session::Session;
use std::time::SystemTime;

pub const COMMAND: Command = Command {
    name: "stress",
    summary: "Hunt for a counterexample, shrink it, and save it as a case",
    synopsis: "PROBLEM [--runs N] [--seed N] [--test NAME] [--generator FILE] [--reference FILE]",
    help: "  PROBLEM           2579, boj-2579, or a path into the crate
  --runs N          how many inputs each test tries (default 1000; 100 with --generator alone)
  --seed N          repeat an earlier hunt (default: a new seed each time)
  --test NAME       run only this test of tests/stress.rs
  --generator FILE  take inputs from this program, which gets a seed as its argument
  --reference FILE  take answers from this program

Without the files, the generator and the reference are in the problem's tests/stress.rs.
A FILE is .rs, .cpp, .cc, .c, .py or an executable. --generator alone looks for crashes and
for the slowest input.",
    operands: 1..=1,
    options: &["--runs", "--seed", "--test", "--generator", "--reference"],
    switches: &[],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let (generator, reference, test) = (
        call.path("--generator"),
        call.path("--reference"),
        call.path("--test"),
    );
    if generator.is_some() && test.is_some() {
        return Err(call.misuse(
            "--test picks a generator of tests/stress.rs, so it cannot go with --generator",
        ));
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
    let clock = || {
        SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| u64::from(time.subsec_micros()))
    };
    let seed = call.number("--seed", 0..=u64::MAX)?.unwrap_or_else(clock);
    let mut repeat = format!(
        "scripts/stress.sh {}",
        shell_word(&call.operands[0].to_string_lossy())
    );
    for option in ["--test", "--generator", "--reference"] {
        repeat.extend(
            call.path(option)
                .map(|value| format!(" {option} {}", shell_word(&value.to_string_lossy()))),
        );
    }
    repeat += &format!(" --runs {runs} --seed {seed}");
    let (problem, test) = (&call.problem()?, test.map(|name| name.to_string_lossy()));
    let _deferral = Deferral::new();
    Session {
        problem,
        seed,
        runs,
        test: test.as_deref(),
        generator,
        reference,
        repeat,
    }
    .run()
}
