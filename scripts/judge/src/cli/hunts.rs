//! Holds a problem's hunts, and shows how each ends.

use crate::base::error::{Error, Result, Status};
use crate::base::terminal::{note, note_error, say, say_coloured, Colour, Progress};
use crate::base::text::{counted, shown, with_commas};
use crate::report::hunt::{of_clean_hunt, of_finding};
use crate::stress::plan::{Hunt, Plan};
use crate::stress::producer::Producer;
use crate::stress::reference::Reference;
use crate::stress::suite::{Suite, Test};

/// An error in setting up is returned. An error in a hunt is shown at once, and only gives a status.
pub struct Hunts<'a> {
    plan: Plan<'a>,
    /// This reference replaces those of the tests.
    reference: Option<Producer<'a>>,
    /// These count the runs of the hunts that have passed, and those in which overflow went
    /// unchecked.
    runs: u64,
    unchecked: u64,
    has_judged_output: bool,
}

impl<'a> Hunts<'a> {
    pub fn new(plan: Plan<'a>, reference: Option<Producer<'a>>) -> Self {
        Self {
            has_judged_output: plan.solution.grader.has_helper(),
            plan,
            reference,
            runs: 0,
            unchecked: 0,
        }
    }

    /// Holds each hunt of each test, up to the first that does not pass.
    pub fn of_tests(&mut self, suite: &Suite, wanted: Option<&str>) -> Result<Status> {
        let (names, skipped) = suite.tests(wanted, self.reference.is_some())?;
        for name in &names {
            let (test, before) = (Test::new(suite, name, &self.plan.cache.scratch), self.runs);
            while let Some(has_reference) = test.next_hunt()? {
                let reference = has_reference.then(|| Producer::function("reference", &test));
                match self.hold(&Producer::function("generator", &test), reference) {
                    Status::Passed => {}
                    failed => return Ok(failed),
                }
            }
            if self.runs == before {
                say(format!("{name}: passed, with no hunt"));
            }
        }
        if self.runs == 0 {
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

    pub fn hold(&mut self, generator: &Producer, own_reference: Option<Producer>) -> Status {
        if self.runs == 0 {
            // The seed comes first, since Ctrl-C leaves no time to name it.
            note(format!("hunting with --seed {}", self.plan.seed));
        }
        let (progress, name) = (Progress::new(), generator.name());
        let reference = self.reference.as_ref().or(own_reference.as_ref());
        let hunt = Hunt {
            plan: &self.plan,
            generator,
            reference: reference.map(|one| Reference::new(one, generator.has_choices())),
            progress: &|status| progress.show(format_args!("{name}: {status}")),
        };
        let summary = match hunt.run() {
            Ok(summary) => summary,
            Err(error) => {
                note_error("", &error);
                return error.status;
            }
        };
        if let Some(finding) = &summary.finding {
            say(of_finding(finding));
            return finding.status();
        }
        say(of_clean_hunt(&hunt, &summary));
        self.runs += summary.runs;
        self.unchecked += summary.unchecked;
        self.has_judged_output |= reference.is_some();
        Status::Passed
    }

    pub fn say_all_passed(&self) {
        let result = match self.has_judged_output {
            true => "no counterexample",
            false => "no crash and no limit exceeded",
        };
        let runs = counted(self.runs as usize, "run");
        let mut rest = format!(" in {runs} (seed {})", self.plan.seed);
        if self.unchecked > 0 {
            let count = with_commas(self.unchecked);
            rest += &format!("; overflow went unchecked in {count} of them, since cargo's build did not get to its end");
        }
        say_coloured("", Colour::Green, result, &rest);
    }
}
