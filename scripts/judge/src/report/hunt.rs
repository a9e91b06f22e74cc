//! What a hunt has found.

use super::evidence::{how_builds_differ, of_cause, of_stderr, of_verdict, WHY_UNSTEADY};
use crate::base::excerpt::block;
use crate::base::text::{counted, labelled, shown, with_commas};
use crate::judging::cause::Cause;
use crate::judging::trial::Trial;
use crate::judging::verdict::{Outcome, Printed, Verdict};
use crate::problem::cases::Case;
use crate::process::limits::MB;
use crate::stress::finding::{Example, Fate, Finding, Size, Summary, CLEAR_MARGIN};
use crate::stress::plan::Hunt;

/// Describes a hunt that has found nothing.
pub fn of_clean_hunt(hunt: &Hunt, summary: &Summary) -> String {
    let (generator, (time, run)) = (hunt.generator, summary.slowest);
    let origin =
        (!generator.has_choices()).then(|| format!(" {}", generator.origin(hunt.plan.seed, run)));
    let mut text = format!(
        "{}: {}, largest input {}, slowest run {} ms{}, peak memory {:.1} MB",
        generator.name(),
        counted(summary.runs as usize, "run"),
        counted(summary.largest_input, "byte"),
        time.as_millis(),
        origin.unwrap_or_default(),
        summary.peak_bytes as f64 / MB as f64
    );
    if summary.runs < hunt.plan.runs {
        text += "\n  it gives the same input for every seed, so that was run once";
    }
    if let Some(Size { tokens, bytes }) = summary.too_large {
        let (tokens, bytes) = (counted(tokens, "token"), counted(bytes, "byte"));
        let compared = with_commas(summary.compared);
        text += &format!("\n  {compared} were compared; from about {tokens} and {bytes}, the reference was too slow");
    }
    text
}

pub fn of_finding(finding: &Finding) -> String {
    let Finding { trial, repeats, .. } = finding;
    let code = trial.verdict().code();
    let failures = repeats.iter().filter(|&&has_failed| has_failed).count();
    let is_flaky = failures < repeats.len();
    let flaky = if is_flaky { "flaky " } else { "" };
    // The checked build's panics point into the real sources.
    let checked = trial.checked.as_ref().filter(|_| !finding.is_over_limit());
    let outcome = checked
        .filter(|checked| checked.verdict.code() == code)
        .unwrap_or(&trial.judged);
    let mut lines = vec![format!("{flaky}{code} {}", finding.origin)];
    lines.extend(of_example(&finding.example, outcome, trial));
    let is_unsteady = matches!(finding.cause, Some(Cause::Unsteady));
    if !is_unsteady || !is_flaky {
        lines.extend(labelled("cause", &of_cause(&finding.cause)));
    }
    if finding.is_marginal {
        lines.push(format!("note      no input needed {CLEAR_MARGIN} times the limit, so this one may pass by chance"));
    } else if is_flaky {
        let tries = repeats.len();
        let odds = format!("the same input failed {failures} of {tries} more times");
        lines.extend(labelled("flaky", &[odds, WHY_UNSTEADY.to_owned()]));
    } else if let Some(checked) = checked.filter(|run| run.verdict.passes() && !is_unsteady) {
        let difference = how_builds_differ(&trial.judged, checked);
        lines.push(format!("note      {difference}"));
    }
    match &finding.fate {
        Fate::Unsaved => {}
        Fate::Saved(file) => lines.push(match finding.example.is_unanswered {
            true => format!("saved     {}, with no answer", shown(file)),
            false => format!("saved     {} and .out", shown(file)),
        }),
        Fate::Disputed(case, verdict) => lines.extend(of_dispute(case, verdict)),
    }
    lines.join("\n")
}

fn of_example(example: &Example, outcome: &Outcome, trial: &Trial) -> Vec<String> {
    let Example { input, answer, .. } = example;
    let mut lines = block("input", input);
    lines.extend(answer.iter().flat_map(|answer| block("expected", answer)));
    // Two short answers side by side need no pointer to where they differ.
    let is_plain = |text: &[u8]| match text {
        [line @ .., _] => text.len() < 24 && line.iter().all(u8::is_ascii_graphic),
        [] => false,
    };
    let mut is_obvious = matches!(&outcome.verdict, Verdict::Differs(found) if found.remedy.is_none() && found.miss.is_none());
    match &outcome.printed {
        Printed::Output { start: output, .. } => {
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
        false => "mend the reference, or move that case away if it is beyond the problem's bounds",
    };
    let file = shown(&case.input);
    let headline =
        format!("\nNothing was saved, since the reference disagrees with {file} too;\n{remedy}");
    let input = block("input", &std::fs::read(&case.input).unwrap_or_default());
    let cause = labelled("cause", &of_verdict(verdict));
    [vec![headline], input, cause].concat()
}
