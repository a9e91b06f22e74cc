//! What a program may use, and what it did use.

use super::sys::{self, Sample};
use std::process::ExitStatus;
use std::time::Duration;

pub const MB: u64 = 1 << 20;
/// No output limit is lower for stderr, or where many outputs are right.
pub const FIXED_OUTPUT_LIMIT: u64 = 64 * MB;
/// A time that no run will take.
pub const FOREVER: Duration = Duration::from_secs(1 << 24);
pub const TICK: Duration = Duration::from_millis(10);

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: Duration,
    pub memory_bytes: u64,
    /// The part of the stack that a program uses counts as memory too.
    pub stack_bytes: u64,
    pub output_bytes: u64,
}

impl Limits {
    /// Gives the limits for a build that is slower and larger than the judge's.
    pub fn generous(self) -> Self {
        let memory_bytes = self.memory_bytes * 4 + 256 * MB;
        Self {
            cpu: self.cpu * 10 + Duration::from_secs(2),
            memory_bytes,
            stack_bytes: memory_bytes,
            ..self
        }
    }

    /// Limits on time and output that no run will meet.
    pub fn of_memory_only(memory_bytes: u64) -> Self {
        Self {
            cpu: FOREVER,
            memory_bytes,
            stack_bytes: memory_bytes,
            output_bytes: 1 << 60,
        }
    }

    /// After this long on the clock, a program is stopped as soon as it is idle.
    pub fn wall(self) -> Duration {
        self.cpu * 3 + Duration::from_secs(1)
    }

    /// The system stops a program that writes a file of this size, including its stderr.
    pub fn file_bytes(self) -> u64 {
        self.output_bytes.max(FIXED_OUTPUT_LIMIT) + 1
    }

    /// Gives the megabytes of stack that this machine allows, if that is less than is asked.
    pub fn capped_stack_mb(self) -> Option<u64> {
        Some(sys::max_stack_bytes())
            .filter(|&most| most < self.stack_bytes)
            .map(|most| most / MB)
    }

    pub fn exceeded_by(self, used: Sample) -> Option<Limit> {
        let memory = (used.resident_bytes > self.memory_bytes).then_some(Limit::Memory);
        memory.or((used.cpu > self.cpu).then_some(Limit::Cpu))
    }
}

/// Makes the enum and the list of its variants from one text, so that the list lacks none.
macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Limit { $($(#[$doc])* $name,)* }

        impl Limit {
            /// Each variant is at the index of its discriminant.
            pub const ALL: &'static [Self] = &[$(Self::$name,)*];
        }
    };
}

limits! {
    Cpu,
    Wall,
    /// Neither side of a dialogue does anything.
    Idle,
    /// A dialogue does not end before its timeout.
    Dialogue,
    Memory,
    Output,
}

#[derive(Clone, Copy)]
pub struct Run {
    pub status: ExitStatus,
    pub exceeded: Option<Limit>,
    pub cpu: Duration,
    /// This is at least the size of the process that started it, which is why there is a launcher.
    pub peak_bytes: u64,
}

impl Run {
    pub fn ended_well(&self) -> bool {
        self.status.success() && self.exceeded.is_none()
    }

    /// Gives its CPU time, or the time that it was waited for if it was stopped for being idle.
    pub fn cost(&self, limits: Limits) -> Duration {
        match self.exceeded {
            Some(Limit::Wall | Limit::Idle | Limit::Dialogue) => limits.wall(),
            _ => self.cpu,
        }
    }

    /// The time is rounded up, so that a run over the limit never shows as within it.
    pub fn milliseconds(&self) -> u128 {
        (self.cpu.as_micros() + 999) / 1000
    }

    pub fn megabytes(&self) -> f64 {
        self.peak_bytes as f64 / MB as f64
    }
}

/// Gives `exit code 3`, or `signal 11 (SIGSEGV)`.
pub fn ending(status: ExitStatus) -> String {
    let text = status.to_string();
    text.replace("status:", "code").replace(':', "")
}
