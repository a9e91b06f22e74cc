//! What a hunt has found.

use super::evidence::{how_builds_differ, of_cause, of_stderr, of_verdict};
use crate::base::excerpt::block;
use crate::base::text::{labelled, shell_word, shown, with_commas};
use crate::judging::verdict::{Outcome, Printed, Verdict};
use crate::problem::cases::Case;
use crate::process::limits::MB;
use crate::stress::finding::{Example, Fate, Finding, Summary, CLEAR_MARGIN};
use crate::stress::hunt::Hunt;

/// For a hunt that has found nothing.
pub fn of_clean_hunt(hunt: &Hunt, summary: &Summary) -> String {
    let (source, (time, run)) = (&hunt.source, summary.slowest);
    let origin = (!source.has_choices()).then(|| format!(" {}", source.origin(run)));
    format!(
        "{}: {} {}, largest input {} bytes, slowest run {} ms{}, peak memory {:.1} MB",
        source.name(),
        with_commas(hunt.runs),
        if hunt.runs == 1 { "run" } else { "runs" },
        with_commas(summary.largest_input as u64),
        time.as_millis(),
        origin.unwrap_or_default(),
        summary.peak_bytes as f64 / MB as f64
    )
}

pub fn of_finding(finding: &Finding, problem: &str) -> String {
    let Finding { trial, repeats, .. } = finding;
    let code = trial.verdict().code();
    let failures = repeats.iter().filter(|&&has_failed| has_failed).count();
    let flaky = if failures < repeats.len() {
        "flaky "
    } else {
        ""
    };
    // The checked build's panics point into the real sources.
    let checked = if finding.is_over_limit() {
        None
    } else {
        trial.checked.as_ref()
    };
    let outcome = checked
        .filter(|checked| checked.verdict.code() == code)
        .unwrap_or(&trial.judged);
    let mut lines = vec![format!("{flaky}{code} {}", finding.origin)];
    lines.extend(of_example(&finding.example, outcome));
    lines.extend(labelled("cause", &of_cause(&finding.cause)));
    if finding.is_marginal {
        lines.push(format!("note      no input needed {CLEAR_MARGIN} times the limit, so this one may pass by chance"));
    } else if failures < repeats.len() {
        lines.extend(labelled("flaky", &[
            format!("the same input failed {failures} of {} more times; the likely cause is the order of a", repeats.len()),
            "HashMap or HashSet, or else the clock, threads or unsafe code".to_owned(),
        ]));
    } else if let Some(checked) = checked.filter(|checked| checked.verdict.passes()) {
        lines.push(format!(
            "note      {}",
            how_builds_differ(&trial.judged, checked)
        ));
    }
    match &finding.fate {
        Fate::Unsaved => {}
        Fate::Saved(case) => lines.push(format!("saved     {}.in and .out", shown(case))),
        Fate::Kept(file) => {
            let file = shell_word(&shown(file));
            lines.push(format!(
                "kept      with no answer it is no case yet; try scripts/run.sh {problem} < {file}"
            ));
        }
        Fate::Disputed(case, verdict) => lines.extend(of_dispute(case, verdict)),
    }
    lines.join("\n")
}

fn of_example(Example { input, answer }: &Example, outcome: &Outcome) -> Vec<String> {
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
    [lines, of_stderr(outcome)].concat()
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
    [
        vec![headline],
        input,
        labelled("cause", &of_verdict(verdict)),
    ]
    .concat()
}
