//! The report of a hunt's finding.

use super::evidence::{of_cause, of_checked_build, of_stderr, of_verdict, WHY_UNSTEADY};
use crate::base::excerpt::block;
use crate::base::text::{labelled, shown, without_closing_blank_lines};
use crate::judging::cause::Cause;
use crate::judging::trial::Trial;
use crate::judging::verdict::{Printed, Verdict};
use crate::problem::cases::Case;
use crate::stress::confirm::{Confirmed, Fate};
use crate::stress::finding::{Example, Shrinking, CLEAR_MARGIN};

/// `origin` says which run it came from.
pub fn of_finding(confirmed: &Confirmed, origin: &str) -> String {
    let Confirmed {
        finding,
        cause,
        repeats,
        fate,
    } = confirmed;
    let failures = repeats.iter().filter(|&&has_failed| has_failed).count();
    let is_flaky = failures < repeats.len();
    let flaky = if is_flaky { "flaky " } else { "" };
    let effort = match finding.shrinking {
        Shrinking::Impossible => "the shortest failing input that was seen",
        Shrinking::NearLimit => "not shrunk, since a smaller case would be near the limit",
        Shrinking::Finished => "shrunk",
        Shrinking::OutOfBudget => "shrunk as far as the time allowed",
    };
    let code = finding.trial.verdict().code();
    let mut lines = vec![format!("{flaky}{code} {origin}, {effort}")];
    lines.extend(of_example(&finding.example, &finding.trial));
    lines.extend(of_checked_build(&finding.trial, cause));
    if !is_flaky || !matches!(cause, Some(Cause::Unsteady)) {
        lines.extend(labelled("cause", &of_cause(cause)));
    }
    if finding.is_marginal() {
        lines.push(format!("note      no input needed {CLEAR_MARGIN} times the limit, so this one may pass by chance"));
    } else if is_flaky {
        let tries = repeats.len();
        let odds = format!("the same input failed {failures} of {tries} more times");
        lines.extend(labelled("flaky", &[odds, WHY_UNSTEADY.to_owned()]));
    }
    match fate {
        Fate::Unsaved => {}
        Fate::Saved(file) => lines.push(match finding.example.is_unanswered {
            true => format!("saved     {}, with no answer", shown(file)),
            false => format!("saved     {} and .out", shown(file)),
        }),
        Fate::Disputed(case, verdict) => lines.extend(of_dispute(case, verdict)),
    }
    lines.join("\n")
}

/// Gives the input, the answer, and how the judged build has failed.
fn of_example(example: &Example, trial: &Trial) -> Vec<String> {
    let (Example { input, answer, .. }, outcome) = (example, &trial.judged);
    let mut lines = block("input", input);
    lines.extend(answer.iter().flat_map(|answer| block("expected", answer)));
    if outcome.verdict.passes() {
        return lines;
    }
    // Two short answers side by side need no pointer to where they differ.
    let is_plain = |text: &[u8]| match text {
        [line @ .., _] => text.len() < 24 && line.iter().all(u8::is_ascii_graphic),
        [] => false,
    };
    let mut is_obvious = matches!(&outcome.verdict, Verdict::Differs(found) if found.remedy.is_none() && found.miss.is_none());
    match &outcome.printed {
        Printed::Output { start, .. } => {
            let output = without_closing_blank_lines(start);
            lines.extend(block("actual", output));
            is_obvious &= is_plain(output) && answer.as_deref().is_some_and(is_plain);
        }
        Printed::EndOfDialogue(dialogue) => lines.extend(labelled("dialogue", dialogue)),
        Printed::NotNeeded => {}
    }
    if !is_obvious {
        lines.extend(labelled("cause", &of_verdict(&outcome.verdict)));
    }
    [lines, of_stderr(outcome, trial)].concat()
}

fn of_dispute(case: &Case, verdict: &Verdict) -> Vec<String> {
    let remedy = match case.name.starts_with("stress-") {
        true => "that case may be stale: if an earlier reference was wrong, delete it",
        false => "fix the reference, or move that case away if it is beyond the problem's bounds",
    };
    let file = shown(&case.input);
    let headline =
        format!("\nNothing was saved, since the reference disagrees with {file} too;\n{remedy}");
    let input = block("input", &std::fs::read(&case.input).unwrap_or_default());
    let cause = labelled("cause", &of_verdict(verdict));
    [vec![headline], input, cause].concat()
}
