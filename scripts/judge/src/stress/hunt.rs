//! Tries the inputs of a Rust generator on a solution until one fails, and shrinks that one.

use super::choices::{Choice, Choices, Site};
use super::examiner::{Examined, Examiner};
use super::finding::{Ending, Example, Failure, Records};
use super::guard::{announced, guarded};
use super::random::Random;
use super::reference::{Doubt, Reference};
use super::shrink::{shrink, Subject};
use crate::base::dice::Dice;
use crate::base::error::{Error, Result};
use crate::base::text::with_commas;
use crate::report::terminal::Progress;
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Up to this size an input that is over a limit is taken to hang, and is shrunk.
const TINY_INPUT: usize = 1024;
/// How long to look for a clear failure, after one that is only just over a limit.
const SEARCH_FOR_CLEAR: Duration = Duration::from_secs(10);

pub struct Hunt<'a> {
    pub name: &'a str,
    pub generator: Generator<'a>,
    pub reference: Reference<'a>,
    pub doubt: Doubt,
    pub examiner: Examiner<'a>,
    pub progress: Option<Progress>,
}

pub struct Generator<'a> {
    function: &'a dyn Fn(&mut Random) -> String,
    choosy: HashSet<Site>,
}

impl<'a> Generator<'a> {
    pub fn new(function: &'a dyn Fn(&mut Random) -> String) -> Self {
        Self {
            function,
            choosy: HashSet::new(),
        }
    }

    fn generate(&mut self, mut source: Choices, when: &str) -> Result<(String, Vec<Choice>)> {
        source.set_choosy(&self.choosy);
        let mut random = Random(source);
        let mut input = announced("the generator", when, || {
            guarded(|| (self.function)(&mut random))
        })
        .map_err(|panic| Error::setup(format!("the generator {panic}")))?;
        if !input.is_empty() && !input.ends_with('\n') {
            input.push('\n');
        }
        self.choosy.extend(random.0.choosy_sites(input.len()));
        Ok((input, random.0.record))
    }
}

impl Hunt<'_> {
    pub fn run(mut self, seed: u64, runs: u64) -> Result<Ending> {
        let (mut seeds, mut records) = (Dice(seed), Records::default());
        for run in 1..=runs {
            self.show(&format!(
                "run {} of {}",
                with_commas(run),
                with_commas(runs)
            ));
            let source = Choices::exploring(seeds.next(), run as f64 / runs as f64);
            let (input, choices) = self
                .generator
                .generate(source, &format!("in run {run} of {}", self.name))?;
            let example = self.example(&input)?;
            match self.examiner.examine(&example)? {
                Examined::Passed(run) => records.add(Records::of(&example, run)),
                Examined::Failed(mut failure) => {
                    let effort = self.improve(&mut failure, choices, seeds)?;
                    self.doubt.rule_out(&failure.example.input)?;
                    let origin = format!("in run {run} of {}, {effort}", self.name);
                    return self.examiner.confirm(*failure, &origin).map(Ending::Found);
                }
            }
        }
        Ok(Ending::Clean(records))
    }

    /// Makes the failure as useful as it can, and says how.
    fn improve(
        &mut self,
        failure: &mut Failure,
        mut choices: Vec<Choice>,
        mut seeds: Dice,
    ) -> Result<&'static str> {
        let start = Instant::now();
        while failure.is_marginal && start.elapsed() < SEARCH_FOR_CLEAR {
            self.show("looking for a case that fails clearly");
            let (input, new_choices) = self.generator.generate(
                Choices::exploring(seeds.next(), 1.0),
                "on its largest inputs",
            )?;
            let example = self.example(&input)?;
            if self.examiner.take_over(failure, example)? {
                (failure.is_marginal, choices) = (false, new_choices);
            }
        }
        if failure.is_marginal
            || failure.is_over_limit() && failure.example.input.len() > TINY_INPUT
        {
            return Ok("not shrunk, since a smaller case would be near the limit");
        }
        let is_finished = shrink(
            &mut Shrinking {
                hunt: self,
                smallest: failure,
            },
            choices,
            seeds.next(),
        );
        Ok(if is_finished {
            "shrunk"
        } else {
            "shrunk as far as the budget allowed"
        })
    }

    fn example(&mut self, input: &str) -> Result<Example> {
        let answer = self
            .reference
            .answer(input.as_bytes(), &mut self.examiner.worker)?;
        Ok(Example {
            input: input.into(),
            answer,
        })
    }

    fn show(&mut self, status: &str) {
        if let Some(progress) = &mut self.progress {
            progress.show(format_args!("{}: {status}", self.name));
        }
    }
}

struct Shrinking<'a, 'b> {
    hunt: &'a mut Hunt<'b>,
    smallest: &'a mut Failure,
}

impl Subject for Shrinking<'_, '_> {
    fn generate(&mut self, source: Choices) -> Option<(String, Vec<Choice>)> {
        self.hunt
            .generator
            .generate(source, "on smaller choices, while a failure is shrunk")
            .ok()
    }

    fn still_fails(&mut self, input: &str) -> bool {
        self.hunt.show(&format!(
            "shrinking, now {} bytes",
            with_commas(self.smallest.example.input.len() as u64)
        ));
        let example = self.hunt.example(input);
        example
            .and_then(|example| self.hunt.examiner.take_over(self.smallest, example))
            .unwrap_or(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_that_waits_for_distinct_values_is_slow_only_once() {
        let distinct = |random: &mut Random| {
            let (count, mut values) = (random.int(1..=50), HashSet::new());
            while values.len() < count {
                values.insert(random.int(1..=1_000_000_000));
            }
            format!("{values:?}")
        };
        let mut generator = Generator::new(&distinct);
        let mut draws = |run: u32| {
            generator
                .generate(Choices::exploring(run.into(), f64::from(run) / 1000.0), "")
                .unwrap()
                .1
                .len()
        };
        assert_eq!((0..1000).filter(|&run| draws(run) > 200).count(), 1);
    }
}
