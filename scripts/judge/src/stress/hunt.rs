//! A whole hunt: tries the generator, searches, refines a finding, and checks that a pass means
//! something.

use super::answers::Answers;
use super::plan::Hunt;
use super::refine::refine;
use super::runner::Runner;
use super::schedule::{Schedule, Wave};
use super::search::Search;
use super::summary::{Ending, Fault, Tally};
use crate::base::text::is_blank;

/// A generator that has printed nothing gets this many runs before it is blamed.
const TRIES_FOR_TEXT: u64 = 20;
/// So does a reference that has printed nothing, or a generator that has given only one input.
const TRIES: u64 = 100;
/// With fewer answers than this, for under half of the inputs, a hunt proves nothing.
const FEW_ANSWERS: u64 = 5;

/// What the first calls of a generator have shown.
pub struct Probe {
    input: Vec<u8>,
    /// This is set if two calls with one seed gave different inputs.
    pub ignores_seed: bool,
}

impl Hunt<'_> {
    /// Asks the generator for an input with its full ranges.
    pub fn probe(&self) -> Result<Probe, Fault> {
        let (runner, schedule) = (&mut *self.programs.runner()?, Schedule::Seeds(self.seed));
        for run in 1..=TRIES_FOR_TEXT {
            let input = generate(schedule, run, runner)?;
            if !is_blank(&input) {
                let ignores_seed = generate(schedule, run, runner)? != input;
                return Ok(Probe {
                    input,
                    ignores_seed,
                });
            }
        }
        Err(Fault::BlankInputs)
    }

    pub fn run(&self, probe: &Probe) -> Ending {
        self.try_run(probe).unwrap_or_else(Ending::Faulty)
    }

    fn try_run(&self, probe: &Probe) -> Result<Ending, Fault> {
        let schedule = match self.has_choices {
            true => Schedule::Waves(self.seed, Wave::for_inputs_of(probe.input.len())),
            false => Schedule::Seeds(self.seed),
        };
        let (search, mut doubtful) = (Search::new(self, schedule), 0);
        while let Some(finding) = search.next_finding()? {
            let runner = &mut *self.programs.runner()?;
            let source = schedule.source(finding.run);
            let Some(finding) = refine(self, finding, source, runner)? else {
                doubtful += 1;
                continue;
            };
            if let (Some(answers), Some(_)) = (&self.answers, &finding.example.answer) {
                ensure_printing(answers, schedule, runner)?;
            }
            return Ok(Ending::Found(finding.into()));
        }
        let mut tally = search.into_tally();
        tally.doubtful = doubtful;
        if let Some(answers) = &self.answers {
            let runner = &mut *self.programs.runner()?;
            ensure_enough_answers(answers, &mut tally)?;
            ensure_variety(probe, &tally, schedule, runner)?;
            ensure_printing(answers, schedule, runner)?;
        }
        Ok(Ending::Passed(tally))
    }
}

fn generate(schedule: Schedule, run: u64, runner: &mut dyn Runner) -> Result<Vec<u8>, Fault> {
    let input = runner.generate(schedule.source(run));
    input.map_err(|error| Fault::Generator { run, error })
}

/// Also notes in the tally where the reference's reach ends.
fn ensure_enough_answers(answers: &Answers, tally: &mut Tally) -> Result<(), Fault> {
    let Some(give_up) = answers.smallest_give_up() else {
        return Ok(());
    };
    tally.too_large = Some(give_up.size);
    let is_few = tally.compared < FEW_ANSWERS && 2 * tally.compared <= tally.inputs;
    match is_few {
        true => Err(Fault::FewAnswers(give_up)),
        false => Ok(()),
    }
}

/// A short hunt may have had only one input by chance, so this tries some more runs.
fn ensure_variety(
    probe: &Probe,
    tally: &Tally,
    schedule: Schedule,
    runner: &mut dyn Runner,
) -> Result<(), Fault> {
    if tally.inputs > 1 || tally.runs == 1 {
        return Ok(());
    }
    for run in tally.runs..=TRIES {
        if generate(schedule, run, runner)? != probe.input {
            return Ok(());
        }
    }
    Err(Fault::SameInput)
}

/// A few answers may be empty by chance, so this asks for more until one is not.
fn ensure_printing(
    answers: &Answers,
    schedule: Schedule,
    runner: &mut dyn Runner,
) -> Result<(), Fault> {
    for run in (1..=TRIES).take_while(|_| !answers.has_printed()) {
        answers.ask(&generate(schedule, run, runner)?, runner)?;
    }
    match answers.has_printed() {
        true => Ok(()),
        false => Err(Fault::BlankAnswers),
    }
}

#[cfg(test)]
mod tests;
