//! The source of answers, and the checks that it can be trusted.

use super::finding::{Example, Size};
use super::producer::{Kind, Producer};
use crate::base::error::{Error, Result};
use crate::base::excerpt::block;
use crate::base::files::{is_same_file, write_anew};
use crate::base::text::{count_tokens, is_blank, shown};
use crate::compile::cache::BuildCache;
use crate::judging::grader::Grader;
use crate::judging::helper::Helper;
use crate::judging::verdict::Verdict;
use crate::problem::cases::{read_file, Case};
use crate::problem::lookup::Problem;
use crate::process::launcher::Worker;
use crate::process::limits::FOREVER;
use crate::process::parallel::lock;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// A reference gets this long for an input whose size the user did not choose.
const PATIENCE: Duration = Duration::from_secs(1);

/// A reference, with what one hunt has learnt of it.
pub struct Reference<'a> {
    pub producer: &'a Producer<'a>,
    /// This is set if it gets only a second, and may leave a large input unanswered.
    may_give_up: bool,
    too_large: Mutex<Vec<Size>>,
    has_printed: AtomicBool,
}

pub fn prepare(source: &Path, problem: &Problem, cache: &BuildCache) -> Result<Producer<'static>> {
    let solution = problem.binary()?.source;
    if is_same_file(source, solution) {
        return Err(Error::setup(format!(
            "the reference is the solution itself, {}, so its answers prove nothing; give another with --reference",
            shown(solution)
        )));
    }
    Ok(Producer {
        helper: Helper::prepare("reference", source, problem, cache)?,
        kind: Kind::Program(&[], problem.settings().unwrap_or_default().files),
    })
}

/// Gives the answer of the reference in `source` for a new case.
pub fn answer_for_case(source: &Path, problem: &Problem, input: &[u8]) -> Result<Vec<u8>> {
    let cache = BuildCache::of(&problem.workspace)?;
    let producer = prepare(source, problem, &cache)?;
    let worker = &mut Worker::new(&cache.scratch)?;
    let reference = Reference::new(&producer, false);
    let answer = reference.answer(input, worker)?.unwrap_or_default();
    // An empty answer may be right, but only if the reference is able to print: try a saved case.
    if !reference.has_printed() {
        let cases = problem.inputs(&[]).unwrap_or_default();
        let answered = cases.into_iter().filter(Case::has_answer);
        if let Some(case) = answered.min_by_key(Case::input_bytes) {
            reference.answer(&read_file(&case.input)?, worker)?;
        }
    }
    if !reference.has_printed() {
        let error = producer.never_prints();
        return Err(Error::setup(format!(
            "{error}; for an empty answer, use --output /dev/null"
        )));
    }
    Ok(answer)
}

impl<'a> Reference<'a> {
    pub fn new(producer: &'a Producer<'a>, may_give_up: bool) -> Self {
        Self {
            producer,
            may_give_up,
            too_large: Mutex::default(),
            has_printed: false.into(),
        }
    }

    /// Gives `None` if the input is too large for it, or is in no way smaller than one that was.
    pub fn answer(&self, input: &[u8], worker: &mut Worker) -> Result<Option<Vec<u8>>> {
        let size = Size {
            tokens: count_tokens(input),
            bytes: input.len(),
        };
        let is_no_larger = |other: &Size| other.tokens <= size.tokens && other.bytes <= size.bytes;
        if lock(&self.too_large).iter().any(is_no_larger) {
            return Ok(None);
        }
        let time = if self.may_give_up { PATIENCE } else { FOREVER };
        let on_what = format!("on this:\n{}", block("input", input).join("\n"));
        let ask = || self.producer.answer(input, time, worker);
        match self.producer.announced(&on_what, ask)? {
            Ok(answer) => {
                self.has_printed.fetch_or(!is_blank(&answer), Relaxed);
                Ok(Some(answer))
            }
            Err(failure) if failure.is_out_of_reach && self.may_give_up => {
                lock(&self.too_large).push(size);
                Ok(None)
            }
            Err(failure) => Err(failure.error.with_notes(block("input", input))),
        }
    }

    /// This is false while all of its answers are blank.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(Relaxed)
    }

    pub fn least_too_large(&self) -> Option<Size> {
        lock(&self.too_large).iter().min().copied()
    }

    /// Fails if the example's answer came of what earlier calls have left behind. `case` has the
    /// example's files.
    pub fn ensure_same_afresh(
        &self,
        example: &Example,
        case: &Case,
        grader: &Grader,
        worker: &mut Worker,
    ) -> Result<()> {
        let Some(earlier) = example.answer.as_ref().filter(|_| self.producer.restart()) else {
            return Ok(());
        };
        let afresh = self.answer(&example.input, worker)?;
        let Some(afresh) = afresh.filter(|afresh| afresh != earlier) else {
            return Ok(());
        };
        // Where many answers are right, it may give another one.
        if verdict_on(&afresh, case, grader, worker).is_ok_and(|verdict| verdict.passes()) {
            return Ok(());
        }
        let fault = "answers otherwise in a fresh process, so nothing was saved; clear its globals at each call";
        let evidence = [
            block("input", &example.input),
            block("at first", earlier),
            block("afresh", &afresh),
        ];
        Err(self.producer.fault(fault).with_notes(evidence.concat()))
    }

    /// Gives a small saved case that it gets wrong, and how. One that it cannot finish does not count.
    pub fn dispute(&self, grader: &Grader, worker: &mut Worker) -> Result<Option<(Case, Verdict)>> {
        let (start, mut cases) = (Instant::now(), grader.small_cases().into_iter());
        while let Some(case) = cases.next().filter(|_| start.elapsed() < PATIENCE) {
            let answer = read_file(&case.input)
                .and_then(|input| self.producer.answer(&input, PATIENCE, worker));
            if let Ok(Ok(answer)) = answer {
                let verdict = verdict_on(&answer, &case, grader, worker)?;
                if !verdict.passes() {
                    return Ok(Some((case, verdict)));
                }
            }
        }
        Ok(None)
    }
}

fn verdict_on(answer: &[u8], case: &Case, grader: &Grader, worker: &mut Worker) -> Result<Verdict> {
    let output = worker.folder.join("reference.out");
    write_anew(&output, answer)?;
    grader.judge_output(&output, case, worker)
}
