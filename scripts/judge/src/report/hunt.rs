//! The report of a hunt: its progress, a pass, or a helper's fault.

use crate::base::error::{Error, Status};
use crate::base::excerpt::block;
use crate::base::size::Size;
use crate::base::terminal::{self, note, note_error, say, say_coloured, Colour};
use crate::base::text::{counted, shell_word, shown, with_commas};
use crate::judging::grader::Grader;
use crate::process::limits::MB;
use crate::stress::hunt::Probe;
use crate::stress::plan::Progress;
use crate::stress::processes::{Wait, LONG_WAIT};
use crate::stress::producer::{Kind, Producer};
use crate::stress::suite::Pair;
use crate::stress::summary::{Fault, GiveUp, Tally};
use std::path::PathBuf;

pub struct HuntReport<'a> {
    pub pair: &'a Pair,
    pub reference: Option<&'a Producer>,
    pub grader: &'a Grader,
    pub seed: u64,
    pub progress: terminal::Progress,
}

/// The sums over the hunts that have passed.
#[derive(Default)]
pub struct Totals {
    inputs: u64,
    /// This is `None` if no hunt had a reference.
    compared: Option<u64>,
    unchecked: u64,
    has_judging_helper: bool,
}

impl HuntReport<'_> {
    fn name(&self) -> String {
        let program = || self.pair.generator.helper.name();
        self.pair.test.clone().unwrap_or_else(program)
    }

    /// Says how the user finds a run again.
    pub fn origin(&self, run: u64) -> String {
        match &self.pair.test {
            Some(test) => format!("in run {run} of {test}"),
            None => format!("with seed {}", self.seed.wrapping_add(run - 1)),
        }
    }

    pub fn show(&self, progress: Progress) {
        let status = match progress {
            Progress::Searching(tally) => self.counts(tally),
            Progress::SeekingShorter => "looking for a shorter failure".to_owned(),
            Progress::SeekingClearFailure => "looking for a case that fails clearly".to_owned(),
            Progress::Shrinking { bytes } => format!("shrinking, now {}", counted(bytes, "byte")),
        };
        self.progress.show(format!("{}: {status}", self.name()));
    }

    fn counts(&self, tally: &Tally) -> String {
        let inputs = inputs_and_compared(tally.inputs, self.reference.map(|_| tally.compared));
        let (slowest, limit) = (tally.slowest.0, self.grader.settings.time);
        let (slowest, limit) = (slowest.as_millis(), limit.as_millis());
        format!("{inputs}, slowest {slowest} of {limit} ms")
    }

    pub fn warn_of(&self, probe: &Probe) {
        if probe.ignores_seed {
            let fault = self.misuse_of_seed("ignores its seed, so --seed cannot repeat this hunt");
            note(format!("warning: {fault}"));
        }
    }

    pub fn say_passed(&self, tally: &Tally, totals: &mut Totals) {
        let mut line = format!("{}: {}", self.name(), self.counts(tally));
        if self.pair.test.is_none() {
            line += &format!(" {}", self.origin(tally.slowest.1));
        }
        let (bytes, megabytes) = (tally.largest_input, tally.peak_bytes as f64 / MB as f64);
        let bytes = counted(bytes, "byte");
        say(format!(
            "{line}, peak memory {megabytes:.1} MB, largest input {bytes}"
        ));
        if tally.is_exhausted {
            let runs = counted(tally.runs as usize, "run");
            say(format!(
                "  it stopped after {runs}, since the generator gave nothing new"
            ));
        }
        if let Some(Size { length, largest }) = tally.too_large {
            let (length, largest) = (counted(length, "value"), with_commas(largest));
            say(format!(
                "  the reference gave up from about {length}, with numbers up to {largest}"
            ));
        }
        if tally.doubtful > 0 {
            let answers = counted(tally.doubtful as usize, "different answer");
            say(format!(
                "  {answers} did not count, since the reference gave up on a smaller input"
            ));
        }
        totals.inputs += tally.inputs;
        totals.unchecked += tally.unchecked;
        totals.has_judging_helper = self.grader.has_helper();
        if self.reference.is_some() {
            *totals.compared.get_or_insert(0) += tally.compared;
        }
    }

    /// `kept` is the file that has the fault's input.
    pub fn of_fault(&self, fault: Fault, kept: Option<PathBuf>) -> Error {
        let reference = || self.reference.expect("only a reference has this fault");
        let with_input = |give_up: GiveUp, why: &str| {
            let mut error = give_up.error.with_notes(block("input", &give_up.input));
            error.message += why;
            error
        };
        let error = match fault {
            Fault::Setup(error) | Fault::Judging { error, .. } => error,
            Fault::Generator { run, mut error } => {
                error.message = format!("{}, {}", self.origin(run), error.message);
                error.with_notes(flag_hint(&self.pair.generator))
            }
            Fault::Reference { input, error } => error.with_notes(block("input", &input)),
            Fault::BlankInputs => never_prints(&self.pair.generator),
            Fault::BlankAnswers => never_prints(reference()),
            Fault::SameInput => self.misuse_of_seed("gives the same input for every seed"),
            Fault::NoReference => {
                Error::setup("the checker needs an answer file, so give the hunt a reference")
            }
            Fault::Hang(give_up) => with_input(give_up, " on a tiny input, so it has a fault"),
            Fault::FewAnswers(give_up) => with_input(
                give_up,
                ", and almost nothing was compared; fix it, or let the generator make smaller inputs too",
            ),
        };
        error.with_notes(kept.map(|file| format!("kept      the input is in {}", shown(file))))
    }

    pub fn note_error(&self, error: &Error) -> Status {
        note_error("", error);
        error.status
    }

    /// Adds to a generator's fault where its randomness should come from.
    fn misuse_of_seed(&self, fault: &str) -> Error {
        let generator = &self.pair.generator;
        generator.fault(&match generator.is_function() {
            true => format!("{fault}; take every choice from `random`"),
            false => format!("{fault}; the seed is its last argument"),
        })
    }
}

impl Totals {
    pub fn say_all_passed(&self, seed: u64) {
        let result = match self.compared.is_some() || self.has_judging_helper {
            true => "no counterexample",
            false => "no crash and no limit exceeded",
        };
        let inputs = inputs_and_compared(self.inputs, self.compared);
        let mut rest = format!(" in {inputs} (seed {seed})");
        if self.unchecked > 0 {
            let count = with_commas(self.unchecked);
            rest += &format!("; overflow went unchecked in {count} of them, since cargo's build did not get to its end");
        }
        say_coloured("", Colour::Green, result, &rest);
    }
}

fn inputs_and_compared(inputs: u64, compared: Option<u64>) -> String {
    let inputs = counted(inputs as usize, "different input");
    match compared {
        Some(compared) => format!("{inputs}, {} compared", with_commas(compared)),
        None => inputs,
    }
}

pub fn note_long_wait(wait: Wait) {
    let (producer, on_what) = match wait {
        Wait::Generator(program, Some(seed)) if !program.is_function() => {
            (program, format!(", with seed {seed}"))
        }
        Wait::Generator(function, _) => (function, String::new()),
        Wait::Reference(reference, input) => {
            let input = block("input", input).join("\n");
            (reference, format!(", on this:\n{input}"))
        }
    };
    let (name, seconds) = (producer.helper.name(), LONG_WAIT.as_secs());
    note(format!(
        "{name} is still running after {seconds} s{on_what}"
    ));
}

fn never_prints(producer: &Producer) -> Error {
    producer.fault(match producer.is_function() {
        true => "returns only empty text, so nothing was saved",
        false => "prints nothing to stdout, so nothing was saved",
    })
}

/// Testlib takes the word after `-flag` for its value, and the seed comes last.
fn flag_hint(generator: &Producer) -> Option<String> {
    let Kind::Program(arguments, _) = &generator.kind else {
        return None;
    };
    let flag = shell_word(arguments.last()?.to_str()?);
    (flag.starts_with('-') && !flag.contains('=') && flag.parse::<f64>().is_err()).then(|| format!(
        "hint      the seed follows {flag}, and may be taken for its value: put {flag} before another flag, or write {flag}=true"
    ))
}
