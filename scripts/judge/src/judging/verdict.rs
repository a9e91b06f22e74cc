//! What a run is found to be, and the evidence for it.

use super::helper::Role;
use crate::compare::difference::Difference;
use crate::process::limits::{Limit, Limits, Run};
use std::fmt::{self, Display};
use std::process::ExitStatus;

pub enum Verdict {
    Right,
    /// The run ended well, and nothing has looked at its output.
    Unjudged,
    Differs(Box<Difference>),
    /// The helper of this role has rejected the output, with these words.
    Rejected(Role, Vec<String>),
    /// The run has not written the problem's `output-file`, which has this name.
    NoFile(String),
    Exceeded(Limit, Limits),
    Crashed(ExitStatus),
    /// The run panicked and still ended well, as when a thread's `join` is ignored.
    Panicked,
}

/// A verdict without its evidence, as judges print it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Code {
    Accepted,
    /// A report shows this in place of AC for a case that has no answer.
    Ran,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    /// Says how a run failed, whatever it printed.
    pub fn of_failed(run: Run, limits: Limits, stderr: &[String]) -> Option<Self> {
        // An allocation that the system refuses outright never shows in the memory figure.
        let was_refused_memory = run.status.code().is_none()
            && stderr
                .iter()
                .any(|line| line.starts_with("memory allocation of "));
        match run.exceeded.or(was_refused_memory.then_some(Limit::Memory)) {
            Some(limit) => Some(Self::Exceeded(limit, limits)),
            None => (!run.status.success()).then_some(Self::Crashed(run.status)),
        }
    }

    pub fn code(&self) -> Code {
        match self {
            Self::Right | Self::Unjudged => Code::Accepted,
            Self::Differs(_) | Self::Rejected(..) | Self::NoFile(_) => Code::WrongAnswer,
            Self::Exceeded(Limit::Memory, _) => Code::MemoryLimit,
            Self::Exceeded(Limit::Output, _) => Code::OutputLimit,
            Self::Exceeded(Limit::Cpu | Limit::Wall | Limit::Idle | Limit::Dialogue, _) => {
                Code::TimeLimit
            }
            Self::Crashed(_) | Self::Panicked => Code::RuntimeError,
        }
    }

    pub fn passes(&self) -> bool {
        self.code() == Code::Accepted
    }

    pub fn ran_out_of_time_or_memory(&self) -> bool {
        matches!(self.code(), Code::TimeLimit | Code::MemoryLimit)
    }
}

impl Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::Ran => "ran",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
        })
    }
}

/// One build's verdict on a case, with the run behind it.
pub struct Outcome {
    pub verdict: Verdict,
    pub run: Run,
    pub limits: Limits,
    pub stderr: Vec<String>,
    /// The place and the message of the first panic, if the run has ended well in spite of it.
    pub survived_panic: Option<Vec<String>>,
    pub printed: Printed,
}

impl Outcome {
    /// Makes it a runtime error, if it has survived a panic.
    pub fn count_survived_panic(&mut self) {
        if let Some(panic) = self.survived_panic.take() {
            (self.verdict, self.stderr) = (Verdict::Panicked, panic);
        }
    }

    pub fn has_overflowed_a_number(&self) -> bool {
        let mut lines = self.stderr.iter();
        lines.any(|line| line.contains("attempt to ") && line.contains(" with overflow"))
    }

    /// Gives std's line on the thread whose stack has overflowed.
    pub fn stack_overflow(&self) -> Option<&String> {
        self.stderr
            .iter()
            .find(|line| line.ends_with("has overflowed its stack"))
    }

    /// This is 0 unless the run has failed and is no dialogue.
    pub fn output_bytes(&self) -> u64 {
        match self.printed {
            Printed::Output { bytes, .. } => bytes,
            Printed::NotNeeded | Printed::EndOfDialogue(_) => 0,
        }
    }

    /// Gives what `shared-io` says, with debug assertions only, of input that was never read.
    pub fn unread_input(&self) -> Option<&str> {
        let warning = self.stderr.last()?.strip_prefix("warning: ")?;
        warning
            .contains("expected no more input")
            .then_some(warning)
    }
}

/// What a failed run printed.
#[derive(PartialEq)]
pub enum Printed {
    NotNeeded,
    Output { start: Vec<u8>, bytes: u64 },
    EndOfDialogue(Vec<String>),
}

#[cfg(test)]
impl Outcome {
    /// Gives the outcome of a run that fits this verdict, for a test that runs no program.
    pub fn made_up(verdict: Verdict, stderr: &[&str]) -> Self {
        let run = Run {
            status: match verdict {
                Verdict::Crashed(status) => status,
                _ => std::os::unix::process::ExitStatusExt::from_raw(0),
            },
            exceeded: match verdict {
                Verdict::Exceeded(limit, _) => Some(limit),
                _ => None,
            },
            cpu: std::time::Duration::ZERO,
            peak_bytes: 0,
        };
        Self {
            verdict,
            run,
            limits: Limits::of_memory_only(0),
            stderr: stderr.iter().map(|&line| line.to_owned()).collect(),
            survived_panic: None,
            printed: Printed::NotNeeded,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::os::unix::process::ExitStatusExt;

    #[test]
    fn a_refused_allocation_is_an_mle_only_if_the_program_has_aborted() {
        let code = |status| {
            let Outcome { run, limits, .. } =
                Outcome::made_up(Verdict::Crashed(ExitStatus::from_raw(status)), &[]);
            let stderr = ["memory allocation of 9 bytes failed".to_owned()];
            Verdict::of_failed(run, limits, &stderr).map(|verdict| verdict.code())
        };
        assert_eq!(code(6), Some(Code::MemoryLimit));
        assert_eq!(code(1 << 8), Some(Code::RuntimeError));
        assert_eq!(code(0), None);
    }
}
