//! Tries generated inputs on a solution until one fails.

use super::guard::guarded;
use super::random::{Choice, Random};
use super::request::Finding;
use super::shrink::{shrink, Subject};
use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::head;
use crate::base::text::with_commas;
use crate::judging::verdict::{Grader, Outcome, Verdict};
use crate::process::job::Job;
use crate::report::evidence::{labelled, of_outcome};
use crate::report::terminal::Progress;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

const SHOWN_LINES: usize = 20;

pub struct Hunt<'a> {
    pub name: &'a str,
    pub program: &'a Path,
    pub generate: &'a dyn Fn(&mut Random) -> String,
    pub reference: &'a dyn Fn(&str) -> String,
    pub grader: Grader,
    /// Whether the program is built with optimisation, so that the time limit is fair.
    pub is_optimised: bool,
    pub folder: &'a Path,
    pub progress: Option<Progress>,
}

struct Failure {
    input: String,
    answer: String,
    output: Vec<u8>,
    outcome: Outcome,
}

impl Hunt<'_> {
    pub fn run(mut self, seed: u64, runs: u64) -> Result<Option<Finding>> {
        let mut seeds = Random::new(seed);
        for run in 1..=runs {
            self.show(&format!(
                "run {} of {}",
                with_commas(run),
                with_commas(runs)
            ));
            let random = Random::exploring(seeds.int(0..=u64::MAX), run as f64 / runs as f64);
            let (input, choices) = self.generate(random)?;
            let Some(smallest) = self.test(&input)? else {
                continue;
            };
            let mut shrinking = Shrinking {
                hunt: &mut self,
                smallest,
            };
            let is_finished = shrink(&mut shrinking, choices, seed);
            let failure = shrinking.smallest;
            let (code, name) = (failure.outcome.verdict.code(), self.name);
            let effort = if is_finished {
                "shrunk"
            } else {
                "shrunk as far as the budget allowed"
            };
            let mut lines = vec![format!("{code} in run {run} of {name}, {effort}")];
            lines.extend(failure.describe());
            return Ok(Some(Finding {
                input: failure.input,
                answer: failure.answer,
                description: lines.join("\n"),
            }));
        }
        Ok(None)
    }

    fn show(&mut self, status: &str) {
        if let Some(progress) = &mut self.progress {
            progress.show(format_args!("{}: {status}", self.name));
        }
    }

    fn generate(&self, mut random: Random) -> Result<(String, Vec<Choice>)> {
        let input = guarded(|| (self.generate)(&mut random))
            .map_err(|panic| Error::setup(format!("the generator {panic}")))?;
        Ok((with_line_end(input), random.into_record()))
    }

    fn test(&self, input: &str) -> Result<Option<Failure>> {
        let answer = with_line_end(guarded(|| (self.reference)(input)).map_err(|panic| {
            let input = labelled("input", &head(input.as_bytes(), SHOWN_LINES)).join("\n");
            Error::setup(format!("the reference {panic}\n{input}"))
        })?);
        let [input_file, answer_file, output, errors] =
            ["case.in", "case.out", "stdout", "stderr"].map(|name| self.folder.join(name));
        for (file, text) in [(&input_file, input), (&answer_file, &answer), (&output, "")] {
            let _ = fs::remove_file(file);
            fs::write(file, text).cannot("write", file)?;
        }
        let strict = self.grader.limits(&answer_file)?;
        let mut limits = strict.generous();
        if self.is_optimised {
            limits.cpu = strict.cpu;
        }
        let job = Job {
            program: self.program.to_owned(),
            input: input_file,
            output,
            errors,
            limits,
        };
        let outcome = self
            .grader
            .grade(&job, job.run_directly(&[])?, &answer_file)?;
        if outcome.verdict.is_right() {
            return Ok(None);
        }
        let mut output = Vec::new();
        File::open(&job.output)
            .and_then(|file| file.take(8192).read_to_end(&mut output))
            .cannot("read", &job.output)?;
        Ok(Some(Failure {
            input: input.to_owned(),
            answer,
            output,
            outcome,
        }))
    }
}

fn with_line_end(mut text: String) -> String {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text
}

impl Failure {
    fn describe(&self) -> Vec<String> {
        let block = |label, text: &[u8]| match text {
            [] => labelled(label, &["(nothing)".to_owned()]),
            _ => labelled(label, &head(text, SHOWN_LINES)),
        };
        let mut lines = [
            block("input", self.input.as_bytes()),
            block("expected", self.answer.as_bytes()),
            block("actual", &self.output),
        ]
        .concat();
        // Two short answers side by side need no pointer to where they differ.
        let is_plain = |text: &[u8]| {
            text.len() < 24
                && text
                    .split_last()
                    .is_some_and(|(_, line)| line.iter().all(u8::is_ascii_graphic))
        };
        if !(matches!(self.outcome.verdict, Verdict::Differs(_))
            && is_plain(self.answer.as_bytes())
            && is_plain(&self.output))
        {
            lines.extend(labelled("cause", &of_outcome(&self.outcome)));
        }
        lines
    }
}

struct Shrinking<'a, 'b> {
    hunt: &'a mut Hunt<'b>,
    smallest: Failure,
}

impl Subject for Shrinking<'_, '_> {
    fn generate(&mut self, random: Random) -> Option<(String, Vec<Choice>)> {
        self.hunt.generate(random).ok()
    }

    fn still_fails(&mut self, input: &str) -> bool {
        self.hunt.show(&format!(
            "shrinking, now {} bytes",
            with_commas(self.smallest.input.len() as u64)
        ));
        let failure = self.hunt.test(input).ok().flatten();
        failure.map(|failure| self.smallest = failure).is_some()
    }
}
