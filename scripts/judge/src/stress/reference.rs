//! A reference outside the search: building it, answering a new case, and trying it on saved cases.

use super::answers::TIME_PER_ANSWER;
use super::producer::{Kind, Producer};
use super::runner::Reply;
use crate::base::error::{Error, Result};
use crate::base::excerpt::block;
use crate::base::files::{is_same_file, write_anew};
use crate::base::text::{is_blank, shown};
use crate::compile::cache::BuildCache;
use crate::judging::grader::Grader;
use crate::judging::helper::{Helper, Role};
use crate::judging::verdict::Verdict;
use crate::problem::cases::{read_file, Case};
use crate::problem::lookup::Problem;
use crate::process::launcher::Worker;
use crate::process::limits::FOREVER;
use std::path::Path;

pub fn prepare(source: &Path, problem: &Problem, cache: &BuildCache) -> Result<Producer> {
    let solution = problem.source()?;
    if is_same_file(source, solution) {
        return Err(Error::setup(format!(
            "the reference is the solution itself, {}, so its answers prove nothing; give another with --reference",
            shown(solution)
        )));
    }
    Ok(Producer {
        helper: Helper::prepare(Role::Reference, source, problem, cache)?,
        kind: Kind::Program(Vec::new(), problem.settings().unwrap_or_default().files),
    })
}

/// Gives the reference's answer for a new case.
pub fn answer_for_case(
    reference: &Producer,
    problem: &Problem,
    input: &[u8],
    worker: &mut Worker,
) -> Result<Vec<u8>> {
    let mut answer_to = |input: &[u8]| {
        let answer = reference.answer(input, FOREVER, worker);
        let answer = answer.and_then(Reply::or_error);
        answer.map_err(|error| error.with_notes(block("input", input)))
    };
    let answer = answer_to(input)?;
    if !is_blank(&answer) {
        return Ok(answer);
    }
    // An empty answer may be right, but only if the reference is able to print: try a saved case.
    let cases = problem.inputs(&[]).unwrap_or_default();
    let answered = cases.into_iter().filter(Case::has_answer);
    match answered.min_by_key(Case::input_bytes) {
        Some(case) if !is_blank(&answer_to(&read_file(&case.input)?)?) => Ok(answer),
        _ => Err(reference.fault(
            "prints nothing to stdout, so nothing was saved; for an empty answer, use --output /dev/null",
        )),
    }
}

/// Gives a small saved case that the reference gets wrong, and how. One that it cannot finish does
/// not count.
pub fn dispute(
    reference: &Producer,
    grader: &Grader,
    worker: &mut Worker,
) -> Result<Option<(Case, Verdict)>> {
    let deadline = worker.time_used + TIME_PER_ANSWER;
    for case in grader.small_cases() {
        if worker.time_used >= deadline {
            break;
        }
        let input = read_file(&case.input);
        let reply = input.and_then(|input| reference.answer(&input, TIME_PER_ANSWER, worker));
        if let Ok(Reply::Answer(answer)) = reply {
            let output = worker.folder.join("reference.out");
            write_anew(&output, &answer)?;
            let verdict = grader.judge_output(&output, &case, worker)?;
            if !verdict.passes() {
                return Ok(Some((case, verdict)));
            }
        }
    }
    Ok(None)
}
