//! Runs a build on the user's own streams, with no limit on time.

use super::grader::Grader;
use super::named_files::run_among;
use super::verdict::Verdict;
use crate::base::error::{Context, Result};
use crate::base::files::create_anew;
use crate::compile::cache::BuildCache;
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use crate::process::child::Child;
use crate::process::dialogue::converse;
use crate::process::job::Program;
use crate::process::launcher::Worker;
use crate::process::limits::{Limits, Run};
use crate::process::transcript::Transcript;
use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

/// Gives the run and how it ended. Only an interactor judges what it says. `transcript` gets the
/// dialogue, if there is one, as it happens.
pub fn try_out(
    problem: &Problem,
    program: &Program,
    limits: Limits,
    case: Option<&Case>,
    cache: &BuildCache,
    transcript: Transcript,
) -> Result<(Run, Verdict)> {
    let settings = problem.settings()?;
    let mut command = program.command();
    if let (Some(case), Some(_)) = (case, &settings.interactor) {
        let grader = Grader::new(problem, cache)?;
        let worker = &mut Worker::new(&cache.scratch)?;
        return hold_dialogue(command, limits, &grader, case, worker, transcript);
    }
    let files = &settings.files;
    let input = case.map_or(cache.scratch.join("input"), |case| case.input.clone());
    if files.input.is_some() {
        if case.is_none() {
            io::copy(&mut io::stdin(), &mut create_anew(&input)?).cannot("write", &input)?;
        }
        command.stdin(Stdio::null());
    } else if case.is_some() {
        command.stdin(File::open(&input).cannot("read", &input)?);
    }
    let output = cache.scratch.join("output");
    let (run, missing_file) = run_among(files, &input, &output, |folder| {
        command.current_dir(folder.unwrap_or(Path::new(".")));
        Child::start(&mut command, limits)?.watch(|| None)
    })?;
    let _ = File::open(output).and_then(|mut file| io::copy(&mut file, &mut io::stdout()));
    let failure = Verdict::of_failed(run, limits, &[]).or(missing_file.map(Verdict::NoFile));
    Ok((run, failure.unwrap_or(Verdict::Unjudged)))
}

fn hold_dialogue(
    mut solution: Command,
    limits: Limits,
    grader: &Grader,
    case: &Case,
    worker: &mut Worker,
    transcript: Transcript,
) -> Result<(Run, Verdict)> {
    let job = grader
        .interactor_job(case, &worker.folder)?
        .expect("the problem has an interactor");
    solution.process_group(0);
    let dialogue = converse(solution, limits, &job, transcript)?;
    let failure = Verdict::of_failed(dialogue.solution, limits, &[]);
    let verdict = grader.settle(&dialogue, &job, failure, case, worker)?;
    Ok((dialogue.solution, verdict))
}
