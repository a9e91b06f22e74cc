//! Random choices that are recorded, so that they can be replayed with fewer and smaller values.

use std::collections::{HashMap, HashSet};
use std::ops::{Bound, RangeBounds};
use std::panic::Location;

/// Where in the generator a choice is made. The elements of one list share a site.
pub type Site = &'static Location<'static>;

/// A generator that draws this often at one site may be waiting for a value that a small input
/// cannot have, so from here on it gets the whole range.
const PATIENCE: u32 = 200_000;
/// The same for a replay that has run out of recorded choices.
const REPLAY_PATIENCE: u32 = 64;

#[derive(Clone, Copy)]
pub struct Choice {
    pub site: Site,
    pub value: i128,
    /// The value of its range that is nearest to zero.
    pub simplest: i128,
}

impl Choice {
    pub fn distance(&self) -> u128 {
        self.value.abs_diff(self.simplest)
    }

    /// The same choice, on the same side of its simplest value.
    pub fn at_distance(self, distance: u128) -> Self {
        let value = self.simplest + (self.value - self.simplest).signum() * distance as i128;
        Self { value, ..self }
    }
}

/// The source of a generator's choices.
///
/// Early runs get small numbers, and later ones the whole range, its ends and many ties.
pub struct Random {
    state: u64,
    mode: Mode,
    record: Vec<Choice>,
}

enum Mode {
    Uniform,
    Explore {
        /// How far from its simplest value a choice may be.
        reach: i128,
        /// Each site's style in this run, and how often it has drawn.
        sites: HashMap<Site, (u64, u32)>,
    },
    Replay {
        choices: std::vec::IntoIter<Choice>,
        used_up: HashSet<Site>,
        made_up: u32,
    },
}

impl Random {
    /// Evenly spread numbers from a seed, for seeded tests of your own.
    ///
    /// ```
    /// let roll = |seed| judge::Random::new(seed).int(1..=1_000_000);
    /// assert_eq!(roll(7), roll(7));
    /// ```
    pub fn new(seed: u64) -> Self {
        Self {
            state: seed,
            mode: Mode::Uniform,
            record: Vec::new(),
        }
    }

    /// An integer of up to 64 bits from the range. It shrinks towards zero.
    ///
    /// ```
    /// let mut random = judge::Random::new(1);
    /// let length: usize = random.int(1..=8);
    /// let word: String = (0..length).map(|_| char::from(random.int(b'a'..=b'z'))).collect();
    /// assert_eq!(word.len(), length);
    /// ```
    ///
    /// # Panics
    /// If the range is empty, lacks an end, or goes past 64 bits.
    #[track_caller]
    pub fn int<T>(&mut self, range: impl RangeBounds<T>) -> T
    where
        T: Copy + TryInto<i128> + TryFrom<i128>,
    {
        let end = |bound: Bound<&T>, inward: i128| {
            let fits = |value: &T| {
                (*value)
                    .try_into()
                    .ok()
                    .filter(|wide: &i128| wide.unsigned_abs() <= 1 << 64)
            };
            match bound {
                Bound::Included(value) => fits(value),
                Bound::Excluded(value) => Some(fits(value)? + inward),
                Bound::Unbounded => None,
            }
        };
        let (Some(low), Some(high)) = (end(range.start_bound(), 1), end(range.end_bound(), -1))
        else {
            panic!("random.int needs a range with both ends, of at most 64 bits");
        };
        assert!(low <= high, "random.int got the empty range {low}..={high}");
        let value = self.choose(Location::caller(), low, high);
        T::try_from(value)
            .unwrap_or_else(|_| unreachable!("the value lies between two of its type"))
    }

    /// `growth` goes from 0, for the smallest inputs, to 1.
    pub(crate) fn exploring(seed: u64, growth: f64) -> Self {
        // A third of the runs stay under about 30, where most faults show and are easy to read.
        let reach = 2f64.powf(1.0 + 4.0 * growth + 64.0 * (1.25 * growth).powi(4).min(1.0)) as i128;
        Self {
            mode: Mode::Explore {
                reach,
                sites: HashMap::new(),
            },
            ..Self::new(seed)
        }
    }

    pub(crate) fn replaying(choices: Vec<Choice>) -> Self {
        let mode = Mode::Replay {
            choices: choices.into_iter(),
            used_up: HashSet::new(),
            made_up: 0,
        };
        Self {
            mode,
            ..Self::new(0)
        }
    }

    pub(crate) fn into_record(self) -> Vec<Choice> {
        self.record
    }

    fn choose(&mut self, site: Site, low: i128, high: i128) -> i128 {
        let simplest = 0.clamp(low, high);
        let state = &mut self.state;
        let value = match &mut self.mode {
            Mode::Uniform => return uniform(state, low, high),
            Mode::Explore { reach, sites } => {
                let (style, draws) = sites.entry(site).or_insert_with(|| (next(state) % 8, 0));
                *draws = draws.saturating_add(1);
                let within = |reach: i128| (low.max(simplest - reach), high.min(simplest + reach));
                let (near_low, near_high) = within(*reach);
                let (low, high) = match *style {
                    _ if *draws > PATIENCE && *draws % 2 == 0 => (low, high),
                    0 => within(2),
                    1 => (near_high, near_high),
                    2 if next(state) % 2 == 0 => (near_low, near_high.min(near_low + 1)),
                    2 => (near_low.max(near_high - 1), near_high),
                    3 => within(
                        1 << (next(state) % u64::from((near_high - near_low + 1).ilog2() + 1)),
                    ),
                    _ => (near_low, near_high),
                };
                uniform(state, low, high)
            }
            Mode::Replay {
                choices,
                used_up,
                made_up,
            } => {
                // Skipping to the site's next choice drops the rest of a list whose count shrank.
                let is_there = !used_up.contains(site);
                let skipped = is_there.then(|| {
                    choices
                        .as_slice()
                        .iter()
                        .position(|choice| choice.site == site)
                });
                match skipped.flatten().and_then(|skipped| choices.nth(skipped)) {
                    Some(choice) => choice.value.clamp(low, high),
                    None => {
                        used_up.insert(site);
                        *made_up = made_up.saturating_add(1);
                        if *made_up > REPLAY_PATIENCE {
                            uniform(state, low, high)
                        } else {
                            simplest
                        }
                    }
                }
            }
        };
        self.record.push(Choice {
            site,
            value,
            simplest,
        });
        value
    }
}

/// SplitMix64, by Steele, Lea and Flood.
fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

fn uniform(state: &mut u64, low: i128, high: i128) -> i128 {
    let bits = u128::from(next(state)) << 64 | u128::from(next(state));
    low + (bits % (high.abs_diff(low) + 1)) as i128
}
