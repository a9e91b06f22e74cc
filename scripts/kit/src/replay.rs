//! Takes a generator's choices from a recorded list, which the shrinker may have edited.

use crate::choice::{Choice, Site};
use crate::dice::Dice;
use std::collections::HashSet;

/// When the recorded choices have run out, this many more get their simplest value. Later ones are
/// random, since the generator may be in a loop that waits for a new value.
const SIMPLE_EXTRAS: u32 = 64;

pub struct Replay {
    choices: std::vec::IntoIter<Choice>,
    used_up: HashSet<Site>,
    extras: u32,
    dice: Dice,
}

impl Replay {
    pub fn new(choices: Vec<Choice>) -> Self {
        Self {
            choices: choices.into_iter(),
            used_up: HashSet::new(),
            extras: 0,
            dice: Dice(0),
        }
    }

    pub fn choose(&mut self, site: Site, low: i128, high: i128) -> i128 {
        if let Some(choice) = self.next_of(site) {
            return choice.value.clamp(low, high);
        }
        self.used_up.insert(site);
        self.extras = self.extras.saturating_add(1);
        match self.extras > SIMPLE_EXTRAS {
            true => self.dice.between(low, high),
            false => 0.clamp(low, high),
        }
    }

    /// Skips the choices of other sites. That drops the rest of a list whose count has shrunk.
    fn next_of(&mut self, site: Site) -> Option<Choice> {
        if self.used_up.contains(&site) {
            return None;
        }
        let mut rest = self.choices.as_slice().iter();
        let skipped = rest.position(|choice| choice.site == site)?;
        self.choices.nth(skipped)
    }
}
