use super::call::{Call, Command};
use crate::base::error::{Context, Error, Result, Status};
use crate::base::files::Scratch;
use crate::base::text::shell_word;
use crate::base::text::shown;
use crate::base::text::with_commas;
use crate::judging::verdict::ending;
use crate::problem::cases;
use crate::problem::lookup::Problem;
use crate::process::interrupt::{self, Deferral};
use crate::process::job::TICK;
use crate::process::sys;
use crate::report::terminal::{say, say_coloured, Colour, Progress};
use crate::stress::request::{Finding, Request};
use crate::submit::checked_build;
use std::fs;
use std::path::Path;
use std::process::{ExitStatus, Stdio};
use std::time::SystemTime;

pub const COMMAND: Command = Command {
    name: "stress",
    summary: "Hunt for a counterexample, shrink it, and save it as a case",
    synopsis: "PROBLEM [--runs N] [--seed N]",
    help: "  PROBLEM   2579, boj-2579, or a path to the crate
  --runs N  how many inputs to try against each reference (default 1000)
  --seed N  repeat an earlier hunt (default: a new seed each time)

The generator and the reference are in the problem's tests/stress.rs.",
    operands: 1..=1,
    options: &["--runs", "--seed"],
    switches: &[],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let runs = call.number("--runs", 1..=1_000_000_000)?.unwrap_or(1000);
    let clock = || {
        SystemTime::UNIX_EPOCH
            .elapsed()
            .map_or(0, |time| u64::from(time.subsec_micros()))
    };
    let seed = call.number("--seed", 0..=u64::MAX)?.unwrap_or_else(clock);
    let problem = Problem::find(&call.workspace(), &call.operands[0])?;
    problem.settings()?;
    let Some(test) = problem
        .package
        .targets(&["test"])
        .find(|test| test.name == "stress")
    else {
        let file = shown(problem.package.folder().join("tests/stress.rs"));
        return Err(Error::setup(format!(
            "there is no {file}: write a generator and a reference there, as scripts/README.md shows"
        )));
    };

    let _deferral = Deferral::new();
    let mut progress = Progress::new();
    progress.show("building");
    let program = checked_build::stress_test(&problem, test.source)?;
    progress.erase();
    let scratch = Scratch::new()?;
    let request = Request {
        seed,
        runs,
        folder: scratch.to_owned(),
    };
    let status = run_tests(&program, &problem, &request)?;

    let argument = shell_word(&call.operands[0].to_string_lossy());
    let repeat = format!("scripts/stress.sh {argument} --runs {runs} --seed {seed}");
    if let Some(error) = request.error() {
        return Err(Error::setup(format!("{error}\nrepeat    {repeat}")));
    }
    if let Some(finding) = request.finding() {
        say(&finding.description);
        say(format!(
            "saved     {}.in and .out",
            shown(problem.testdata().join(save(&problem, &finding)?))
        ));
        say(format!("repeat    {repeat}"));
        return Ok(Status::SolutionFailed);
    }
    let file = shown(test.source);
    match request.clean_hunts() {
        _ if !status.success() => {
            Err(Error::setup(format!("{file} itself failed with {}\nrepeat    {repeat}", ending(status))))
        }
        0 => Err(Error::setup(format!(
            "no stress test ran: in {file}, fill in `generate` and `reference`, and remove the #[ignore] line"
        ))),
        hunts => {
            let detail = format!(" in {} runs (seed {seed})", with_commas(hunts * runs));
            say_coloured("", Colour::Green, "no counterexample", &detail);
            Ok(Status::Passed)
        }
    }
}

fn run_tests(program: &Path, problem: &Problem, request: &Request) -> Result<ExitStatus> {
    let mut command = std::process::Command::new(program);
    command
        .args(["--test-threads=1", "--nocapture"])
        .current_dir(problem.package.folder());
    request.pass_to(&mut command);
    let mut tests = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .spawn()
        .cannot("run", program)?;
    loop {
        if let Some(status) = tests.try_wait().cannot("wait for", program)? {
            return interrupt::check().map(|()| status);
        }
        if interrupt::is_pending() {
            sys::send(tests.id(), sys::SIGTERM);
        }
        std::thread::sleep(TICK);
    }
}

/// Repeating a hunt finds the same case again, and that is not saved twice.
fn save(problem: &Problem, finding: &Finding) -> Result<String> {
    let folder = problem.testdata();
    let (input, answer) = (finding.input.as_bytes(), finding.answer.as_bytes());
    let holds = |file: &Path, content: &[u8]| {
        file.metadata()
            .is_ok_and(|file| file.len() == content.len() as u64)
            && fs::read(file).is_ok_and(|old| old == content)
    };
    let mut known = cases::find(&folder).unwrap_or_default().into_iter();
    match known.find(|case| {
        case.name.starts_with("stress-") && holds(&case.input, input) && holds(&case.answer, answer)
    }) {
        Some(case) => Ok(case.name),
        None => cases::save_numbered(&folder, "stress", input, answer),
    }
}
