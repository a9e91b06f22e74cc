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
    kind: Kind<'a>,
    seed: u64,
}

enum Kind<'a> {
    /// With the arguments that come before the seed.
    Program(&'a [OsString]),
    /// With its test's name, and the number of inputs that it has made.
    Function(&'a str, AtomicU64),
}

impl<'a> Source<'a> {
    pub fn program(generator: Producer<'a>, arguments: &'a [OsString], seed: u64) -> Self {
        Self {
            generator,
            kind: Kind::Program(arguments),
            seed,
        }
    }

    pub fn function(test: &'a Test, seed: u64) -> Self {
        Self {
            generator: Producer::function("generator", test),
            kind: Kind::Function(test.name, AtomicU64::new(0)),
            seed,
        }
    }

    /// Whether its choices can be replayed, and so shrunk.
    pub fn has_choices(&self) -> bool {
        matches!(self.kind, Kind::Function(..))
    }

    pub fn name(&self) -> String {
        match self.kind {
            Kind::Program(_) => self.generator.helper.name(),
            Kind::Function(test, _) => test.to_owned(),
        }
    }

    /// How the user finds a run again. The first is run 1.
    pub fn origin(&self, run: u64) -> String {
        match self.kind {
            Kind::Program(_) => format!("with seed {}", self.seed.wrapping_add(run - 1)),
            Kind::Function(test, _) => format!("in run {run} of {test}"),
        }
    }

    /// A run's input. `growth` goes from 0, for the smallest, to 1.
    pub fn input(&self, run: u64, growth: f64, worker: &mut Worker) -> Result<Vec<u8>> {
        let origin = self.origin(run);
        let input = self.generator.announced(&origin, || match self.kind {
            Kind::Program(arguments) => {
                let seed = self.seed.wrapping_add(run - 1).to_string().into();
                let all = [arguments, &[seed]].concat();
                let input = self.generator.run(&all, b"", FOREVER, worker);
                input.map_err(|error| error.with_notes(flag_hint(arguments)))
            }
            Kind::Function(..) => self.draw(&Draw::Fresh(growth)),
        });
        input.map_err(|mut error| {
            error.message = format!("{origin}, {}", error.message);
            error
        })
    }

    pub fn draw(&self, draw: &Draw) -> Result<Vec<u8>> {
        let Kind::Function(_, drawn) = &self.kind else {
            unreachable!("a program has no choices");
        };
        let request = draw.request(self.seed, drawn.fetch_add(1, Relaxed));
        let input = self.generator.ask(&request, FOREVER)?;
        self.generator.text_of(&input[..])
    }

    /// Those behind the last input. A program has none.
    pub fn choices(&self) -> Result<Vec<Choice>> {
        match self.kind {
            Kind::Program(_) => Ok(Vec::new()),
            Kind::Function(..) => Ok(choices_in(&self.generator.ask(LAST_CHOICES, FOREVER)?)),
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
