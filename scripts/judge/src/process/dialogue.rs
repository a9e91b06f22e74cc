//! Lets a solution talk with an interactor, in such a way that no outcome depends on a race.
//!
//! Everything passes through this process, which reads on when a listener has gone, so neither
//! side meets a broken pipe. The interactor sees the end of its input only once the solution has
//! ended and the interactor has come to rest. So it has judged all that was said by then.

use super::child::Child;
use super::job::Job;
use super::limits::{Limit, Limits, Run, TICK};
use super::parallel::lock;
use super::rest::{Rest, AT_REST};
use super::sys;
use super::transcript::{Speaker, Transcript};
use crate::base::error::Result;
use std::io::{Read, Write};
use std::mem::replace;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{mpsc, Mutex};
use std::time::{Duration, Instant};

/// Says how long a dialogue may take on the clock, from the two sides' CPU limits.
pub fn max_length(solution: Duration, interactor: Duration) -> Duration {
    5 * (solution + interactor)
}

pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    /// This is set if the interactor met the end of its input, which may be why it ended as it did.
    pub input_ended: bool,
}

impl Dialogue {
    /// Says whether the interactor's ending only follows from the solution's: it has met the end of its
    /// input, or both were stopped for talking too long.
    pub fn has_solution_ended_it(&self) -> bool {
        self.input_ended && self.interactor.exceeded.is_none()
            || self.solution.exceeded == Some(Limit::Dialogue)
    }
}

enum Event {
    Ended(Speaker),
    /// The solution's output has ended and been passed on. The interactor's input is still open.
    Delivered(ChildStdin),
}

/// The bytes that each `Speaker` has said.
type Traffic = [AtomicU64; 2];

/// The interactor's CPU limit is on each silence, so that a long dialogue does not use it up.
pub fn converse(
    mut solution: Command,
    limits: Limits,
    interactor: &Job,
    transcript: Transcript,
) -> Result<Dialogue> {
    let start = |command: &mut Command, limits| {
        Child::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()), limits)
    };
    let patience = interactor.limits.cpu;
    let unhurried = Limits::of_memory_only(interactor.limits.memory_bytes);
    let mut interactor = start(&mut interactor.command()?, unhurried)?;
    let mut solution = match start(&mut solution, limits) {
        Ok(solution) => solution,
        Err(error) => return interactor.finish().and(Err(error)),
    };
    let pipes = |child: &mut Child| {
        let pipes = child.process.stdin.take().zip(child.process.stdout.take());
        pipes.expect("both are piped")
    };
    let (to_solution, from_solution) = pipes(&mut solution);
    let (to_interactor, from_interactor) = pipes(&mut interactor);
    let traffic = &Traffic::default();
    let transcript = &Mutex::new(transcript);
    // Passes on what is said until the speaker ends, and returns the listener's pipe.
    let relay = |speaker: Speaker, mut from: ChildStdout, mut to: ChildStdin| {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let said = &buffer[..length];
            traffic[speaker as usize].fetch_add(length as u64, Relaxed);
            lock(transcript).add(speaker, said);
            let _ = to.write_all(said);
        }
        to
    };
    let (sender, events) = mpsc::channel();
    std::thread::scope(|scope| {
        for (speaker, child) in [
            (Speaker::Solution, &solution),
            (Speaker::Interactor, &interactor),
        ] {
            let (sender, pid) = (sender.clone(), child.process.id());
            scope.spawn(move || {
                let _ = sys::await_end(pid);
                let _ = sender.send(Event::Ended(speaker));
            });
        }
        let delivered = sender.clone();
        scope.spawn(move || {
            let pipe = relay(Speaker::Solution, from_solution, to_interactor);
            let _ = delivered.send(Event::Delivered(pipe));
        });
        scope.spawn(move || drop(relay(Speaker::Interactor, from_interactor, to_solution)));
        Referee::new(solution, interactor, patience).oversee(&events, traffic)
    })
}

/// Holds both sides to their limits. A side that has ended is `None`.
struct Referee {
    solution: Option<Child>,
    interactor: Option<Child>,
    /// How long the interactor may work without a word to or from a live solution.
    patience: Duration,
    /// Both sides may rest for this long.
    max_rest: Duration,
    max_length: Duration,
    start: Instant,
    bytes_said: u64,
    interactor_cpu_at_last_word: Duration,
    rest: Rest,
}

impl Referee {
    fn new(solution: Child, interactor: Child, patience: Duration) -> Self {
        let time_limit = solution.limits.cpu;
        Self {
            max_rest: time_limit.clamp(Duration::from_secs(1), Duration::from_secs(3)),
            max_length: max_length(time_limit, patience),
            start: Instant::now(),
            solution: Some(solution),
            interactor: Some(interactor),
            patience,
            bytes_said: 0,
            interactor_cpu_at_last_word: Duration::ZERO,
            rest: Rest::new(),
        }
    }

    fn oversee(mut self, events: &mpsc::Receiver<Event>, traffic: &Traffic) -> Result<Dialogue> {
        let (mut solution, mut interactor) = (None, None);
        let (mut open_input, mut input_ended) = (None, false);
        loop {
            match events.recv_timeout(TICK) {
                Ok(Event::Delivered(pipe)) => open_input = Some(pipe),
                Ok(Event::Ended(Speaker::Solution)) => {
                    solution = self.solution.take().map(Child::finish)
                }
                Ok(Event::Ended(Speaker::Interactor)) => {
                    interactor = self.interactor.take().map(Child::finish);
                    let has_accepted = matches!(&interactor, Some(Ok(run)) if run.ended_well());
                    if let Some(solution) = self.solution.as_ref().filter(|_| !has_accepted) {
                        sys::send_to_group(solution.process.id(), sys::SIGKILL);
                    }
                }
                Err(_) => {
                    let rest = self.enforce_limits(traffic);
                    if self.solution.is_none() && rest > AT_REST && open_input.take().is_some() {
                        input_ended = true;
                    }
                    continue;
                }
            }
            self.rest.interrupt();
            if let (Some(solution), Some(interactor)) = (&solution, &interactor) {
                return Ok(Dialogue {
                    solution: solution.clone()?,
                    interactor: interactor.clone()?,
                    input_ended,
                });
            }
        }
    }

    /// Returns how long nothing has happened.
    fn enforce_limits(&mut self, traffic: &Traffic) -> Duration {
        // A side may be a script, whose children do its work.
        let sample = |child: &Child| sys::sample_group(child.process.id());
        let solution = self.solution.as_ref().map(sample).unwrap_or_default();
        let interactor = self.interactor.as_ref().map(sample).unwrap_or_default();
        let output_bytes = traffic[Speaker::Solution as usize].load(Relaxed);
        let bytes_said = traffic.iter().map(|bytes| bytes.load(Relaxed)).sum();
        let has_spoken = replace(&mut self.bytes_said, bytes_said) != bytes_said;
        if has_spoken && self.solution.is_some() {
            self.interactor_cpu_at_last_word = interactor.cpu;
        }
        if has_spoken {
            self.rest.interrupt();
        }
        let rest = self.rest.length(solution.with(interactor));
        let mut idle = (rest > self.max_rest).then_some(Limit::Idle);
        let overtime = (self.start.elapsed() > self.max_length).then_some(Limit::Dialogue);

        if let Some(child) = &mut self.solution {
            let used = child.limits.exceeded_by(solution);
            let flood = (output_bytes > child.limits.output_bytes).then_some(Limit::Output);
            // While the solution lives, a rest is its fault alone.
            if let Some(limit) = used.or(flood).or(idle.take()).or(overtime) {
                child.stop(limit);
            }
        }
        if let Some(child) = &mut self.interactor {
            let limits = Limits {
                cpu: self.interactor_cpu_at_last_word + self.patience,
                ..child.limits
            };
            if let Some(limit) = limits.exceeded_by(interactor).or(idle).or(overtime) {
                child.stop(limit);
            }
        }
        rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::files::Scratch;
    use crate::process::job::Program;

    /// Takes each side's script, and its limit in milliseconds of CPU time.
    fn dialogue(sides: [(&str, u64); 2]) -> Dialogue {
        let folder = Scratch::new().unwrap();
        let [solution, interactor] = sides.map(|(script, milliseconds)| {
            let mut limits = Limits::of_memory_only(1 << 30);
            limits.cpu = Duration::from_millis(milliseconds);
            Job::new(Program::at("sh").with(["-c", script]), limits, &folder, "")
        });
        let (command, sink) = (
            solution.command().unwrap(),
            Transcript::new(std::io::sink()),
        );
        converse(command, solution.limits, &interactor, sink).unwrap()
    }

    fn limits_met(dialogue: &Dialogue) -> [Option<Limit>; 2] {
        [dialogue.solution.exceeded, dialogue.interactor.exceeded]
    }

    #[test]
    fn an_interactor_that_loops_is_stopped_also_in_a_child() {
        for script in ["while :; do :; done", "sh -c 'while :; do :; done'; exit"] {
            let dialogue = dialogue([("read line", 60_000), (script, 100)]);
            assert_eq!(limits_met(&dialogue), [None, Some(Limit::Cpu)]);
            assert!(!dialogue.has_solution_ended_it());
        }
    }

    #[test]
    fn two_that_keep_talking_are_stopped() {
        let talks = "while echo 1; do read line; sleep 0.2; done";
        let dialogue = dialogue([(talks, 100); 2]);
        assert_eq!(limits_met(&dialogue), [Some(Limit::Dialogue); 2]);
        assert!(dialogue.has_solution_ended_it());
    }
}
