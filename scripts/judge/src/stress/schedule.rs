//! Says what the generator is asked for in each run. That depends on the seed and the run alone.
//!
//! Runs come in waves. A wave starts with tiny inputs, which show most faults and are easy to read,
//! and ends with the full ranges.

use judge_kit::call::{Scope, Source};

#[derive(Clone, Copy)]
pub enum Schedule {
    /// A generator program chooses its own sizes, and gets this seed and then the next ones.
    Seeds(u64),
    Waves(u64, Wave),
}

/// How many runs of each scope a wave has, in this order.
#[derive(Clone, Copy)]
pub struct Wave {
    small: u64,
    mixed: u64,
    near_powers: u64,
    uniform: u64,
    largest: u64,
}

impl Wave {
    /// Takes the bytes of an input with the full ranges. The longer those are, the fewer are made.
    pub fn for_inputs_of(bytes: usize) -> Self {
        let (small, mixed, near_powers, uniform, largest) = match bytes {
            0..=100 => (8, 7, 8, 15, 2),
            101..=20_000 => (18, 7, 3, 8, 4),
            _ => (28, 4, 1, 3, 4),
        };
        Self {
            small,
            mixed,
            near_powers,
            uniform,
            largest,
        }
    }

    fn scope(self, run: u64) -> Scope {
        let before_powers = self.small + self.mixed;
        let before_uniform = before_powers + self.near_powers;
        let before_largest = before_uniform + self.uniform;
        let length = before_largest + self.largest;
        let (wave, place) = ((run - 1) / length, (run - 1) % length);
        if place < self.small {
            small_scope(place as f64 / self.small as f64)
        } else if place < before_powers {
            Scope::Mixed
        } else if place < before_uniform {
            Scope::NearPowers
        } else if place < before_largest {
            Scope::Uniform
        } else {
            Scope::Largest(wave * self.largest + place - before_largest)
        }
    }
}

/// `growth` goes from 0 to 1. Numbers stay under 20 for most of that way, and reach 1,000 at its end.
pub fn small_scope(growth: f64) -> Scope {
    Scope::Small(2f64.powf(1.0 + 4.0 * growth + 5.0 * growth.powi(8)) as u64)
}

impl Schedule {
    /// The first run is run 1.
    pub fn source(self, run: u64) -> Source {
        match self {
            Self::Seeds(first) => Source::Fresh {
                seed: first.wrapping_add(run - 1),
                scope: Scope::Uniform,
            },
            Self::Waves(seed, wave) => Source::for_run(seed, run, wave.scope(run)),
        }
    }
}
