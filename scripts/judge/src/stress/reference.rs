//! The source of answers, and the check that it can be trusted.

use super::guard::{announced, guarded};
use crate::base::error::{Context, Error, Result};
use crate::base::files::write_anew;
use crate::base::text::{escape, labelled, shown};
use crate::judging::check::cases_of;
use crate::judging::grader::{normalised_copy, Grader};
use crate::judging::helper::{Helper, JUDGING_LIMITS};
use crate::judging::trial::Worker;
use crate::problem::cases::{read_text, Case};
use crate::problem::lookup::Problem;
use crate::process::job::{Job, Program};
use crate::process::limits::Limits;
use crate::report::evidence::{block, of_verdict};
use crate::report::terminal::note;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The file in which a test that is started again leaves its reference's answer.
pub const ANSWER_FILE: &str = "reference.answer";
/// A reference is checked on the saved inputs up to this size, smallest first, for this long.
const SMALL_INPUT: u64 = 4096;
const CHECKING_TIME: Duration = Duration::from_secs(1);

pub enum Reference<'a> {
    None,
    Helper(&'a Helper),
    /// With the program that calls it on its stdin, and that can be stopped as a function cannot.
    Function(&'a dyn Fn(&str) -> String, Program),
}

/// A disagreement on a case with numbers that may be too large for the reference.
pub struct Doubt(Option<Error>);

impl Doubt {
    pub const NONE: Self = Self(None);

    /// Fails if the reference may be wrong about this input too.
    pub fn rule_out(&self, input: &[u8]) -> Result<()> {
        self.0
            .clone()
            .filter(|_| has_huge_number(input))
            .map_or(Ok(()), Err)
    }
}

impl Reference<'_> {
    pub fn answer(&self, input: &[u8], worker: &mut Worker) -> Result<Option<Vec<u8>>> {
        let shown_input = block("input", input).join("\n");
        let on_what = &format!("on this:\n{shown_input}");
        let answer = match self {
            Self::None => return Ok(None),
            Self::Helper(helper) => {
                let file = worker.folder.join("reference.in");
                write_anew(&file, input)?;
                let job = helper.producing_job(&[], &worker.folder).reading(&file);
                announced(&helper.name(), on_what, || {
                    helper.produce(&job, &mut worker.launcher)
                })
            }
            Self::Function(function, _) => announced("the reference", on_what, || {
                guarded(|| function(&String::from_utf8_lossy(input)))
            })
            .map(String::into_bytes)
            .map_err(|panic| Error::setup(format!("the reference {panic}"))),
        };
        let answer = answer.map_err(|error| Error::setup(format!("{error}\n{shown_input}")))?;
        read_text(&answer[..])
            .cannot("read", "the reference's answer")
            .map(Some)
    }

    /// Fails if the reference disagrees with a small saved case. One that it cannot finish does not count.
    pub fn check(&self, problem: &Problem, grader: &Grader, worker: &mut Worker) -> Result<Doubt> {
        let size = |case: &Case| case.input.metadata().map_or(u64::MAX, |file| file.len());
        let mut cases = cases_of(problem, None, &[]).unwrap_or_default();
        cases.retain(|case| size(case) <= SMALL_INPUT && !grader.is_interactive());
        cases.sort_by_cached_key(size);
        let (mut doubt, start) = (Doubt::NONE, Instant::now());
        for case in cases.iter().take_while(|_| start.elapsed() < CHECKING_TIME) {
            let Some(error) = self.disagreement(case, grader, worker)? else {
                continue;
            };
            if !has_huge_number(&fs::read(&case.input).cannot("read", &case.input)?) {
                return Err(error);
            }
            let name = escape(&case.name);
            note(format!("warning: the reference disagrees with the case {name}, whose numbers may be too large for it"));
            doubt = Doubt(Some(error));
        }
        Ok(doubt)
    }

    fn disagreement(
        &self,
        case: &Case,
        grader: &Grader,
        worker: &mut Worker,
    ) -> Result<Option<Error>> {
        let has_answer = case
            .answer
            .as_ref()
            .is_some_and(|answer| answer.metadata().is_ok_and(|file| file.len() > 0));
        let (output, case) = match self {
            Self::None if grader.has_helper() && has_answer => {
                let answer = case.answer.as_deref().unwrap_or(&case.input);
                (
                    Some(normalised_copy(answer, worker.folder.join(ANSWER_FILE))?),
                    Case {
                        answer: None,
                        ..case.clone()
                    },
                )
            }
            _ => (self.output_for(case, worker)?, case.clone()),
        };
        let Some(output) = output else {
            return Ok(None);
        };
        let verdict = grader.judge_output(&output, &case, &mut worker.launcher, &mut None)?;
        if verdict.is_right() {
            return Ok(None);
        }
        let name = escape(&case.name);
        let headline = match self {
            Self::None => format!("without an answer file the checker rejects even the answer of {name}, so give the test a reference"),
            _ if case.name.starts_with("stress-") => {
                format!("the reference disagrees with {}, which may be stale: if an earlier reference was wrong, delete it", shown(&case.input))
            }
            _ => format!("the reference disagrees with the saved case {name}, so mend it first; or move that case away, if it is beyond the problem's bounds"),
        };
        let input = block("input", &fs::read(&case.input).cannot("read", &case.input)?);
        Ok(Some(Error::setup(
            [
                vec![headline],
                input,
                labelled("cause", &of_verdict(&verdict)),
            ]
            .concat()
            .join("\n"),
        )))
    }

    /// The file with the reference's answer, if it finishes.
    fn output_for(&self, case: &Case, worker: &mut Worker) -> Result<Option<PathBuf>> {
        let program = match self {
            Self::Helper(helper) => &helper.program,
            Self::Function(_, program) => program,
            Self::None => return Ok(None),
        };
        let input = normalised_copy(&case.input, worker.folder.join("reference.in"))?;
        let limits = Limits {
            cpu: CHECKING_TIME,
            ..JUDGING_LIMITS
        };
        let job = Job::new(program.clone(), limits, &worker.folder, "reference").reading(&input);
        let answer = worker.folder.join(ANSWER_FILE);
        let _ = fs::remove_file(&answer);
        if !worker.launcher.run(&job)?.ended_well() {
            return Ok(None);
        }
        let written = if matches!(self, Self::Helper(_)) {
            job.output
        } else {
            answer
        };
        Ok(normalised_copy(&written, worker.folder.join("reference.out")).ok())
    }
}

/// Whether it has a number of ten digits or more, which a sum in 32 bits cannot take.
fn has_huge_number(input: &[u8]) -> bool {
    input
        .split(|byte| !byte.is_ascii_digit())
        .any(|digits| digits.len() >= 10)
}
