//! Finds which of an input's many tests has failed, with no knowledge of its format.
//!
//! Given only the first lines, a solution answers the tests among them, and then fails to read on.
//! So a test ends at the fewest lines that bring its answer, and starts where the one before ends.
//!
//! ```text
//! lines given     1    2    3      4      5
//! it prints       -    -    "3"    "3"    "3 0"     so a wrong "0" is of the lines 4 and 5
//! ```

use super::grader::Grader;
use super::trial::{BuiltSolution, Trial};
use super::verdict::Verdict;
use crate::base::excerpt::{end_of_stderr, line_bounds, SHORT_LINES};
use crate::base::files::write_anew;
use crate::base::text::{count_tokens, is_blank};
use crate::problem::cases::Case;
use crate::process::job::Job;
use crate::process::limits::MB;
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

/// All the searches of one check share this time.
pub const BUDGET: Duration = Duration::from_secs(1);
/// With a slower run or a larger file than these, the search would not fit the budget.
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

/// Why no test can be named.
#[derive(Clone, Copy)]
pub enum Obstacle {
    HeldBack,
    /// The output is right as far as it goes, and needs all lines of the input, or none.
    Missing,
    /// A run on the first lines prints what those lines do not account for.
    Unsteady,
    TooSlow,
}

/// Gives `None` unless the case is a wrong answer or a crash, and may have several tests. `output`
/// is what the failed run printed.
pub fn search(
    solution: &BuiltSolution,
    case: &Case,
    trial: &Trial,
    output: Option<&Path>,
    folder: &Path,
    time: Duration,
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
    let cuts = Cuts {
        job: build.job(limits, folder),
        grader: &solution.grader,
        deadline: Instant::now() + time,
        bounds: line_bounds(&input),
        input,
        output: read(output)?,
    };
    match cuts.culprit(&outcome.verdict, &answer) {
        Err(_) if count_tokens(&answer) == 1 => None,
        found => Some(found),
    }
}

/// Runs a build on the first lines of an input.
struct Cuts<'a> {
    job: Job,
    grader: &'a Grader,
    deadline: Instant,
    input: Vec<u8>,
    /// How many bytes the first 0, 1, 2 ... lines take.
    bounds: Vec<usize>,
    /// The build has printed this for the whole input.
    output: Vec<u8>,
}

#[derive(PartialEq)]
struct CutRun {
    printed: usize,
    exit_code: Option<i32>,
    last_words: Vec<String>,
}

type Step<T> = Result<T, Obstacle>;

impl Cuts<'_> {
    fn culprit(&self, verdict: &Verdict, answer: &[u8]) -> Step<Culprit> {
        let Verdict::Differs(found) = verdict else {
            return self.of_crash();
        };
        // A line too many or too few shifts all later ones, so the difference may come after the fault.
        let line_count = |text: &[u8]| String::from_utf8_lossy(text).trim_end().lines().count();
        let shape = |text: &[u8]| (count_tokens(text), line_count(text));
        let may_be_earlier = shape(&self.output) != shape(answer);
        let mut offset = found.offset as usize;
        if offset >= self.output.len() {
            let start = self.start_after(self.output.len())?;
            return self.lines(start, None, true).or(Err(Obstacle::Missing));
        }
        // A separator may be the next test's, and then the token before it is too short.
        if offset > 0
            && is_blank(&self.output[offset..=offset])
            && !is_blank(&self.output[offset - 1..offset])
        {
            offset -= 1;
        }
        let end = self.fewest_lines(0..self.line_count(), |run| run.printed > offset)?;
        let printed = self.run(end, b"")?.printed;
        // A solution may go on answering past the end of its input, and if its answers are all alike,
        // they pass for those of the real tests. A senseless next line shows that up. One that parses
        // all of its input at once then prints nothing, and is trusted.
        let is_all_too_early = printed == self.output.len() && end + 2 < self.line_count();
        if end == 0 || is_all_too_early || (1..=offset).contains(&self.run(end, b"?\n")?.printed) {
            return Err(Obstacle::Unsteady);
        }
        // The test may have right lines before its wrong one.
        let answered = self.run(end - 1, b"")?.printed;
        if self.has_waited(answered..printed) {
            return Err(Obstacle::HeldBack);
        }
        self.lines(self.start_after(answered)?, Some(end), may_be_earlier)
    }

    fn of_crash(&self) -> Step<Culprit> {
        let (all, whole) = (self.line_count(), self.run(self.line_count(), b"")?);
        let end = self.fewest_lines(0..all, |run| run == whole)?;
        // If the end of the input causes the crash, it comes at once, or other lines change it.
        let mut later = (end + 1..all).take(4).map(|lines| self.run(lines, b""));
        let is_same = |run: Step<CutRun>| run.is_ok_and(|run| run == whole);
        if end <= 1 && end < all || !is_same(self.run(end, b"1 1 1\n")) || !later.all(is_same) {
            return Err(Obstacle::Unsteady);
        }
        let answered = self.run(end.saturating_sub(1), b"")?.printed;
        let is_last = is_blank(&self.input[self.bounds[end]..]);
        let is_held =
            answered == 0 && end > SHORT_LINES || line_bounds(&self.output[answered..]).len() > 2;
        let may_be_earlier = answered > 0 && is_last;
        match is_held {
            true if is_last => Err(Obstacle::HeldBack),
            // Nothing shows where the test starts.
            true => self.lines(end - 1, Some(end), true),
            false => self.lines(self.start_after(answered)?, Some(end), may_be_earlier),
        }
    }

    /// Gives the number of lines that bring the first bytes of the output.
    fn start_after(&self, bytes: usize) -> Step<usize> {
        let lines = self.fewest_lines(0..self.line_count(), |run| run.printed >= bytes)?;
        match self.has_waited(self.run(lines.saturating_sub(1), b"")?.printed..bytes) {
            true => Err(Obstacle::HeldBack),
            false => Ok(lines),
        }
    }

    fn has_waited(&self, step: Range<usize>) -> bool {
        let step = self.output.get(step).unwrap_or_default();
        step.len() >= BUFFER_BYTES && count_tokens(step) > SHORT_LINES
    }

    fn lines(&self, before: usize, end: Option<usize>, may_be_earlier: bool) -> Step<Culprit> {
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

    /// Gives the least count in the range whose run has got far enough, or else the range's end.
    fn fewest_lines(
        &self,
        mut counts: Range<usize>,
        is_enough: impl Fn(CutRun) -> bool,
    ) -> Step<usize> {
        while !counts.is_empty() {
            let middle = (counts.start + counts.end) / 2;
            match is_enough(self.run(middle, b"")?) {
                true => counts.end = middle,
                false => counts.start = middle + 1,
            }
        }
        Ok(counts.end)
    }

    /// Runs the build on the first lines, followed by `more`.
    fn run(&self, lines: usize, more: &[u8]) -> Step<CutRun> {
        let (job, input) = (&self.job, self.job.folder.join("cut.in"));
        let text = [&self.input[..self.bounds[lines]], more].concat();
        write_anew(&input, &text).or(Err(Obstacle::TooSlow))?;
        let in_time = |job: &Job| job.run(Some(self.deadline));
        let run = match self.grader.run_solution(job.clone(), &input, in_time) {
            Ok((run, _)) if Instant::now() < self.deadline => run,
            _ => return Err(Obstacle::TooSlow),
        };
        let printed = fs::read(&job.output).unwrap_or_default();
        if run.exceeded.is_some() || !self.output.starts_with(&printed) && more.is_empty() {
            return Err(Obstacle::Unsteady);
        }
        // A panic names its thread by a number that differs from run to run.
        let from_place = |line: &String| line.rsplit("panicked at").next().map(str::to_owned);
        let said = end_of_stderr(&job.errors).unwrap_or_default();
        Ok(CutRun {
            printed: printed.len(),
            exit_code: run.status.code(),
            last_words: said.iter().filter_map(from_place).collect(),
        })
    }
}
