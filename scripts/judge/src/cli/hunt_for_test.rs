//! What `stress!` calls under plain `cargo test`: a short hunt on cargo's programs, which saves nothing.

use super::call::{Call, Command};
use super::hunts::Hunts;
use crate::base::error::{Result, Status};
use crate::base::terminal::say;
use crate::compile::cache::BuildCache;
use crate::judging::trial::BuiltSolution;
use crate::stress::plan::Budget;
use crate::stress::suite::Suite;

const SEED: u64 = 1;
const RUNS: u64 = 150;

pub const COMMAND: Command = Command {
    name: "hunt-for-test",
    summary: "",
    synopsis: "PROBLEM SOLUTION_PROGRAM TEST_SOURCE TEST_PROGRAM [--test NAME]",
    help: "This is for `judge::stress!` alone.",
    max_operands: 4,
    options: &["--test"],
    switches: &[],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let [_, solution, source, program] = &call.operands[..] else {
        return Err(call.misuse("an argument is missing"));
    };
    let problem = &call.problem()?;
    let cache = &BuildCache::of(&problem.workspace)?;
    let suite = Suite {
        problem,
        source,
        program: program.clone(),
    };
    let hunts = Hunts {
        problem,
        cache,
        solution: BuiltSolution::of_cargo_test(solution, problem, cache)?,
        reference: None,
        seed: SEED,
        budget: Budget::Runs(RUNS),
        saves: false,
    };
    let test = call.value("--test").and_then(|name| name.to_str());
    let Err(failure) = hunts.of_tests(&suite, test)? else {
        return Ok(Status::Passed);
    };
    let name = problem.name();
    let test = test.map_or(String::new(), |test| format!(" --test {test}"));
    say(format!(
        "repeat    scripts/stress.sh {name} --runs {RUNS} --seed {SEED}{test}"
    ));
    Ok(failure.status)
}
