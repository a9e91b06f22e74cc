//! Finds which of an input's many tests has failed, with no knowledge of its format.
//!
//! Given only the first lines, a solution answers the tests among them, and then fails to read on.
//! So a test ends at the fewest lines that bring its answer, and starts where the one before ends.

use super::check::Review;
use super::grader::Grader;
use super::trial::{Build, BuiltSolution};
use super::verdict::{Outcome, Verdict};
use crate::base::excerpt::{end_of_stderr, line_bounds, SHORT_LINES};
use crate::base::files::{write_anew, Scratch};
use crate::problem::cases::Case;
use crate::process::limits::{Limits, MB};
use std::fs;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

/// For all the failures of one check.
const BUDGET: Duration = Duration::from_secs(1);
/// With more than these, the runs would not fit the budget.
const MAX_TIME: Duration = Duration::from_millis(250);
const MAX_BYTES: u64 = 32 * MB;

pub struct Culprit {
    /// Counted from 1.
    pub first_line: usize,
    /// `None` if no output and no crash marks the test's end.
    pub last_line: Option<usize>,
    pub text: Vec<u8>,
}

pub struct Search<'a> {
    parent_folder: &'a Path,
    spent: Duration,
}

impl<'a> Search<'a> {
    pub fn new(parent_folder: &'a Path) -> Self {
        Self {
            parent_folder,
            spent: Duration::ZERO,
        }
    }

    /// `None` wherever it would be a guess.
    pub fn find(
        &mut self,
        solution: &BuiltSolution,
        case: &Case,
        review: &Review,
    ) -> Option<Culprit> {
        let (build, outcome) = solution.witness(&review.trial);
        let is_wrong_or_crashed =
            matches!(outcome.verdict, Verdict::Differs(_) | Verdict::Crashed(_));
        let is_small = case.input_bytes().max(outcome.output_bytes()) <= MAX_BYTES;
        if !is_wrong_or_crashed
            || !is_small
            || outcome.run.cpu > MAX_TIME
            || solution.grader.is_interactive()
        {
            return None;
        }
        let (start, input) = (Instant::now(), fs::read(&case.input).ok()?);
        let cuts = Cuts {
            build,
            grader: &solution.grader,
            // One that loops at the end of its input ends the search at once.
            limits: Limits {
                cpu: 4 * outcome.run.cpu + Duration::from_millis(100),
                ..outcome.limits.generous()
            },
            folder: Scratch::inside(self.parent_folder).ok()?,
            deadline: start + BUDGET.checked_sub(self.spent)?,
            bounds: line_bounds(&input),
            input,
            output: review
                .kept_output
                .as_ref()
                .map_or(Ok(Vec::new()), fs::read)
                .ok()?,
        };
        let culprit = cuts.culprit(outcome);
        self.spent += start.elapsed();
        culprit
    }
}

/// Runs a build on the first lines of an input.
struct Cuts<'a> {
    build: &'a Build,
    grader: &'a Grader,
    limits: Limits,
    folder: Scratch,
    deadline: Instant,
    input: Vec<u8>,
    /// How many bytes the first 0, 1, 2 ... lines take.
    bounds: Vec<usize>,
    /// That for the whole input.
    output: Vec<u8>,
}

struct CutRun {
    printed: usize,
    /// Its exit code, and the end of its stderr.
    ending: (Option<i32>, Vec<String>),
}

impl Cuts<'_> {
    fn culprit(&self, outcome: &Outcome) -> Option<Culprit> {
        let all = self.bounds.len() - 1;
        let (before, end) = match &outcome.verdict {
            Verdict::Differs(found) if found.offset < self.output.len() as u64 => {
                let end = self.fewest_lines(0..all, |run| run.printed as u64 > found.offset)?;
                // The test may have right lines before its wrong one.
                let answered = self.run(end.checked_sub(1)?)?.printed;
                (
                    self.fewest_lines(0..end, |run| run.printed >= answered)?,
                    Some(end),
                )
            }
            verdict => {
                let before = self.fewest_lines(0..all, |run| run.printed == self.output.len())?;
                let mut end = None;
                if let Verdict::Crashed(_) = verdict {
                    let crash = self.run(all)?.ending;
                    end = Some(self.fewest_lines(before..all, |run| run.ending == crash)?);
                }
                let end = end.filter(|&end| end > before);
                // With no output, the earlier tests' answers may only have been held back.
                if before == 0 && end? > SHORT_LINES {
                    return None;
                }
                (before, end)
            }
        };
        let [from, to] = [before, end.unwrap_or(all)].map(|lines| self.bounds[lines]);
        let is_blank = |text: &[u8]| text.iter().all(u8::is_ascii_whitespace);
        let is_everything = before == 0 && is_blank(&self.input[to..]);
        (!is_everything && !is_blank(&self.input[from..to])).then(|| Culprit {
            first_line: before + 1,
            last_line: end,
            text: self.input[from..to].to_vec(),
        })
    }

    /// The least count in the range whose run has got far enough, or else the range's end.
    fn fewest_lines(
        &self,
        mut counts: Range<usize>,
        is_enough: impl Fn(CutRun) -> bool,
    ) -> Option<usize> {
        while !counts.is_empty() {
            let middle = (counts.start + counts.end) / 2;
            match is_enough(self.run(middle)?) {
                true => counts.end = middle,
                false => counts.start = middle + 1,
            }
        }
        Some(counts.end)
    }

    /// `None` if it meets a limit, or prints what the whole run did not.
    fn run(&self, lines: usize) -> Option<CutRun> {
        let (input, job) = (
            self.folder.join("cut.in"),
            self.build.job(self.limits, &self.folder),
        );
        write_anew(&input, &self.input[..self.bounds[lines]]).ok()?;
        let is_over = || Instant::now() > self.deadline;
        let (run, _) = self
            .grader
            .run_solution(job.clone(), &input, |job| job.run(&is_over))
            .ok()?;
        if run.exceeded.is_some() || is_over() {
            return None;
        }
        let printed = fs::read(&job.output).ok()?;
        // A panic names its thread by a number that differs from run to run.
        let from_place = |line: &String| line.rsplit("panicked at").next().map(str::to_owned);
        let said = end_of_stderr(&job.errors)
            .ok()?
            .iter()
            .filter_map(from_place)
            .collect();
        self.output.starts_with(&printed).then_some(CutRun {
            printed: printed.len(),
            ending: (run.status.code(), said),
        })
    }
}
