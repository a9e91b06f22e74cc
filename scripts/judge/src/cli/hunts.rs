//! Holds a problem's hunts, and shows how each ends.

use crate::base::error::{Error, Result, Status};
use crate::base::terminal::{note, note_error, say, say_coloured, Colour, Progress};
use crate::base::text::{shown, with_commas};
use crate::compile::cache::BuildCache;
use crate::judging::trial::BuiltSolution;
use crate::problem::lookup::Problem;
use crate::report::hunt::{of_clean_hunt, of_finding};
use crate::stress::finding::Summary;
use crate::stress::hunt::Hunt;
use crate::stress::producer::Producer;
use crate::stress::source::Source;
use crate::stress::suite::{Suite, Test};

/// An error in setting up is returned. One in a hunt is shown, and gives a status.
pub struct Hunts<'a> {
    problem: &'a Problem,
    cache: &'a BuildCache,
    solution: BuiltSolution,
    /// It replaces those of the tests.
    pub reference: Option<Producer<'a>>,
    pub saves: bool,
    seed: u64,
    runs: u64,
    passed: u64,
    has_judged_output: bool,
}

impl<'a> Hunts<'a> {
    pub fn new(
        problem: &'a Problem,
        cache: &'a BuildCache,
        solution: BuiltSolution,
        seed: u64,
        runs: u64,
    ) -> Self {
        Self {
            problem,
            cache,
            has_judged_output: solution.grader.has_helper(),
            solution,
            reference: None,
            saves: true,
            seed,
            runs,
            passed: 0,
        }
    }

    /// Holds each hunt of each test, up to the first that does not pass.
    pub fn of_tests(&mut self, suite: &Suite, wanted: Option<&str>) -> Result<Status> {
        let (names, skipped) = suite.tests(wanted, self.reference.is_some())?;
        for name in &names {
            let (test, before) = (Test::new(suite, name, &self.cache.scratch), self.passed);
            while let Some(has_reference) = test.next_hunt()? {
                let reference = has_reference.then(|| Producer::function("reference", &test));
                let source = Source::new(Producer::function("generator", &test), &[], self.seed);
                match self.hold(source, reference)? {
                    Status::Passed => {}
                    failed => return Ok(failed),
                }
            }
            if self.passed == before {
                say(format!("{name}: passed, with no hunt"));
            }
        }
        if self.passed == 0 {
            return Err(Error::setup(format!(
                "no stress test ran: in {}, fill in `generate` and `reference`, and remove the #[ignore] line",
                shown(suite.source)
            )));
        }
        for name in skipped {
            say(format!("{name}: ignored"));
        }
        Ok(Status::Passed)
    }

    pub fn hold(&mut self, source: Source, own_reference: Option<Producer>) -> Result<Status> {
        if self.passed == 0 {
            // The seed comes first, since Ctrl-C leaves no time to name it.
            note(format!("hunting with --seed {}", self.seed));
        }
        let (progress, name) = (Progress::new(), source.name());
        let hunt = Hunt {
            problem: self.problem,
            solution: &self.solution,
            source,
            reference: self.reference.as_ref().or(own_reference.as_ref()),
            runs: self.runs,
            saves: self.saves,
            cache: self.cache,
            progress: &|status| progress.show(format_args!("{name}: {status}")),
        };
        let summary = hunt.run();
        match &summary {
            Err(error) => {
                note_error("", error);
                return Ok(error.status);
            }
            Ok(Summary {
                finding: Some(finding),
                ..
            }) => {
                say(of_finding(finding, self.problem.name()));
                return Ok(finding.status());
            }
            Ok(summary) => say(of_clean_hunt(&hunt, summary)),
        }
        self.passed += 1;
        self.has_judged_output |= hunt.reference.is_some();
        Ok(Status::Passed)
    }

    pub fn say_all_passed(&self) {
        let result = match self.has_judged_output {
            true => "no counterexample",
            false => "no crash and no limit exceeded",
        };
        let runs = with_commas(self.passed * self.runs);
        let rest = format!(" in {runs} runs (seed {})", self.seed);
        say_coloured("", Colour::Green, result, &rest);
    }
}
