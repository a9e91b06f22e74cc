//! The source of answers, and the checks that it can be trusted.

use super::finding::Example;
use super::producer::Producer;
use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::block;
use crate::base::files::{is_same_file, write_anew};
use crate::base::text::shown;
use crate::compile::cache::BuildCache;
use crate::judging::grader::Grader;
use crate::judging::helper::Helper;
use crate::judging::trial::Worker;
use crate::judging::verdict::Verdict;
use crate::problem::cases::{read_text, Case};
use crate::problem::lookup::Problem;
use crate::process::limits::FOREVER;
use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

/// A reference is vetted on the saved inputs up to this size, smallest first, for this long.
const SMALL_INPUT: u64 = 4096;
const VETTING_TIME: Duration = Duration::from_secs(1);

pub fn prepare(source: &Path, problem: &Problem, cache: &BuildCache) -> Result<Producer<'static>> {
    let solution = problem.binary()?.source;
    if is_same_file(source, solution) {
        return Err(Error::setup(format!(
            "the reference is the solution itself, {}, so its answers prove nothing; give another with --reference",
            shown(solution)
        )));
    }
    let helper = Helper::prepare("reference", source, problem, cache)?;
    let files = problem.settings().unwrap_or_default().files;
    Ok(Producer::program(helper, files))
}

/// It may take any time, as a brute force may be slow.
pub fn answer(reference: &Producer, input: &[u8], worker: &mut Worker) -> Result<Vec<u8>> {
    let shown_input = block("input", input);
    let on_what = format!("on this:\n{}", shown_input.join("\n"));
    let answer = reference.announced(&on_what, || reference.answer(input, FOREVER, worker));
    answer.map_err(|error| error.with_notes(shown_input))
}

/// What the reference in `source` gives for a new case.
pub fn answer_for_case(source: &Path, problem: &Problem, input: &[u8]) -> Result<Vec<u8>> {
    let cache = BuildCache::of(&problem.workspace)?;
    let reference = prepare(source, problem, &cache)?;
    let worker = &mut Worker::new(&cache.scratch)?;
    let answer = reference.answer(input, FOREVER, worker)?;
    // An empty answer may be right, but only if the reference is able to print: try a saved case.
    if !reference.has_printed() {
        let cases = problem.inputs(&[]).unwrap_or_default();
        let answered = cases.into_iter().filter(Case::has_answer);
        if let Some(case) = answered.min_by_key(Case::input_bytes) {
            reference.answer(&input_of(&case)?, FOREVER, worker)?;
        }
    }
    if !reference.has_printed() {
        let error = reference.never_prints();
        return Err(Error::setup(format!(
            "{error}; for an empty answer, use --output /dev/null"
        )));
    }
    Ok(answer)
}

/// Fails if a function's answer came of what earlier calls have left behind. `case` is the
/// example's files.
pub fn ensure_same_afresh(
    reference: &Producer,
    example: &Example,
    case: &Case,
    grader: &Grader,
    worker: &mut Worker,
) -> Result<()> {
    let (Some(test), Some(earlier)) = (reference.test, &example.answer) else {
        return Ok(());
    };
    test.forget();
    let afresh = answer(reference, &example.input, worker)?;
    if afresh == *earlier {
        return Ok(());
    }
    // Where many answers are right, it may give another one.
    let output = worker.folder.join("afresh.out");
    write_anew(&output, &afresh)?;
    let verdict = grader.judge_output(&output, case, &mut worker.launcher);
    if verdict.is_ok_and(|verdict| verdict.passes()) {
        return Ok(());
    }
    let fault = "answers otherwise in a fresh process, so nothing was saved; clear its globals at each call";
    let evidence = [
        block("input", &example.input),
        block("at first", earlier),
        block("afresh", &afresh),
    ];
    Err(reference
        .helper
        .failure(fault, &[])
        .with_notes(evidence.concat()))
}

/// A small saved case that it gets wrong, and how. One that it cannot finish does not count.
pub fn vet(
    reference: &Producer,
    problem: &Problem,
    grader: &Grader,
    worker: &mut Worker,
) -> Result<Option<(Case, Verdict)>> {
    let (output, start) = (worker.folder.join("reference.out"), Instant::now());
    for case in small_cases(problem, grader) {
        let answer =
            input_of(&case).and_then(|input| reference.answer(&input, VETTING_TIME, worker));
        if let Ok(answer) = answer {
            write_anew(&output, &answer)?;
            let verdict = grader.judge_output(&output, &case, &mut worker.launcher)?;
            if !verdict.passes() {
                return Ok(Some((case, verdict)));
            }
        }
        if start.elapsed() > VETTING_TIME {
            break;
        }
    }
    Ok(None)
}

fn input_of(case: &Case) -> Result<Vec<u8>> {
    let input = File::open(&case.input).and_then(read_text);
    input.cannot("read", &case.input)
}

/// Fails if the checker cannot judge alone, since it takes a case's answer only with that answer's file.
pub fn ensure_checker_needs_no_answer(
    problem: &Problem,
    grader: &Grader,
    worker: &mut Worker,
) -> Result<()> {
    let Worker { folder, launcher } = worker;
    let needs_answer = small_cases(problem, grader).into_iter().find_map(|case| {
        let alone = Case {
            answer: None,
            ..case.clone()
        };
        let mut takes = |asked| grader.takes_answer(&case, asked, folder, launcher);
        Some(!takes(&alone)? && takes(&case)?)
    });
    match needs_answer {
        Some(true) => Err(Error::setup(
            "the checker needs an answer file, so give the hunt a reference",
        )),
        _ => Ok(()),
    }
}

fn small_cases(problem: &Problem, grader: &Grader) -> Vec<Case> {
    let mut cases = problem.inputs(&[]).unwrap_or_default();
    cases.retain(|case| case.input_bytes() <= SMALL_INPUT && !grader.is_interactive());
    cases.sort_by_cached_key(Case::input_bytes);
    cases
}
