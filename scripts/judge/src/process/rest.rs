//! Tells a program that sleeps or waits from one that a busy machine holds up.

use super::sys::Sample;
use std::time::{Duration, Instant};

/// A program that has done nothing for this long is taken to wait.
pub const AT_REST: Duration = Duration::from_millis(250);

pub struct Rest {
    cpu: Duration,
    since: Instant,
}

impl Rest {
    pub fn new() -> Self {
        Self {
            cpu: Duration::ZERO,
            since: Instant::now(),
        }
    }

    pub fn interrupt(&mut self) {
        self.since = Instant::now();
    }

    /// Says for how long the program has neither computed nor been in line for a processor.
    pub fn length(&mut self, now: Sample) -> Duration {
        if std::mem::replace(&mut self.cpu, now.cpu) != now.cpu || now.is_runnable {
            self.interrupt();
        }
        self.since.elapsed()
    }
}
