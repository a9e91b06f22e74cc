//! Runs the build with overflow checks on the user's own streams, with no limit on time.

use super::grader::Grader;
use super::verdict::Verdict;
use crate::base::error::{Context, Result};
use crate::compile::cache::Builds;
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use crate::process::child::Child;
use crate::process::dialogue::converse;
use crate::process::interrupt;
use crate::process::launcher::Launcher;
use crate::process::limits::{Limit, Limits, Run, MB};
use crate::process::transcript::Transcript;
use std::fs::File;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

pub struct TryOut {
    pub run: Run,
    /// Without an interactor, this says only how the program ended.
    pub verdict: Verdict,
}

/// `transcript` gets the dialogue, if there is one, as it happens.
pub fn try_out(
    problem: &Problem,
    program: &Path,
    case: Option<&Case>,
    builds: &Builds,
    transcript: Transcript,
) -> Result<TryOut> {
    // This build's frames are larger than the bundle's, so it gets the room that `check` gives it.
    let memory_bytes = Limits::of_memory_only(problem.settings()?.memory_mb * MB)
        .generous()
        .memory_bytes;
    let (limits, mut command) = (Limits::of_memory_only(memory_bytes), Command::new(program));
    if let Some(case) = case {
        if problem.sets("interactor") {
            return hold_dialogue(
                command,
                limits,
                &Grader::new(problem, builds)?,
                case,
                &builds.scratch,
                transcript,
            );
        }
        command.stdin(File::open(&case.input).cannot("read", &case.input)?);
    }
    let run = Child::start(&mut command, limits)?
        .watch(|| interrupt::is_pending().then_some(Limit::Wall))?;
    Ok(TryOut {
        run,
        verdict: Verdict::of_failed(run, limits, &[]).unwrap_or(Verdict::Right),
    })
}

fn hold_dialogue(
    mut solution: Command,
    limits: Limits,
    grader: &Grader,
    case: &Case,
    folder: &Path,
    transcript: Transcript,
) -> Result<TryOut> {
    let job = grader
        .interactor_job(case, folder)?
        .expect("the problem has an interactor");
    solution.process_group(0);
    let dialogue = converse(
        [(solution, limits), (job.command()?, job.limits)],
        transcript,
        &interrupt::is_pending,
    )?;
    interrupt::check()?;
    let failure = Verdict::of_failed(dialogue.solution, limits, &[]);
    let verdict = grader.settle(
        &dialogue,
        &job,
        failure,
        case,
        &mut Launcher::in_this_process(),
    )?;
    Ok(TryOut {
        run: dialogue.solution,
        verdict,
    })
}
