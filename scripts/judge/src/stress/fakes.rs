//! Functions that stand in for a hunt's programs in tests. Inputs are lists of numbers.

use super::finding::Example;
use super::runner::{Programs, Reply, Runner};
use crate::base::error::{Error, Result};
use crate::judging::helper::Role;
use crate::judging::trial::Trial;
use crate::judging::verdict::{Outcome, Verdict};
use crate::process::limits::{Limit, Limits};
use crate::process::parallel::lock;
use judge_kit::call::Source;
use judge_kit::choice::Choice;
use judge_kit::stress::record;
use judge_kit::Random;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::time::Duration;

/// What a solution or a reference does with an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Act {
    Print(i64),
    PrintNothing,
    Crash,
    /// It is only just over the time limit.
    Linger,
    Hang,
}

#[derive(Clone, Copy)]
pub enum Generator {
    Function(fn(&mut Random) -> Vec<i64>),
    Program(fn(u64) -> Vec<i64>),
}

pub struct Fakes {
    pub generator: Generator,
    pub reference: Option<fn(&[i64]) -> Act>,
    pub solution: fn(&[i64]) -> Act,
    /// Each input that the solution has been judged on.
    pub judged: Mutex<Vec<Vec<i64>>>,
    /// The timeout of each call of the reference.
    pub timeouts: Mutex<Vec<Duration>>,
}

pub fn numbers(text: &[u8]) -> Vec<i64> {
    let tokens = std::str::from_utf8(text).unwrap().split_whitespace();
    tokens.map(|token| token.parse().unwrap()).collect()
}

fn text(numbers: Vec<i64>) -> String {
    Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ") + "\n"
}

fn output(act: Act) -> Vec<u8> {
    match act {
        Act::Print(number) => format!("{number}\n").into(),
        _ => Vec::new(),
    }
}

pub fn trial_of(act: Act, answer: Option<&[u8]>) -> Trial {
    let verdict = match (act, answer) {
        (Act::Crash, _) => Verdict::Crashed(ExitStatus::from_raw(1 << 8)),
        (Act::Linger | Act::Hang, _) => Verdict::Exceeded(Limit::Cpu, Limits::of_memory_only(0)),
        (_, None) => Verdict::Unjudged,
        (_, Some(answer)) if answer == output(act) => Verdict::Right,
        (_, Some(_)) => Verdict::Rejected(Role::Checker, Vec::new()),
    };
    Trial {
        judged: Outcome::made_up(verdict, &[]),
        checked: None,
        excuse: None,
    }
}

impl Programs for Fakes {
    fn runner(&self) -> Result<Box<dyn Runner + '_>> {
        Ok(Box::new(self))
    }

    fn abandon_runners(&self) {}
}

impl Runner for &Fakes {
    fn generate(&mut self, source: Source) -> Result<Vec<u8>> {
        match (self.generator, &source) {
            (Generator::Program(generate), Source::Fresh { seed, .. }) => {
                Ok(text(generate(*seed)).into())
            }
            _ => Ok(self.record(source)?.0),
        }
    }

    fn record(&mut self, source: Source) -> Result<(Vec<u8>, Vec<Choice>)> {
        let Generator::Function(generate) = self.generator else {
            panic!("a program has no choices");
        };
        let (input, choices) = record(source, |random| text(generate(random)));
        Ok((input.into(), choices))
    }

    fn answer(&mut self, input: &[u8], timeout: Duration) -> Result<Reply> {
        lock(&self.timeouts).push(timeout);
        match self.reference.unwrap()(&numbers(input)) {
            Act::Crash => Err(Error::setup("it crashed")),
            Act::Linger | Act::Hang => Ok(Reply::GaveUp(Error::setup("it took too long"))),
            // The closing blank line is no part of the answer.
            act => Ok(Reply::Answer([output(act), b"\n".to_vec()].concat())),
        }
    }

    fn trial(&mut self, example: &Example) -> Result<Trial> {
        let input = numbers(&example.input);
        let act = (self.solution)(&input);
        lock(&self.judged).push(input);
        Ok(trial_of(act, example.answer.as_deref()))
    }

    fn is_far_over_limit(&mut self, example: &Example) -> Result<bool> {
        Ok((self.solution)(&numbers(&example.input)) == Act::Hang)
    }

    fn time_used(&self) -> Duration {
        Duration::ZERO
    }
}
