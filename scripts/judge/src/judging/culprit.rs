//! Finds which of an input's many tests has failed, with no knowledge of its format.
//!
//! Given only the first lines, a solution answers the tests among them, and then fails to read on.
//! So a test ends at the fewest lines that bring its answer, and starts where the one before ends.
//!
//! ```text
//! lines given     1    2    3      4      5
//! it prints       -    -    "3"    "3"    "3 0"     so a wrong "0" is of the lines 4 and 5
//! ```

use super::prefixes::{self, Obstacle, PrefixRun};
use super::trial::{BuiltSolution, Trial};
use super::verdict::Verdict;
use crate::base::excerpt::{line_bounds, SHORT_LINES};
use crate::base::text::{count_tokens, is_blank};
use crate::problem::cases::Case;
use crate::process::launcher::Worker;
use crate::process::limits::MB;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

/// With a slower run or a larger file than these, the search would take too long.
const MAX_TIME: Duration = Duration::from_millis(250);
const MAX_BYTES: u64 = 32 * MB;
/// Output that comes in a step of this size, and of many lines, has waited in a buffer.
const BUFFER_BYTES: usize = 4096;

pub struct Culprit {
    /// Lines are counted from 1.
    pub first_line: usize,
    /// This is `None` if no output and no crash marks the test's end.
    pub last_line: Option<usize>,
    pub text: Vec<u8>,
    /// This is set if the fault may lie before these lines.
    pub may_be_earlier: bool,
}

/// Gives `None` unless the case is a wrong answer or a crash, and may have several tests. `output`
/// is what the failed run printed. The worker must run nothing else, since the budget is checked
/// against its CPU time.
pub fn search(
    solution: &BuiltSolution,
    case: &Case,
    trial: &Trial,
    output: Option<&Path>,
    worker: &mut Worker,
) -> Option<Result<Culprit, Obstacle>> {
    let (build, outcome) = solution.witness(trial);
    if !matches!(outcome.verdict, Verdict::Differs(_) | Verdict::Crashed(_))
        || solution.grader.is_interactive()
    {
        return None;
    } else if case.input_bytes().max(outcome.output_bytes()) > MAX_BYTES
        || outcome.run.cpu > MAX_TIME
    {
        return Some(Err(Obstacle::TooSlow));
    }
    let read = |file: Option<&Path>| file.map_or(Ok(Vec::new()), fs::read).ok();
    let (input, answer) = (read(Some(&case.input))?, read(case.answer.as_deref())?);
    let mut limits = outcome.limits.generous();
    // A solution that loops at the end of its input ends the search at once.
    limits.cpu = 4 * outcome.run.cpu + Duration::from_millis(100);
    let job = build.job(limits, &worker.folder);
    let mut search = Search {
        run: &mut |input| prefixes::run(input, &job, &solution.grader, worker),
        bounds: line_bounds(&input),
        input,
        output: read(output)?,
    };
    let found = match &outcome.verdict {
        Verdict::Differs(difference) => search.wrong_answer(difference.offset as usize, &answer),
        _ => search.crash(),
    };
    // An answer of one token is of one test, so there is nothing to explain.
    (found.is_ok() || count_tokens(&answer) != 1).then_some(found)
}

type Step<T> = Result<T, Obstacle>;

struct Search<'a> {
    /// Runs the solution on this input.
    run: &'a mut dyn FnMut(&[u8]) -> Step<PrefixRun>,
    input: Vec<u8>,
    /// How many bytes the first 0, 1, 2 ... lines take.
    bounds: Vec<usize>,
    /// The solution has printed this for the whole input.
    output: Vec<u8>,
}

/// What the search compares of two runs.
#[derive(PartialEq)]
struct Progress {
    bytes_printed: usize,
    exit_code: Option<i32>,
    last_words: Vec<String>,
}

impl Search<'_> {
    /// `offset` is the place of the output's first difference from the answer.
    fn wrong_answer(&mut self, offset: usize, answer: &[u8]) -> Step<Culprit> {
        if offset >= self.output.len() {
            return self.test_after_the_output();
        }
        let offset = self.last_byte_of_token_at(offset);
        let end = self.fewest_lines(|run| run.bytes_printed > offset)?;
        let printed = self.bytes_printed_for(end)?;
        if self.answers_without_input(end, printed, offset)? {
            return Err(Obstacle::Unsteady);
        }
        // The test may have right lines before its wrong one.
        let answered = self.bytes_printed_for(end - 1)?;
        if self.was_buffered(answered..printed) {
            return Err(Obstacle::HeldBack);
        }
        let start = self.lines_behind(answered)?;
        self.culprit(start, Some(end), !has_same_shape(&self.output, answer))
    }

    /// The output is right, and ends too early.
    fn test_after_the_output(&mut self) -> Step<Culprit> {
        let start = self.lines_behind(self.output.len())?;
        self.culprit(start, None, true).or(Err(Obstacle::Missing))
    }

    /// A separator may be the next test's. If the difference is there, the token before it is too short.
    fn last_byte_of_token_at(&self, offset: usize) -> usize {
        let is_separator = |at: usize| is_blank(&self.output[at..=at]);
        match offset > 0 && is_separator(offset) && !is_separator(offset - 1) {
            true => offset - 1,
            false => offset,
        }
    }

    /// Says whether the solution goes on answering after the end of its input. If those answers are
    /// all the same, they look like the answers to real tests.
    ///
    /// A next line that makes no sense shows this, since the solution then stops before `offset`. One
    /// that parses all input at once prints nothing then, and is trusted.
    fn answers_without_input(&mut self, lines: usize, printed: usize, offset: usize) -> Step<bool> {
        let has_finished_early = printed == self.output.len() && lines + 2 < self.line_count();
        Ok(lines == 0
            || has_finished_early
            || (1..=offset).contains(&self.progress(lines, b"?\n")?.bytes_printed))
    }

    fn crash(&mut self) -> Step<Culprit> {
        let whole = self.progress(self.line_count(), b"")?;
        let end = self.fewest_lines(|run| run == whole)?;
        if self.crashes_for_lack_of_input(end, &whole) {
            return Err(Obstacle::Unsteady);
        }
        let answered = self.bytes_printed_for(end.saturating_sub(1))?;
        let is_last = is_blank(&self.input[self.bounds[end]..]);
        let was_held_back =
            answered == 0 && end > SHORT_LINES || line_bounds(&self.output[answered..]).len() > 2;
        match was_held_back {
            true if is_last => Err(Obstacle::HeldBack),
            // Nothing shows where the test starts.
            true => self.culprit(end - 1, Some(end), true),
            false => {
                let start = self.lines_behind(answered)?;
                self.culprit(start, Some(end), answered > 0 && is_last)
            }
        }
    }

    /// If the end of the input causes the crash, it comes at once, or more lines change it.
    fn crashes_for_lack_of_input(&mut self, lines: usize, whole: &Progress) -> bool {
        let all = self.line_count();
        let mut is_same = |lines, more| self.progress(lines, more).is_ok_and(|run| run == *whole);
        lines <= 1 && lines < all
            || !is_same(lines, b"1 1 1\n")
            || !(lines + 1..all).take(4).all(|lines| is_same(lines, b""))
    }

    /// Gives the number of lines that the solution needs to print this many bytes.
    fn lines_behind(&mut self, bytes: usize) -> Step<usize> {
        let lines = self.fewest_lines(|run| run.bytes_printed >= bytes)?;
        let earlier = self.bytes_printed_for(lines.saturating_sub(1))?;
        match self.was_buffered(earlier..bytes) {
            true => Err(Obstacle::HeldBack),
            false => Ok(lines),
        }
    }

    /// Takes the part of the output that one more line of input has brought.
    fn was_buffered(&self, step: Range<usize>) -> bool {
        let step = self.output.get(step).unwrap_or_default();
        step.len() >= BUFFER_BYTES && count_tokens(step) > SHORT_LINES
    }

    /// Gives the test that follows the first `before` lines.
    fn culprit(&self, before: usize, end: Option<usize>, may_be_earlier: bool) -> Step<Culprit> {
        let [from, to] = [before, end.unwrap_or(self.line_count())].map(|lines| self.bounds[lines]);
        let text = self.input.get(from..to).unwrap_or_default().to_vec();
        if is_blank(&text) || before == 0 && is_blank(&self.input[to..]) {
            return Err(Obstacle::HeldBack);
        }
        Ok(Culprit {
            first_line: before + 1,
            last_line: end,
            text,
            may_be_earlier,
        })
    }

    fn line_count(&self) -> usize {
        self.bounds.len() - 1
    }

    /// Gives the fewest lines on which a run gets far enough, or else all lines. It is a binary search.
    fn fewest_lines(&mut self, is_enough: impl Fn(Progress) -> bool) -> Step<usize> {
        let mut counts = 0..self.line_count();
        while !counts.is_empty() {
            let middle = (counts.start + counts.end) / 2;
            match is_enough(self.progress(middle, b"")?) {
                true => counts.end = middle,
                false => counts.start = middle + 1,
            }
        }
        Ok(counts.end)
    }

    fn bytes_printed_for(&mut self, lines: usize) -> Step<usize> {
        Ok(self.progress(lines, b"")?.bytes_printed)
    }

    /// Runs the solution on the first lines, followed by `more`.
    fn progress(&mut self, lines: usize, more: &[u8]) -> Step<Progress> {
        let run = (self.run)(&[&self.input[..self.bounds[lines]], more].concat())?;
        if more.is_empty() && !self.output.starts_with(&run.printed) {
            return Err(Obstacle::Unsteady);
        }
        Ok(Progress {
            bytes_printed: run.printed.len(),
            exit_code: run.exit_code,
            last_words: run.last_words,
        })
    }
}

/// A line too many or too few shifts all later ones, and then the difference may come after the fault.
fn has_same_shape(output: &[u8], answer: &[u8]) -> bool {
    let line_count = |text: &[u8]| String::from_utf8_lossy(text).trim_end().lines().count();
    count_tokens(output) == count_tokens(answer) && line_count(output) == line_count(answer)
}
