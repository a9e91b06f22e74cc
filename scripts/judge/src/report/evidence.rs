//! The lines that explain a verdict.

use super::difference::of_difference;
use crate::base::excerpt::{block, head, line_bounds, start_of, tail, whole_if_short, SHORT_LINES};
use crate::base::text::{labelled, shell_word, shown, with_commas};
use crate::judging::cause::Cause;
use crate::judging::check::{Ready, Review};
use crate::judging::culprit::Culprit;
use crate::judging::grader::answer_note;
use crate::judging::helper::{Role, JUDGING_TIME};
use crate::judging::prefixes::Obstacle;
use crate::judging::trial::{Excuse, Trial};
use crate::judging::verdict::{Code, Outcome, Printed, Verdict};
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use crate::problem::settings::NamedFiles;
use crate::process::dialogue::max_length;
use crate::process::limits::{ending, Limit, Limits, MB};
use std::path::Path;
use std::time::Duration;

const CHECKED_BUILD: &str = "cargo's build with overflow checks";
pub const WHY_UNSTEADY: &str = "the likely cause is the order of a HashMap or HashSet, or else the clock, threads or unsafe code";
const BIG_THREAD: &str =
    "std::thread::Builder::new().stack_size(256 << 20).spawn(solve).unwrap().join().unwrap()";
/// How many of its last lines are shown for a run that has died.
const LAST_LINES: usize = 3;
/// From this many lines on, a write for each line takes a good part of a time limit.
const MANY_LINES: usize = 10_000;
/// An output of up to this many bytes is shown under a checker's verdict.
const SHORT_OUTPUT: usize = 400;

pub fn of_verdict(verdict: &Verdict) -> Vec<String> {
    match verdict {
        Verdict::Right | Verdict::Unjudged => Vec::new(),
        Verdict::Differs(difference) => of_difference(difference),
        Verdict::Rejected(role, said) => [
            vec![format!("the {} rejects the output", role.name())],
            labelled(
                if *role == Role::Checker {
                    "checker"
                } else {
                    "reason"
                },
                said,
            ),
        ]
        .concat(),
        Verdict::NoFile(name) => vec![format!(
            "it wrote no file {name}; this problem's output goes there, and stdout does not count"
        )],
        Verdict::Crashed(status) => vec![format!("ended with {}", ending(*status))],
        Verdict::Panicked => vec!["it panicked, and still ended with exit code 0".to_owned()],
        Verdict::Exceeded(limit, limits) => vec![of_limit(*limit, *limits)],
    }
}

fn of_limit(limit: Limit, limits: Limits) -> String {
    let over = |amount: u64, unit| format!("over the limit of {amount} {unit}");
    let stopped =
        |time: Duration, why| format!("stopped after {} ms on the clock: {why}", time.as_millis());
    let bytes = with_commas(limits.output_bytes);
    match limit {
        Limit::Cpu => over(limits.cpu.as_millis() as u64, "ms of CPU time"),
        Limit::Memory => over(limits.memory_bytes / MB, "MB"),
        Limit::Output => format!("over the limit of {bytes} bytes of output"),
        Limit::Wall => stopped(limits.wall(), "it sleeps or waits"),
        Limit::Dialogue => stopped(
            max_length(limits.cpu, JUDGING_TIME),
            "the dialogue does not end",
        ),
        Limit::Idle => {
            "idle: the solution and the interactor both wait, so a flush is probably missing"
                .to_owned()
        }
    }
}

fn of_outcome(outcome: &Outcome, trial: &Trial) -> Vec<String> {
    let mut lines = of_verdict(&outcome.verdict);
    match (&outcome.printed, &outcome.verdict) {
        (Printed::EndOfDialogue(dialogue), _) => lines.extend(labelled("dialogue", dialogue)),
        (Printed::Output { start, .. }, Verdict::Rejected(..)) if start.len() <= SHORT_OUTPUT => {
            lines.extend(block("actual", start))
        }
        _ => {}
    }
    [lines, of_stderr(outcome, trial)].concat()
}

/// Gives the end of stderr of one of a trial's runs, and the hints that go with how that ended.
pub fn of_stderr(outcome: &Outcome, trial: &Trial) -> Vec<String> {
    let mut lines = labelled("stderr", &outcome.stderr);
    let mut hint = |text: &str| lines.push(format!("hint      {text}"));
    if outcome.has_overflowed_a_number() {
        hint("use a wider type, such as i64 or i128, or a signed one where a difference may be negative");
        if let Verdict::Right = trial.judged.verdict {
            hint("the wrapped result was right; if it is meant to wrap, say so: wrapping_add, wrapping_mul or a similar method");
        }
    }
    let is_in_std = |line: &String| {
        line.contains("panicked at") && line.contains("library/") && line.contains("/src/")
    };
    if outcome.stderr.iter().any(is_in_std) {
        hint("that line is std's; to see yours: RUST_BACKTRACE=1 scripts/run.sh PROBLEM CASE");
    }
    if outcome.verdict.code() == Code::MemoryLimit
        && outcome.limits.stack_bytes >= outcome.limits.memory_bytes
    {
        hint("the stack is a part of the memory, so a recursion with no end gives this too");
    }
    if let Some(complaint) = outcome.stack_overflow() {
        let limit = match outcome.limits.capped_stack_mb() {
            Some(most) => format!("this machine allows `main` only {most} MB of stack"),
            None => "stack-limit-mb in Cargo.toml is the judge's stack".to_owned(),
        };
        let advice = match complaint.contains("thread 'main'") {
            true => format!("{limit}; for more, let `main` only start a thread:"),
            false => "that thread's stack is too small, or the recursion has no end; this gives it 256 MB:".to_owned(),
        };
        lines.extend(labelled("hint", &[advice, BIG_THREAD.to_owned()]));
    }
    lines
}

/// Gives all that stands under a failed case's row.
pub fn of_review(review: &Review, ready: &Ready, case: &Case) -> Vec<String> {
    let (trial, kept_output, cause) = (&review.trial, &review.kept_output, &review.cause);
    let mut lines = match trial.judged.verdict.passes() {
        true => Vec::new(),
        false => of_outcome(&trial.judged, trial),
    };
    lines.extend(of_checked_build(trial, cause));
    if let Verdict::Rejected(Role::Checker, _) = trial.verdict() {
        lines.extend(answer_note(case));
    }
    let has_died =
        trial.verdict().code() != Code::WrongAnswer && !ready.solution.grader.is_interactive();
    if let Some(file) = kept_output.as_ref().filter(|_| has_died) {
        let last_lines = tail(file, LAST_LINES).unwrap_or_default();
        lines.extend(labelled("printed", &last_lines));
    }
    if let Verdict::Exceeded(Limit::Cpu, _) = trial.verdict() {
        lines.extend(labelled("hint", &of_slowness(review, ready, case)));
    }
    let setting = match trial.verdict() {
        Verdict::Exceeded(Limit::Cpu, _) => Some("time-limit-ms"),
        Verdict::Exceeded(Limit::Memory, _) => Some("memory-limit-mb"),
        _ => None,
    };
    if let Some(key) = setting.filter(|key| !ready.problem.sets(key)) {
        lines.push(format!(
            "hint      that limit is only a default; set {key} in Cargo.toml to the statement's"
        ));
    }
    lines.extend(labelled("cause", &of_cause(cause)));
    let input = match &review.culprit {
        Some(Ok(culprit)) => of_culprit(culprit, case),
        Some(Err(obstacle)) => vec![shown(&case.input), of_obstacle(*obstacle)],
        None => whole_if_short(&case.input).unwrap_or_else(|| vec![shown(&case.input)]),
    };
    lines.extend(labelled("input", &input));
    let output = Vec::from_iter(kept_output.iter().map(shown));
    lines.extend(labelled("output", &output));
    lines
}

/// Gives what cargo's build adds to the bundle's outcome, such as the line of an overflow.
pub fn of_checked_build(trial: &Trial, cause: &Option<Cause>) -> Vec<String> {
    let (judged, checked) = (&trial.judged, trial.checked.as_ref());
    let Some(checked) = checked.filter(|checked| checked.stack_overflow().is_none()) else {
        return Vec::new();
    };
    // If two runs of one build differ, a difference between the builds means nothing.
    let is_steady = !matches!(cause, Some(Cause::Unsteady));
    let difference = Vec::from_iter(is_steady.then(|| how_builds_differ(judged, checked)));
    match (&judged.verdict, &checked.verdict) {
        (Verdict::Crashed(_), Verdict::Crashed(_))
            if judged.stderr.last() == checked.stderr.last() =>
        {
            Vec::new()
        }
        (Verdict::Right | Verdict::Unjudged, _) | (_, Verdict::Crashed(_) | Verdict::Panicked)
            if trial.excuse.is_none() =>
        {
            [difference, of_outcome(checked, trial)].concat()
        }
        (failure, Verdict::Right) if !failure.ran_out_of_time_or_memory() => difference,
        // This shows what is printed only under `cfg!(debug_assertions)`.
        _ if judged.stderr.is_empty() => labelled("stderr", &checked.stderr),
        _ => Vec::new(),
    }
}

fn of_slowness(review: &Review, ready: &Ready, case: &Case) -> Vec<String> {
    let (problem, file) = (ready.problem.as_argument(), shell_word(&shown(&case.input)));
    let testdata = ready.problem.testdata();
    let command = if testdata.is_ok_and(|folder| case.input.starts_with(folder)) {
        format!(
            "scripts/run.sh --release {problem} {}",
            shell_word(&case.name)
        )
    } else if ready.solution.grader.is_interactive() {
        // The file is the interactor's input, and only a saved case starts the interactor.
        let name = ready.problem.name();
        format!("scripts/add-case.sh {name} slow --input {file} && scripts/run.sh --release {problem} slow")
    } else {
        format!("scripts/run.sh --release {problem} < {file}")
    };
    let mut hints = vec![format!("to see how long it takes: {command}")];
    let Some(built) = &ready.built else {
        return hints;
    };
    let shortcuts = &built.submission.bundle.shortcuts;
    let is_long = |file: &Path| {
        start_of(file, MB).is_ok_and(|output| line_bounds(&output).len() > MANY_LINES)
    };
    if shortcuts.is_unbuffered && review.kept_output.as_deref().is_some_and(is_long) {
        let remedy = match shortcuts.note {
            Some(_) => "remove the word that a check of this problem names in its heading",
            None => "add `use shared_io::input;`, which gets it a buffer",
        };
        hints.push(format!(
            "println! writes each of these many lines alone; print into a BufWriter, or {remedy}"
        ));
    }
    hints
}

/// Gives the heading for a file that is judged in place of the crate.
pub fn of_solution_file(problem: &Problem) -> Option<String> {
    let file = shown(problem.solution_file.as_ref()?);
    Some(format!(
        "judging {file}; it has one build, so overflow is not looked for"
    ))
}

/// Gives a line to follow a TLE, if the solution is in Python.
pub fn of_slow_python(problem: &Problem) -> Option<&'static str> {
    let extension = problem.solution_file.as_ref()?.extension()?;
    (extension == "py").then_some("judges often give Python more time than the statement's limit")
}

fn of_culprit(culprit: &Culprit, case: &Case) -> Vec<String> {
    let lines = match (culprit.first_line, culprit.last_line) {
        (first, Some(last)) if first == last => format!("line {first}"),
        (first, Some(last)) => format!("lines {first} to {last}"),
        (first, None) => format!("from line {first}"),
    };
    let mut heading = format!("{lines} of {}", shown(&case.input));
    if culprit.may_be_earlier {
        heading += "; the fault is in this test or in an earlier one";
    }
    [vec![heading], head(&culprit.text, SHORT_LINES)].concat()
}

fn of_obstacle(obstacle: Obstacle) -> String {
    let reason = match obstacle {
        Obstacle::HeldBack => {
            "its output is held back, or it reads all tests before it answers one"
        }
        Obstacle::Missing => "nothing shows where the missing output belongs",
        Obstacle::Unsteady => "it goes on past the end of a shortened input",
        Obstacle::TooSlow => "the search would take too long",
    };
    format!("no single test is shown, since {reason}")
}

fn how_builds_differ(judged: &Outcome, checked: &Outcome) -> String {
    let first = match judged.verdict {
        Verdict::Unjudged => "runs to its end".to_owned(),
        _ => format!("gets {}", judged.verdict.code()),
    };
    format!(
        "the builds differ: the bundle {first}, and {CHECKED_BUILD} gets {}",
        checked.verdict.code()
    )
}

pub fn of_cause(cause: &Option<Cause>) -> Vec<String> {
    match cause {
        None => Vec::new(),
        Some(Cause::InputQuirk(quirk)) => vec![format!(
            "the input file has {quirk}, and the solution passes without; save it as plain UTF-8 with LF"
        )],
        Some(Cause::Unsteady) => vec!["the output changes from run to run".to_owned(), WHY_UNSTEADY.to_owned()],
        Some(Cause::Utf16Input) => vec!["the input file is UTF-16; save it as UTF-8".to_owned()],
        Some(Cause::CheckerRejectsAnswer) => {
            vec!["the checker rejects this case's own answer too, so one of those two is at fault".to_owned()]
        }
        Some(Cause::CheckerNeedsAnswer) => {
            vec!["the checker needs an answer for this output; add one, or give the hunt a reference".to_owned()]
        }
        Some(Cause::NamedFiles(files)) => of_named_files(files),
    }
}

pub fn of_named_files(files: &NamedFiles) -> Vec<String> {
    let input = files.input.iter().map(|name| {
        format!("if it reads stdin, that is empty: this problem's input is the file {name}")
    });
    let output = files.output.iter().map(|name| {
        format!("if it writes to stdout, that is lost: this problem's output is the file {name}")
    });
    input.chain(output).collect()
}

/// Gives the warnings, which do not change the verdict. Each kind has a fixed index.
pub fn warnings(trial: &Trial) -> [Option<String>; 4] {
    let (judged, checked) = (&trial.judged, &trial.checked);
    let has_finished =
        |outcome: &Outcome| matches!(outcome.verdict.code(), Code::Accepted | Code::WrongAnswer);
    // A solution that an interactor has rejected may complain of the end of its input.
    let stderr = (judged.run.ended_well() && !judged.stderr.is_empty()).then(|| {
        let remedy = match checked {
            Some(_) => "use shared_io::debug!, or put that under `if cfg!(debug_assertions)`",
            None => "take that out before you submit",
        };
        format!("wrote to stderr, which some judges count as an error; {remedy}")
    });
    let unchecked = trial.leaves_overflow_unchecked().then(|| match trial.excuse {
        Some(Excuse::Trace) => format!("{CHECKED_BUILD} was stopped for its trace, so overflow went unchecked; take the trace out"),
        _ => format!("{CHECKED_BUILD} ran out of time, memory or stack, so overflow went unchecked; add a smaller case with values as large"),
    });
    let trace = (judged.verdict.passes() && trial.excuse == Some(Excuse::Trace)).then(|| format!(
        "{CHECKED_BUILD} prints something else, as a trace under `debug_assertions` does; trace with eprintln!, or look with scripts/run.sh"
    ));
    let unread = checked
        .as_ref()
        .filter(|checked| has_finished(checked) && judged.stderr.is_empty())
        .and_then(Outcome::unread_input)
        .map(|warning| {
            format!("input is left over: {warning}; read it, or take it out of the case")
        });
    [stderr, unchecked, trace, unread]
}
