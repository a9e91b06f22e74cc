use super::call::{Call, Command};
use crate::base::error::{Result, Status};
use crate::base::terminal::{note, show_compiler_messages, EscapedStderr, MAX_COMPILER_MESSAGES};
use crate::base::text::labelled;
use crate::compile::cache::BuildCache;
use crate::judging::check::cases_of;
use crate::judging::try_out::try_out;
use crate::judging::verdict::Verdict;
use crate::process::interrupt::{self, Deferral};
use crate::process::transcript::Transcript;
use crate::report::evidence::{of_named_files, of_verdict};
use crate::submit::checked_build::Cargo;
use std::io::{self, LineWriter};

pub const COMMAND: Command = Command {
    name: "run",
    summary: "Run a solution with overflow checks, on standard input or on a case",
    synopsis: "[PROBLEM] [CASE]",
    help: "  PROBLEM  2579, 1903a, cf-1903a, or a path into the crate (default: the current folder)
  CASE     the name of a saved case, whose input it gets

It has no time limit. The last line on stderr gives the CPU time and the peak memory.",
    max_operands: 2,
    options: &[],
    switches: &[],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let (problem, case) =
        call.problem_and_case(|problem, name| cases_of(problem, None, &[name]).is_ok())?;
    let case = case
        .map(|name| cases_of(&problem, None, &[name]))
        .transpose()?
        .and_then(|mut cases| cases.pop());
    let workspace = &problem.workspace;
    let _deferral = Deferral::new();
    let cache = BuildCache::of(workspace)?;
    let program = Cargo::new(workspace, &cache)?.program(&problem)?;
    let warnings = program.warnings.iter().map(|warning| &warning.rendered);
    show_compiler_messages(io::stderr(), "", warnings, MAX_COMPILER_MESSAGES);

    let transcript = Transcript::new(LineWriter::new(EscapedStderr));
    let (run, verdict) = try_out(&problem, &program.path, case.as_ref(), &cache, transcript)?;
    let usage = format!("{} ms, {:.1} MB", run.cpu.as_millis(), run.megabytes());
    let ending = match &verdict {
        _ if interrupt::is_pending() => "interrupted".to_owned(),
        Verdict::Right | Verdict::Unjudged => {
            note(format!("{}: {usage}", problem.label()));
            return Ok(Status::Passed);
        }
        Verdict::Rejected(role, said) => {
            labelled("reason", said).iter().for_each(note);
            format!("the {role} rejects the output")
        }
        verdict => of_verdict(verdict).concat(),
    };
    let files = problem.settings()?.files;
    of_named_files(&files).iter().for_each(note);
    note(format!("{}: {usage}; {ending}", problem.label()));
    Ok(Status::SolutionFailed)
}
