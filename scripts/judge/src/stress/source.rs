//! Where a hunt's inputs come from.

use super::choices::{choices_in, Choice, Draw, LAST_CHOICES};
use super::producer::Producer;
use super::suite::Test;
use crate::base::error::Result;
use crate::base::text::shell_word;
use crate::judging::trial::Worker;
use crate::process::limits::FOREVER;
use std::ffi::OsString;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Source<'a> {
    pub generator: Producer<'a>,
    /// For a program, those that come before the seed.
    arguments: &'a [OsString],
    seed: u64,
    /// How many inputs a function has made.
    drawn: AtomicU64,
}

impl<'a> Source<'a> {
    pub fn new(generator: Producer<'a>, arguments: &'a [OsString], seed: u64) -> Self {
        Self {
            generator,
            arguments,
            seed,
            drawn: AtomicU64::new(0),
        }
    }

    /// Whether its choices can be replayed, and so shrunk.
    pub fn has_choices(&self) -> bool {
        self.generator.test.is_some()
    }

    pub fn name(&self) -> String {
        match self.generator.test {
            Some(test) => test.name.to_owned(),
            None => self.generator.helper.name(),
        }
    }

    /// How the user finds a run again. The first is run 1.
    pub fn origin(&self, run: u64) -> String {
        match self.generator.test {
            Some(test) => format!("in run {run} of {}", test.name),
            None => format!("with seed {}", self.seed.wrapping_add(run - 1)),
        }
    }

    /// A run's input. `growth` goes from 0, for the smallest, to 1.
    pub fn input(&self, run: u64, growth: f64, worker: &mut Worker) -> Result<Vec<u8>> {
        let origin = self.origin(run);
        let input = self
            .generator
            .announced(&origin, || match self.generator.test {
                Some(test) => self.draw(test, &Draw::Fresh(growth)),
                None => {
                    let seed = self.seed.wrapping_add(run - 1).to_string().into();
                    let all = [self.arguments, &[seed]].concat();
                    let input = self.generator.run(&all, b"", FOREVER, worker);
                    input.map_err(|error| error.with_notes(flag_hint(self.arguments)))
                }
            });
        input.map_err(|mut error| {
            error.message = format!("{origin}, {}", error.message);
            error
        })
    }

    pub fn draw(&self, test: &Test, draw: &Draw) -> Result<Vec<u8>> {
        let request = draw.request(self.seed, self.drawn.fetch_add(1, Relaxed));
        self.generator
            .text_of(&self.generator.ask(test, &request, FOREVER)?[..])
    }

    /// Those behind the last input. A program has none.
    pub fn choices(&self) -> Result<Vec<Choice>> {
        match self.generator.test {
            Some(test) => Ok(choices_in(&self.generator.ask(
                test,
                LAST_CHOICES,
                FOREVER,
            )?)),
            None => Ok(Vec::new()),
        }
    }
}

/// Testlib takes the word after `-flag` for its value, and the seed comes last.
fn flag_hint(arguments: &[OsString]) -> Option<String> {
    let flag = shell_word(arguments.last()?.to_str()?);
    (flag.starts_with('-') && !flag.contains('=') && flag.parse::<f64>().is_err()).then(|| format!(
        "hint      the seed follows {flag}, and may be taken for its value: put {flag} before another flag, or write {flag}=true"
    ))
}
