//! The source of answers, and the checks that it can be trusted.

use super::guard::{announced, guarded};
use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::block;
use crate::base::files::write_anew;
use crate::judging::check::cases_of;
use crate::judging::grader::{normalised_copy, Grader};
use crate::judging::helper::{Helper, JUDGING_LIMITS};
use crate::judging::trial::Worker;
use crate::judging::verdict::Verdict;
use crate::problem::cases::{read_text, Case};
use crate::problem::lookup::Problem;
use crate::problem::settings::NamedFiles;
use crate::process::job::{Job, Program};
use std::fs;
use std::time::{Duration, Instant};

/// The file in which a test that is started again leaves its reference's answer.
pub const ANSWER_FILE: &str = "reference.answer";
/// A reference is vetted on the saved inputs up to this size, smallest first, for this long.
const SMALL_INPUT: u64 = 4096;
const VETTING_TIME: Duration = Duration::from_secs(1);

pub type Answer<'a> = &'a (dyn Fn(&str) -> String + Sync);

pub enum Reference<'a> {
    None,
    Helper(&'a Helper),
    /// With the program that calls it on its stdin, and that can be stopped as a function cannot.
    Function(Answer<'a>, Program),
}

impl Reference<'_> {
    pub fn answer(
        &self,
        input: &[u8],
        files: &NamedFiles,
        worker: &mut Worker,
    ) -> Result<Option<Vec<u8>>> {
        let shown_input = block("input", input).join("\n");
        let on_what = &format!("on this:\n{shown_input}");
        let answer = match self {
            Self::None => return Ok(None),
            Self::Helper(helper) => {
                let file = worker.folder.join("reference.in");
                write_anew(&file, input)?;
                let job = helper.producing_job(&[], &worker.folder).reading(&file);
                announced(&helper.name(), on_what, || {
                    helper.produce(job, files, &mut worker.launcher)
                })
            }
            Self::Function(function, _) => {
                let call = || guarded(|| function(&String::from_utf8_lossy(input)));
                announced("the reference", on_what, call)
                    .map_err(|panic| Error::setup(format!("the reference {panic}")))
                    .and_then(|answer| {
                        read_text(answer.as_bytes()).cannot("read", "the reference's answer")
                    })
            }
        };
        answer
            .map(Some)
            .map_err(|error| Error::setup(format!("{error}\n{shown_input}")))
    }

    /// A small saved case that it gets wrong, and how. One that it cannot finish does not count.
    pub fn vet(
        &self,
        problem: &Problem,
        grader: &Grader,
        worker: &mut Worker,
    ) -> Result<Option<(Case, Verdict)>> {
        let output = worker.folder.join("reference.out");
        let start = Instant::now();
        for case in small_cases(problem, grader) {
            if let Some(answer) = self.timed_answer(&case, &grader.settings.files, worker) {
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

    fn timed_answer(
        &self,
        case: &Case,
        files: &NamedFiles,
        worker: &mut Worker,
    ) -> Option<Vec<u8>> {
        let Worker { folder, launcher } = worker;
        let input = normalised_copy(&case.input, folder.join("reference.in")).ok()?;
        let job = |program: &Program| {
            let mut job = Job::new(program.clone(), JUDGING_LIMITS, folder, "reference");
            job.limits.cpu = VETTING_TIME;
            job.reading(&input)
        };
        match self {
            Self::None => None,
            Self::Helper(helper) => helper.produce(job(&helper.program), files, launcher).ok(),
            Self::Function(_, program) => {
                if !launcher.run(&job(program)).ok()?.ended_well() {
                    return None;
                }
                fs::read(folder.join(ANSWER_FILE)).ok()
            }
        }
    }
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
    let mut cases = cases_of(problem, None, &[]).unwrap_or_default();
    cases.retain(|case| case.input_bytes() <= SMALL_INPUT && !grader.is_interactive());
    cases.sort_by_cached_key(Case::input_bytes);
    cases
}
