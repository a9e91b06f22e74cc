//! The lines that explain a verdict.

use crate::base::excerpt::{whole_if_short, Spot};
use crate::base::text::shown;
use crate::base::text::width;
use crate::base::text::with_commas;
use crate::judging::trial::Trial;
use crate::judging::verdict::{ending, Outcome, Verdict};
use crate::problem::cases::Case;
use crate::process::job::{Limit, MB};

const CHECKED_BUILD: &str = "cargo's build with overflow checks";

/// Lines with a label before the first, and aligned under it.
pub fn labelled(label: &str, lines: &[String]) -> Vec<String> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels
        .zip(lines)
        .map(|(label, line)| format!("{label:<10}{line}"))
        .collect()
}

pub fn of_outcome(outcome: &Outcome) -> Vec<String> {
    let mut lines = match &outcome.verdict {
        Verdict::Right => return Vec::new(),
        Verdict::Differs(spots) => return of_difference(spots),
        Verdict::Rejected(said) => {
            return [
                vec!["the checker rejects the output".to_owned()],
                labelled("checker", said),
            ]
            .concat()
        }
        Verdict::Crashed(status) => vec![format!("ended with {}", ending(*status))],
        Verdict::Exceeded(limit, limits) => vec![match limit {
            Limit::Cpu => format!(
                "over the limit of {} ms of CPU time",
                limits.cpu.as_millis()
            ),
            Limit::Wall => format!(
                "stopped after {} ms on the clock: it sleeps or waits",
                limits.wall().as_millis()
            ),
            Limit::Memory => format!("over the limit of {} MB", limits.memory_bytes / MB),
            Limit::Output => {
                format!(
                    "over the limit of {} bytes of output",
                    with_commas(limits.output_bytes)
                )
            }
        }],
    };
    lines.extend(labelled("stderr", &outcome.stderr));
    lines
}

fn of_difference([expected, actual]: &[Spot; 2]) -> Vec<String> {
    let later = if expected.line > actual.line {
        expected
    } else {
        actual
    };
    let quoted = |spot: &Spot| match spot.is_past_end || spot.line < later.line {
        true => "(end of output)".to_owned(),
        // Quotes show spaces at either end.
        false => format!("\"{}{}\"", spot.before, spot.after),
    };
    vec![
        format!("line {}, column {}", later.line, later.column),
        format!("expected  {}", quoted(expected)),
        format!("actual    {}", quoted(actual)),
        format!("           {}^", " ".repeat(width(&later.before))),
    ]
}

pub fn of_trial(trial: &Trial, case: &Case) -> Vec<String> {
    let Trial {
        bundle, checked, ..
    } = trial;
    let mut lines = of_outcome(bundle);
    match (&bundle.verdict, &checked.verdict) {
        (Verdict::Crashed(_), Verdict::Crashed(_))
            if bundle.stderr.last() == checked.stderr.last() => {}
        (Verdict::Right, failure) | (_, failure @ Verdict::Crashed(_)) => {
            let (first, second) = (bundle.verdict.code(), failure.code());
            lines.push(format!(
                "the builds differ: the bundle gets {first}, and {CHECKED_BUILD} gets {second}"
            ));
            lines.extend(of_outcome(checked));
        }
        (failure, Verdict::Right) if !failure.ran_out_of_time_or_memory() => {
            lines.push(format!("the builds differ: {CHECKED_BUILD} gets AC"));
        }
        _ => {}
    }
    lines.extend(labelled(
        "input",
        &whole_if_short(&case.input).unwrap_or_else(|| vec![shown(&case.input)]),
    ));
    lines.extend(
        trial
            .kept_output
            .iter()
            .map(|path| format!("output    {}", shown(path))),
    );
    lines
}

/// What deserves a word although it did not decide the verdict.
pub fn warning(trial: &Trial) -> Option<String> {
    let Trial {
        bundle, checked, ..
    } = trial;
    match (bundle.stderr.last(), checked.stderr.last()) {
        (Some(line), _) if matches!(bundle.verdict.code(), "AC" | "WA") => Some(format!(
            "wrote to stderr, which BOJ can count as a runtime error: {line}"
        )),
        _ if bundle.verdict.is_right() && checked.verdict.ran_out_of_time_or_memory() => Some(
            format!("{CHECKED_BUILD} ran out of time or memory, so overflow went unchecked"),
        ),
        (None, Some(line)) if matches!(checked.verdict.code(), "AC" | "WA") => Some(format!(
            "with debug assertions, stderr says: {}",
            line.trim_start_matches("warning: ")
        )),
        _ => None,
    }
}
