//! Where a generator's choices come from: dice, or the record of an earlier run.

use crate::dice::Dice;
use crate::wire::{Choice, Site};
use std::collections::{HashMap, HashSet};

/// A site that draws this often may be waiting for a value that its style never gives.
const PATIENCE: u32 = 200_000;
/// A replay that has run out of recorded choices takes the simplest value this often, and then rolls
/// dice.
const REPLAY_PATIENCE: u32 = 64;

/// Whether a choice's size makes the input large.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// The choice is a count or a value, and a small run keeps it small.
    Grows,
    /// The choice is a place in a list, and may have any size in any run.
    Fixed,
}

/// How one site draws throughout a run.
#[derive(Clone, Copy)]
enum Style {
    /// Values are within 2 of the simplest one, which makes many ties.
    Tiny,
    /// Always the largest value.
    Largest,
    /// Values are at either end, or next to it.
    Ends,
    /// A value is as likely to have few digits as many.
    AnyMagnitude,
    Even,
}

const STYLES: [Style; 8] = [
    Style::Tiny,
    Style::Largest,
    Style::Ends,
    Style::AnyMagnitude,
    Style::Even,
    Style::Even,
    Style::Even,
    Style::Even,
];

pub struct Choices {
    dice: Dice,
    mode: Mode,
    pub record: Vec<Choice>,
}

enum Mode {
    Uniform,
    Explore {
        /// How far from its simplest value a choice may be.
        reach: i128,
        sites: HashMap<Site, (Style, u32)>,
        /// The sites that draw until they get a value that they like.
        choosy: HashSet<Site>,
    },
    Replay {
        choices: std::vec::IntoIter<Choice>,
        used_up: HashSet<Site>,
        made_up: u32,
    },
}

impl Choices {
    pub fn uniform(seed: u64) -> Self {
        Self {
            dice: Dice(seed),
            mode: Mode::Uniform,
            record: Vec::new(),
        }
    }

    /// `growth` goes from 0, for the smallest inputs, to 1.
    pub fn exploring(seed: u64, growth: f64, choosy: &HashSet<Site>) -> Self {
        // Over half of the runs stay under about 30, where most faults show and are easy to read.
        // A quarter reach 200,000, and a tenth any 64-bit value.
        let reach = 2f64.powf(1.0 + 4.0 * growth + 64.0 * (1.1 * growth).powi(8).min(1.0)) as i128;
        Self {
            mode: Mode::Explore {
                reach,
                sites: HashMap::new(),
                choosy: choosy.clone(),
            },
            ..Self::uniform(seed)
        }
    }

    pub fn replaying(choices: Vec<Choice>) -> Self {
        let mode = Mode::Replay {
            choices: choices.into_iter(),
            used_up: HashSet::new(),
            made_up: 0,
        };
        Self {
            mode,
            ..Self::uniform(0)
        }
    }

    /// Gives the sites that have drawn far more than an input of this length has room for.
    pub fn choosy_sites(&self, input_length: usize) -> Vec<Site> {
        let Mode::Explore { sites, .. } = &self.mode else {
            return Vec::new();
        };
        let is_choosy = |draws: u32| draws > PATIENCE && draws as usize > 2 * input_length;
        let choosy = sites.iter().filter(|(_, (_, draws))| is_choosy(*draws));
        choosy.map(|(site, _)| *site).collect()
    }

    pub fn choose(&mut self, site: Site, low: i128, high: i128, scale: Scale) -> i128 {
        let (simplest, dice) = (0.clamp(low, high), &mut self.dice);
        let value = match &mut self.mode {
            Mode::Uniform => return dice.between(low, high),
            Mode::Explore {
                reach,
                sites,
                choosy,
            } => {
                let (style, draws) = sites
                    .entry(site)
                    .or_insert_with(|| (STYLES[dice.next() as usize % STYLES.len()], 0));
                *draws = draws.saturating_add(1);
                let within = |reach: i128| (low.max(simplest - reach), high.min(simplest + reach));
                let (near_low, near_high) = if scale == Scale::Grows {
                    within(*reach)
                } else {
                    (low, high)
                };
                let (low, high) = match style {
                    _ if *draws > PATIENCE && *draws % 2 == 0 => (low, high),
                    // Each draw widens the range, so that a new value soon comes.
                    _ if choosy.contains(&site) => within(*reach + i128::from(*draws).pow(2) / 4),
                    Style::Tiny => within(2),
                    Style::Largest => (near_high, near_high),
                    Style::Ends if dice.next() % 2 == 0 => (near_low, near_high.min(near_low + 1)),
                    Style::Ends => (near_low.max(near_high - 1), near_high),
                    Style::AnyMagnitude => {
                        within(1 << dice.between(0, (near_high - near_low + 1).ilog2().into()))
                    }
                    Style::Even => (near_low, near_high),
                };
                dice.between(low, high)
            }
            Mode::Replay {
                choices,
                used_up,
                made_up,
            } => {
                // Skipping to the site's next choice drops the rest of a list whose count shrank.
                let mut rest = choices.as_slice().iter();
                let skipped = match used_up.contains(&site) {
                    true => None,
                    false => rest.position(|choice| choice.site == site),
                };
                match skipped.and_then(|skipped| choices.nth(skipped)) {
                    Some(choice) => choice.value.clamp(low, high),
                    None => {
                        used_up.insert(site);
                        *made_up = made_up.saturating_add(1);
                        if *made_up > REPLAY_PATIENCE {
                            dice.between(low, high)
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
            low,
            high,
        });
        value
    }
}
