//! Runs one case on both builds of a problem.

use super::grader::Grader;
use super::helper::{Helper, Role};
use super::verdict::{Outcome, Verdict};
use crate::base::error::Result;
use crate::bundle::places::Places;
use crate::compile::cache::BuildCache;
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use crate::process::job::{Job, Program};
use crate::process::launcher::Worker;
use crate::process::limits::{Limit, Limits, MB};
use crate::submit::both_builds::BothBuilds;
use std::path::Path;

/// The output limit of a build that may print a trace, so that it can go on to a later overflow.
const TRACE_BYTES: u64 = 1024 * MB;

pub struct Build {
    /// Its files in a worker's folder are named after this.
    name: &'static str,
    program: Program,
    places: Places,
}

impl Build {
    fn new(name: &'static str, program: &Path, places: Places) -> Self {
        Self {
            name,
            program: Program::at(program),
            places,
        }
    }

    pub fn job(&self, limits: Limits, folder: &Path) -> Job {
        Job::new(self.program.clone(), limits, folder, self.name)
    }
}

/// The programs of a solution, and the problem's rules.
pub struct BuiltSolution {
    /// This build's time and memory count. It is the compiled bundle, if there is one.
    judged: Build,
    checked: Option<Build>,
    /// This is set if the checked build may print what the judge's does not.
    may_trace: bool,
    pub grader: Grader,
}

impl BuiltSolution {
    /// Compiles the problem's checker and interactor.
    pub fn of(built: &BothBuilds, problem: &Problem, cache: &BuildCache) -> Result<Self> {
        let (bundle, checked) = (&built.submission.bundle, &built.checked.path);
        Ok(Self {
            judged: Build::new("judged", &built.submission.program, bundle.places.clone()),
            checked: Some(Build::new("checked", checked, Places::default())),
            may_trace: bundle.may_trace,
            grader: Grader::new(problem, cache)?,
        })
    }

    /// Builds a file that is judged in place of the crate. It has no checked build.
    pub fn of_file(file: &Path, problem: &Problem, cache: &BuildCache) -> Result<Self> {
        let grader = Grader::new(problem, cache)?;
        let Helper {
            program, places, ..
        } = Helper::prepare(Role::Solution, file, problem, cache)?;
        Ok(Self {
            judged: Build {
                name: "judged",
                program,
                places,
            },
            checked: None,
            may_trace: false,
            grader,
        })
    }

    /// Takes only the program that plain `cargo test` has built, which is not optimised.
    pub fn of_cargo_test(program: &Path, problem: &Problem, cache: &BuildCache) -> Result<Self> {
        let mut grader = Grader::new(problem, cache)?;
        grader.is_generous = true;
        Ok(Self {
            judged: Build::new("judged", program, Places::default()),
            checked: None,
            may_trace: false,
            grader,
        })
    }

    pub fn run_judged(&self, case: &Case, limits: Limits, worker: &mut Worker) -> Result<Outcome> {
        self.run(&self.judged, case, limits, worker)
    }

    fn run(
        &self,
        build: &Build,
        case: &Case,
        limits: Limits,
        worker: &mut Worker,
    ) -> Result<Outcome> {
        let job = build.job(limits, &worker.folder);
        self.grader.grade(&job, &build.places, case, worker)
    }

    pub fn trial(&self, case: &Case, worker: &mut Worker) -> Result<Trial> {
        let mut limits = self.grader.limits(case)?;
        let judged = self.run_judged(case, limits, worker)?;
        // After a TLE or an MLE, the checked build only looks for a panic, so it gets no higher limits.
        if !judged.verdict.ran_out_of_time_or_memory() {
            limits = limits.generous();
        }
        if self.may_trace && judged.run.ended_well() {
            limits.output_bytes = limits.output_bytes.max(TRACE_BYTES);
        }
        let checked = match &self.checked {
            Some(build) if judged.run.exceeded != Some(Limit::Dialogue) => {
                Some(self.run(build, case, limits, worker)?)
            }
            _ => None,
        };
        Ok(Trial::of(judged, checked, self.may_trace))
    }

    /// Gives the build whose output best shows how a trial has failed, and its outcome.
    pub fn witness<'a>(&'a self, trial: &'a Trial) -> (&'a Build, &'a Outcome) {
        let judged = &trial.judged;
        let has_more = |checked: &Outcome| {
            // A bundle that is killed loses its buffered output.
            let has_died = !checked.run.ended_well() && judged.run.status.code().is_none();
            has_died && checked.output_bytes() > judged.output_bytes()
        };
        match self.checked.as_ref().zip(trial.checked.as_ref()) {
            Some(checked) if judged.verdict.passes() || has_more(checked.1) => checked,
            _ => (&self.judged, judged),
        }
    }
}

pub struct Trial {
    pub judged: Outcome,
    pub checked: Option<Outcome>,
    pub excuse: Option<Excuse>,
}

/// Why a failure of the checked build says nothing of the solution.
#[derive(Clone, Copy, PartialEq)]
pub enum Excuse {
    /// The checked build has run out of time, memory or stack.
    RanOut,
    /// Its output is not the answer, and the solution may print more under `debug_assertions`.
    Trace,
}

impl Excuse {
    fn of(checked: &Outcome, may_trace: bool) -> Option<Self> {
        match &checked.verdict {
            verdict if verdict.passes() || checked.has_overflowed_a_number() => None,
            verdict if verdict.ran_out_of_time_or_memory() => Some(Self::RanOut),
            Verdict::Crashed(_) => checked.stack_overflow().map(|_| Self::RanOut),
            Verdict::Panicked => None,
            _ => may_trace.then_some(Self::Trace),
        }
    }
}

impl Trial {
    /// `may_trace` says whether the checked build may print what the judged one does not.
    pub fn of(mut judged: Outcome, mut checked: Option<Outcome>, may_trace: bool) -> Self {
        // A panic that both builds survive may be on purpose, such as at the end of the input, so the
        // output decides. If the output is not judged, the panic counts, unless `main` has caught it.
        let is_in_thread = |panic: &Vec<String>| !panic[0].starts_with("thread 'main'");
        match (&judged.survived_panic, &judged.verdict) {
            (None, _) => checked.iter_mut().for_each(Outcome::count_survived_panic),
            (Some(panic), Verdict::Unjudged) if is_in_thread(panic) => {
                judged.count_survived_panic()
            }
            _ => {}
        }
        Self {
            excuse: checked.as_ref().and_then(|run| Excuse::of(run, may_trace)),
            judged,
            checked,
        }
    }

    /// Says whether the case passes although the checked build did not get to its end.
    pub fn leaves_overflow_unchecked(&self) -> bool {
        let is_cut_short = |checked: &Outcome| !checked.run.ended_well();
        self.verdict().passes() && self.checked.as_ref().is_some_and(is_cut_short)
    }

    /// Gives the judged build's verdict, unless only the checked one has failed.
    pub fn verdict(&self) -> &Verdict {
        match &self.checked {
            Some(checked) if self.judged.verdict.passes() && self.excuse.is_none() => {
                &checked.verdict
            }
            _ => &self.judged.verdict,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judging::verdict::Code;
    use std::os::unix::process::ExitStatusExt;

    const OVERFLOW: &str = "attempt to add with overflow";

    fn plain(verdict: Verdict) -> Outcome {
        Outcome::made_up(verdict, &[])
    }

    fn wrong(stderr: &[&str]) -> Outcome {
        Outcome::made_up(Verdict::Rejected(Role::Checker, Vec::new()), stderr)
    }

    fn crashed(stderr: &str) -> Outcome {
        Outcome::made_up(Verdict::Crashed(ExitStatusExt::from_raw(6)), &[stderr])
    }

    fn over(limit: Limit, stderr: &[&str]) -> Outcome {
        Outcome::made_up(Verdict::Exceeded(limit, Limits::of_memory_only(0)), stderr)
    }

    fn after_panic(verdict: Verdict, thread: &str) -> Outcome {
        Outcome {
            survived_panic: Some(vec![format!("thread '{thread}' panicked at a.rs:1:1:")]),
            ..plain(verdict)
        }
    }

    fn code(judged: Outcome, checked: Outcome, may_trace: bool) -> Code {
        Trial::of(judged, Some(checked), may_trace).verdict().code()
    }

    #[test]
    fn only_running_out_or_a_trace_excuses_the_checked_build() {
        for (checked, may_trace, expected) in [
            (wrong(&[]), false, Code::WrongAnswer),
            (wrong(&[]), true, Code::Accepted),
            (wrong(&[OVERFLOW]), true, Code::WrongAnswer),
            (over(Limit::Cpu, &[]), false, Code::Accepted),
            (over(Limit::Memory, &[]), false, Code::Accepted),
            (over(Limit::Cpu, &[OVERFLOW]), false, Code::TimeLimit),
            (over(Limit::Output, &[]), false, Code::OutputLimit),
            (
                crashed("thread 'main' has overflowed its stack"),
                false,
                Code::Accepted,
            ),
            (crashed("assertion failed"), true, Code::RuntimeError),
            (
                after_panic(Verdict::Right, "main"),
                true,
                Code::RuntimeError,
            ),
        ] {
            assert_eq!(code(plain(Verdict::Right), checked, may_trace), expected);
        }
    }

    #[test]
    fn the_bundles_failure_is_the_verdict_whatever_the_checked_build_does() {
        assert_eq!(
            code(wrong(&[]), plain(Verdict::Right), true),
            Code::WrongAnswer
        );
        assert_eq!(
            code(wrong(&[]), crashed(OVERFLOW), false),
            Code::WrongAnswer
        );
    }

    #[test]
    fn a_panic_that_both_builds_survive_counts_only_in_a_thread_whose_output_nothing_judges() {
        let both = |verdict: fn() -> Verdict, thread| {
            code(
                after_panic(verdict(), thread),
                after_panic(verdict(), thread),
                false,
            )
        };
        assert_eq!(both(|| Verdict::Unjudged, "<unnamed>"), Code::RuntimeError);
        assert_eq!(both(|| Verdict::Unjudged, "main"), Code::Accepted);
        assert_eq!(both(|| Verdict::Right, "<unnamed>"), Code::Accepted);
    }

    #[test]
    fn overflow_is_unchecked_only_if_a_passing_case_was_cut_short() {
        let is_unchecked =
            |judged, checked| Trial::of(judged, Some(checked), true).leaves_overflow_unchecked();
        assert!(is_unchecked(plain(Verdict::Right), over(Limit::Cpu, &[])));
        assert!(!is_unchecked(plain(Verdict::Right), wrong(&[])));
        assert!(!is_unchecked(wrong(&[]), over(Limit::Cpu, &[])));
    }
}
