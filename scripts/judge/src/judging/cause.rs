//! Looks for what may explain a failure, other than the solution's logic.

use super::grader::normalised_copy;
use super::trial::{BuiltSolution, Trial};
use super::verdict::{Code, Outcome, Printed, Verdict};
use crate::base::error::{Context, Result};
use crate::base::excerpt::start_of;
use crate::base::files::write_anew;
use crate::problem::cases::Case;
use crate::problem::settings::NamedFiles;
use crate::process::launcher::Worker;
use std::time::Duration;

/// If an output varies, this many runs almost always show that.
const REPEATS: usize = 8;

pub enum Cause {
    /// The same build prints different things for the same input.
    Unsteady,
    /// The solution fails only because the input file has this, which the judge's file will not have.
    InputQuirk(&'static str),
    Utf16Input,
    CheckerRejectsAnswer,
    /// The case has no answer, and the checker rejects the output only for that reason.
    CheckerNeedsAnswer,
    NamedFiles(NamedFiles),
}

pub fn find_cause(
    trial: &Trial,
    solution: &BuiltSolution,
    case: &Case,
    worker: &mut Worker,
) -> Result<Option<Cause>> {
    let (grader, verdict) = (&solution.grader, &trial.judged.verdict);
    if is_unsteady(trial, solution, case, worker)? {
        return Ok(Some(Cause::Unsteady));
    }
    let may_have_one = matches!(
        verdict,
        Verdict::Crashed(_) | Verdict::Differs(_) | Verdict::Rejected(..)
    );
    if !may_have_one || grader.is_interactive() {
        return Ok(None);
    }
    if verdict.code() == Code::WrongAnswer && grader.takes_answer(case, case, worker) == Some(false)
    {
        return Ok(Some(Cause::CheckerRejectsAnswer));
    }
    if matches!(verdict, Verdict::Rejected(..)) && !case.has_answer() {
        let output = worker.folder.join("rejected.out");
        if let Printed::Output { start, .. } = &trial.judged.printed {
            write_anew(&output, start)?;
            if grader.takes_as_own_answer(&output, case, worker) {
                return Ok(Some(Cause::CheckerNeedsAnswer));
            }
        }
    }
    let start = start_of(&case.input, 1 << 20).cannot("read", &case.input)?;
    // UTF-16 starts with a byte-order mark, or else with a character that has a zero half.
    if let [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0, ..] | [_, 0, ..] = start[..] {
        return Ok(Some(Cause::Utf16Input));
    }
    let files = Some(grader.settings.files.clone()).filter(NamedFiles::has_any);
    let quirk = input_quirk(&start, solution, case, worker)?;
    Ok(quirk
        .map(Cause::InputQuirk)
        .or(files.map(Cause::NamedFiles)))
}

/// If the two builds print different wrong answers, this tests whether two runs of the bundle differ
/// too.
fn is_unsteady(
    trial: &Trial,
    solution: &BuiltSolution,
    case: &Case,
    worker: &mut Worker,
) -> Result<bool> {
    let first = &trial.judged;
    let differs = |other: &Outcome| other.printed != first.printed;
    if trial.verdict().code() != Code::WrongAnswer
        || solution.grader.is_interactive()
        || !trial.checked.as_ref().is_some_and(differs)
    {
        return Ok(false);
    }
    let deadline = worker.time_used + Duration::from_secs(1);
    for _ in 0..REPEATS {
        if worker.time_used < deadline
            && differs(&solution.run_judged(case, first.limits, worker)?)
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// A quirk is the cause if the solution passes without it.
fn input_quirk(
    start: &[u8],
    solution: &BuiltSolution,
    case: &Case,
    worker: &mut Worker,
) -> Result<Option<&'static str>> {
    let has_mark = start.starts_with("\u{feff}".as_bytes());
    let quirk = match (has_mark, start.contains(&b'\r')) {
        (true, true) => "a byte-order mark and CRLF line ends",
        (true, false) => "a byte-order mark",
        (false, true) => "CRLF line ends",
        (false, false) => return Ok(None),
    };
    let Ok(input) = normalised_copy(&case.input, worker.folder.join("normalised.in")) else {
        return Ok(None);
    };
    let mut clean = case.clone();
    clean.input = input;
    let outcome = solution.run_judged(&clean, solution.grader.limits(case)?, worker)?;
    Ok(outcome.verdict.passes().then_some(quirk))
}
