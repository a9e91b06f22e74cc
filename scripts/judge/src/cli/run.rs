use super::call::{Call, Command};
use crate::base::error::{Result, Status};
use crate::base::terminal::{note, show_compiler_messages, EscapedStderr, MAX_COMPILER_MESSAGES};
use crate::base::text::labelled;
use crate::bundle::steps::Unused;
use crate::compile::cache::BuildCache;
use crate::judging::helper::{Helper, Role};
use crate::judging::try_out::try_out;
use crate::judging::verdict::Verdict;
use crate::problem::lookup::Problem;
use crate::process::job::Program;
use crate::process::limits::Limits;
use crate::process::transcript::Transcript;
use crate::report::evidence::{of_named_files, of_verdict};
use crate::submit::checked_build::Cargo;
use crate::submit::submission::Submission;
use std::io::{self, LineWriter};
use std::path::PathBuf;

pub const COMMAND: Command = Command {
    name: "run",
    summary: "Run a solution with overflow checks, on standard input or on a case",
    synopsis: "[PROBLEM] [CASE] [--release] [--solution FILE]",
    help:
        "  PROBLEM          2579, 1903a, cf-1903a, or a path into the crate (default: the current folder)
  CASE             the name of a saved case, whose input it gets; it needs no answer
  --release        run the bundle as it is judged, and compare its time and memory with the limits
  --solution FILE  run this program in place of the crate's: .rs, .cpp, .cc, .c, .py or an executable

It has no time limit. The last line on stderr gives the CPU time and the peak memory.",
    max_operands: 2,
    options: &["--solution"],
    switches: &["--release"],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let (problem, case) = call.problem_and_case(|problem, name| problem.inputs(&[name]).is_ok())?;
    let cases = case.map_or(Ok(Vec::new()), |name| problem.inputs(&[name]))?;
    let case = cases.into_iter().min_by_key(|case| case.is_unanswered);
    let (settings, is_release) = (problem.settings()?, call.has("--release"));
    let cache = BuildCache::of(&problem.workspace)?;
    // The checked build needs more memory than the judge gives. With that much, `--release` can also
    // show how far over the limit the bundle is.
    let judges = settings.limits();
    let mut limits = Limits::of_memory_only(judges.generous().memory_bytes);
    if is_release {
        limits.stack_bytes = judges.stack_bytes;
    }
    let program = match &problem.solution_file {
        Some(file) => Helper::prepare(Role::Solution, file, &problem, &cache)?.program,
        None if is_release => Program::at(Submission::of(&problem, Unused::Drop, &cache)?.program),
        None => Program::at(checked_program(&problem, &cache)?),
    };

    let transcript = Transcript::new(LineWriter::new(EscapedStderr));
    let (run, verdict) = try_out(
        &problem,
        &program,
        limits,
        case.as_ref(),
        &cache,
        transcript,
    )?;
    let (time, memory) = (run.milliseconds(), run.megabytes());
    let (max_time, max_memory) = (settings.time.as_millis(), settings.memory_mb);
    let usage = match is_release {
        true => format!("{time} of {max_time} ms, {memory:.1} of {max_memory} MB"),
        false => format!("{time} ms, {memory:.1} MB"),
    };
    let is_over = run.cpu > judges.cpu || run.peak_bytes > judges.memory_bytes;
    let ending = match &verdict {
        Verdict::Right | Verdict::Unjudged if is_release && is_over => "over the limit".to_owned(),
        Verdict::Right | Verdict::Unjudged => {
            note(format!("{}: {usage}", problem.label()));
            return Ok(Status::Passed);
        }
        Verdict::Rejected(role, said) => {
            labelled("reason", said).iter().for_each(note);
            format!("the {} rejects the output", role.name())
        }
        verdict => of_verdict(verdict).concat(),
    };
    if !verdict.passes() {
        of_named_files(&settings.files).iter().for_each(note);
    }
    note(format!("{}: {usage}; {ending}", problem.label()));
    Ok(Status::SolutionFailed)
}

fn checked_program(problem: &Problem, cache: &BuildCache) -> Result<PathBuf> {
    let program = Cargo::new(&problem.workspace, cache)?.local_program(problem)?;
    let warnings = program.warnings.iter().map(|warning| &warning.rendered);
    show_compiler_messages(io::stderr(), "", warnings, MAX_COMPILER_MESSAGES);
    Ok(program.path)
}
