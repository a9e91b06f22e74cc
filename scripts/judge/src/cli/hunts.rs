//! Runs a problem's hunts one after another, and shows how each ends.

use crate::base::error::{Error, Result, Status};
use crate::base::terminal::{note, say, Progress};
use crate::base::text::shown;
use crate::compile::cache::BuildCache;
use crate::judging::trial::BuiltSolution;
use crate::judging::verdict::Code;
use crate::problem::lookup::Problem;
use crate::process::launcher::Worker;
use crate::process::limits::FOREVER;
use crate::report::evidence::of_slow_python;
use crate::report::finding::of_finding;
use crate::report::hunt::{note_long_wait, HuntReport, Totals};
use crate::stress::answers::{Answers, TIME_PER_ANSWER};
use crate::stress::confirm::{keep_input, Confirmed};
use crate::stress::finding::Finding;
use crate::stress::plan::{Budget, Hunt};
use crate::stress::processes::Processes;
use crate::stress::producer::Producer;
use crate::stress::suite::{Pair, Suite};
use crate::stress::summary::{Ending, Fault};
use std::time::Instant;

/// What all hunts of one command have in common.
pub struct Hunts<'a> {
    pub problem: &'a Problem,
    pub cache: &'a BuildCache,
    pub solution: BuiltSolution,
    /// This reference replaces those of the tests.
    pub reference: Option<Producer>,
    pub seed: u64,
    /// A number of runs is for each hunt, and a time is for all together.
    pub budget: Budget,
    pub saves: bool,
}

/// The first hunt that did not pass.
pub struct Failure {
    pub status: Status,
    /// The name of its test, if there are several.
    pub test: Option<String>,
    /// With this budget, a repeated hunt reaches the same failure.
    pub budget: Budget,
}

impl Hunts<'_> {
    pub fn of_tests(&self, suite: &Suite, wanted: Option<&str>) -> Result<Result<Totals, Failure>> {
        let tests = suite.select(wanted)?;
        let worker = &mut Worker::new(&self.cache.scratch)?;
        let mut pairs = Vec::new();
        for name in &tests.chosen {
            let own = suite.pairs_of(name, worker)?;
            if own.is_empty() {
                say(format!("{name}: passed, with no hunt"));
            }
            pairs.extend(own);
        }
        if pairs.is_empty() {
            let functions = match self.reference {
                Some(_) => "`generate`",
                None => "`generate` and `reference`",
            };
            return Err(Error::setup(format!(
                "no stress test ran: in {}, fill in {functions}, and remove the #[ignore] line",
                shown(suite.source)
            )));
        }
        let result = self.of_pairs(&pairs);
        for name in tests.ignored.iter().filter(|_| result.is_ok()) {
            say(format!("{name}: ignored"));
        }
        Ok(result)
    }

    pub fn of_pairs(&self, pairs: &[Pair]) -> Result<Totals, Failure> {
        // The seed comes first, since Ctrl-C leaves no time to name it.
        note(format!("hunting with --seed {}", self.seed));
        let start = Instant::now();
        let mut totals = Totals::default();
        for (done, pair) in pairs.iter().enumerate() {
            let budget = match self.budget {
                // A hunt that ends early leaves its time to the later ones.
                Budget::Time(time) => {
                    let share = time.saturating_sub(start.elapsed()) / (pairs.len() - done) as u32;
                    Budget::Time(share.max(time / pairs.len() as u32))
                }
                runs => runs,
            };
            self.hunt(pair, budget, &mut totals)
                .map_err(|failure| Failure {
                    test: pair.test.clone().filter(|_| pairs.len() > 1),
                    ..failure
                })?;
        }
        Ok(totals)
    }

    fn hunt(&self, pair: &Pair, budget: Budget, totals: &mut Totals) -> Result<(), Failure> {
        let reference = self.reference.as_ref().or(pair.reference.as_ref());
        let report = HuntReport {
            pair,
            reference,
            grader: &self.solution.grader,
            seed: self.seed,
            progress: Progress::new(),
        };
        let mut repeating_budget = self.budget;
        let status = match self.search(&report, budget) {
            Ending::Passed(tally) => {
                report.say_passed(&tally, totals);
                return Ok(());
            }
            Ending::Found(finding) => {
                if let Budget::Time(_) = budget {
                    repeating_budget = Budget::Runs(finding.run);
                }
                self.conclude(*finding, &report)
            }
            Ending::Faulty(fault) => {
                let kept = fault.input().map(|input| keep_input(self.problem, input));
                Err(report.of_fault(fault, kept.and_then(Result::ok)))
            }
        };
        Err(Failure {
            status: status.unwrap_or_else(|error| report.note_error(&error)),
            test: None,
            budget: repeating_budget,
        })
    }

    fn search(&self, report: &HuntReport, budget: Budget) -> Ending {
        let generator = &report.pair.generator;
        let timeout = match self.budget {
            _ if generator.is_function() => TIME_PER_ANSWER,
            // With a generator program, the user has chosen the sizes.
            Budget::Time(time) => time,
            Budget::Runs(_) => FOREVER,
        };
        let hunt = Hunt {
            programs: &Processes {
                solution: &self.solution,
                generator,
                reference: report.reference,
                scratch: &self.cache.scratch,
                on_long_wait: note_long_wait,
                lifelines: Default::default(),
            },
            seed: self.seed,
            budget,
            has_choices: generator.is_function(),
            answers: report.reference.map(|_| Answers::new(timeout)),
            has_judging_helper: self.solution.grader.has_helper(),
            observe: &|progress| report.show(progress),
        };
        match self.vet_checker(report).and_then(|()| hunt.probe()) {
            Ok(probe) => {
                report.warn_of(&probe);
                hunt.run(&probe)
            }
            Err(fault) => Ending::Faulty(fault),
        }
    }

    fn vet_checker(&self, report: &HuntReport) -> Result<(), Fault> {
        let (grader, scratch) = (&self.solution.grader, &self.cache.scratch);
        let may_lack_answers = report.reference.is_none() && grader.has_helper();
        if may_lack_answers && grader.checker_needs_answer(&mut Worker::new(scratch)?) == Some(true)
        {
            return Err(Fault::NoReference);
        }
        Ok(())
    }

    fn conclude(&self, finding: Finding, report: &HuntReport) -> Result<Status> {
        let worker = &mut Worker::new(&self.cache.scratch)?;
        let mut confirmed = Confirmed::new(finding, &self.solution, worker)?;
        if self.saves {
            if let Some(reference) = report.reference {
                confirmed.try_reference(reference, &self.solution, worker)?;
            }
            confirmed.save(self.problem)?;
        }
        say(of_finding(
            &confirmed,
            &report.origin(confirmed.finding.run),
        ));
        let has_timed_out = confirmed.finding.trial.verdict().code() == Code::TimeLimit;
        if let Some(line) = of_slow_python(self.problem).filter(|_| has_timed_out) {
            say(format!("note      {line}"));
        }
        Ok(confirmed.status())
    }
}
