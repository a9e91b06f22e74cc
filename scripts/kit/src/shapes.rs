//! Makes the choices for a new input, in the shapes that problem setters use against solutions.
//!
//! Each site of the generator keeps one shape for the whole input. So the values of a list all rise,
//! or are all equal, or all lie next to a power of two.

use crate::call::Scope;
use crate::choice::Site;
use crate::dice::Dice;

/// A distance from the simplest value that covers every range.
const WHOLE_RANGE: i128 = 1 << 66;
/// No list in a large input is expected to be longer than this.
const LONGEST_LIST: u64 = 1 << 20;

/// What a choice may be used for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It may be a count, so it decides how large the input is.
    Any,
    /// It is an element of a list, and never a count.
    Element,
    /// It is an index, and takes its whole range even in a small input.
    Index,
}

#[derive(Clone, Copy)]
enum Shape {
    /// Values go up by small steps, and start over at the range's end.
    Rising,
    Falling,
    Greatest,
    Least,
    /// Values are within 2 of the simplest one, which makes many ties.
    Tiny,
    Even,
    /// Values are at either end of the range, or next to it.
    Ends,
    /// Values are within 1 of a power of two or of ten.
    NearPower,
    /// A value is as likely to have few digits as many.
    AnyMagnitude,
}

const SHAPES: [Shape; 9] = [
    Shape::Rising,
    Shape::Falling,
    Shape::Greatest,
    Shape::Least,
    Shape::Tiny,
    Shape::Even,
    Shape::Ends,
    Shape::NearPower,
    Shape::AnyMagnitude,
];

/// How one site draws its values.
struct Pattern {
    site: Site,
    shape: Shape,
    /// How far a value may be from the simplest one.
    reach: i128,
    /// The least and the greatest step of a list that rises or falls.
    steps: (i128, i128),
    previous: Option<i128>,
    draws: u64,
}

pub struct Shapes {
    dice: Dice,
    scope: Scope,
    /// If this is set, all sites have this shape.
    shared: Option<Shape>,
    patterns: Vec<Pattern>,
}

impl Shapes {
    pub fn new(seed: u64, scope: Scope) -> Self {
        let mut dice = Dice(seed);
        let shared = match scope {
            Scope::Small(_) => dice.one_in(2).then_some(Shape::Even),
            // Two rounds of every three take the shapes in turn, so a short hunt has each of them.
            Scope::Largest(round) if round % 3 < 2 => {
                Some(SHAPES[(round / 3) as usize % SHAPES.len()])
            }
            Scope::Largest(_) | Scope::Mixed => None,
            Scope::NearPowers => Some(Shape::NearPower),
            Scope::Uniform => Some(Shape::Even),
        };
        Self {
            dice,
            scope,
            shared,
            patterns: Vec::new(),
        }
    }

    pub fn choose(&mut self, site: Site, low: i128, high: i128, purpose: Purpose) -> i128 {
        let known = self.patterns.iter().position(|known| known.site == site);
        let index = known.unwrap_or(self.patterns.len());
        if known.is_none() {
            let pattern = self.new_pattern(site, high - low, purpose);
            self.patterns.push(pattern);
            if let (Scope::Largest(round), Purpose::Any) = (self.scope, purpose) {
                return self.large_count(round, low, high);
            }
        }
        let longest_list = match self.scope {
            Scope::Small(reach) => 64 + 2 * reach * reach,
            _ => LONGEST_LIST,
        };
        let pattern = &mut self.patterns[index];
        pattern.draws += 1;
        // The generator may be in a loop that waits for a value which this shape never gives.
        if pattern.draws > longest_list && self.dice.one_in(2) {
            return self.dice.between(low, high);
        }
        let value = pattern.next(low, high, &mut self.dice);
        pattern.previous = Some(value);
        value
    }

    fn new_pattern(&mut self, site: Site, width: i128, purpose: Purpose) -> Pattern {
        let dice = &mut self.dice;
        let any_magnitude = 1 << dice.between(0, (width + 1).ilog2().into());
        let reach = match (self.scope, purpose) {
            (_, Purpose::Index) => WHOLE_RANGE,
            (Scope::Small(_), Purpose::Element) if dice.one_in(4) => WHOLE_RANGE,
            (Scope::Small(reach), _) => reach.into(),
            (Scope::Mixed, _) => dice.pick(&[8, any_magnitude, WHOLE_RANGE, WHOLE_RANGE]),
            (Scope::NearPowers | Scope::Uniform | Scope::Largest(_), _) => WHOLE_RANGE,
        };
        let own_shape = match dice.one_in(4) {
            true => Shape::Even,
            false => dice.pick(&SHAPES),
        };
        Pattern {
            site,
            shape: self.shared.unwrap_or(own_shape),
            reach,
            steps: dice.pick(&[(1, 1), (0, 1), (1, 3)]),
            previous: None,
            draws: 0,
        }
    }

    /// Gives the first value of a site in a largest input. Any such value may be a count.
    fn large_count(&mut self, round: u64, low: i128, high: i128) -> i128 {
        let any = self.dice.between(low, high);
        match round % 3 {
            // The very first number may count the tests, and one test alone can be the longest.
            1 if self.patterns.len() == 1 => 1.clamp(low, high),
            2 => self.dice.pick(&[low, any, high, high, high]),
            _ => high,
        }
    }
}

impl Pattern {
    fn next(&self, low: i128, high: i128, dice: &mut Dice) -> i128 {
        let simplest = 0.clamp(low, high);
        let within = |reach: i128| (low.max(simplest - reach), high.min(simplest + reach));
        let (low, high) = within(self.reach);
        let mut step = |direction: i128| {
            let next = self.previous? + direction * dice.between(self.steps.0, self.steps.1);
            (low..=high).contains(&next).then_some(next)
        };
        let (from, to) = match self.shape {
            Shape::Rising => return step(1).unwrap_or(low),
            Shape::Falling => return step(-1).unwrap_or(high),
            Shape::Greatest => return high,
            Shape::Least => return low,
            Shape::NearPower => return near_power(low, high, dice),
            Shape::Tiny => within(2),
            Shape::Even => (low, high),
            Shape::Ends if dice.one_in(2) => (low, high.min(low + 1)),
            Shape::Ends => (low.max(high - 1), high),
            Shape::AnyMagnitude => within(1 << dice.between(0, (high - low + 1).ilog2().into())),
        };
        dice.between(from, to)
    }
}

fn near_power(low: i128, high: i128, dice: &mut Dice) -> i128 {
    let is_negative = high <= 0 || low < 0 && dice.one_in(2);
    let (sign, limit) = if is_negative { (-1, -low) } else { (1, high) };
    let base: i128 = dice.pick(&[2, 10]);
    let most = (limit + 1).ilog(base).into();
    // Large powers come more often, since small inputs have the small ones.
    let exponent = dice.between(0, most).max(dice.between(0, most));
    (sign * base.pow(exponent as u32) + dice.between(-1, 1)).clamp(low, high)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives a count from `1..=300`, and then that many values.
    fn list(scope: Scope, seed: u64, low: i128, high: i128) -> Vec<i128> {
        let mut shapes = Shapes::new(seed, scope);
        let count = shapes.choose(0, 1, 300, Purpose::Any);
        let value = |_| shapes.choose(1, low, high, Purpose::Element);
        (0..count).map(value).collect()
    }

    #[test]
    fn every_shape_stays_in_its_range() {
        let wide = (i128::from(i64::MIN), i128::from(u64::MAX));
        for (low, high) in [(0, 0), (-7, -3), (-1, 0), (5, 1000), (-9, 4), wide] {
            for seed in 0..60 {
                for scope in [
                    Scope::Small(5),
                    Scope::Mixed,
                    Scope::NearPowers,
                    Scope::Largest(seed),
                ] {
                    let values = list(scope, seed, low, high);
                    assert!(values.iter().all(|value| (low..=high).contains(value)));
                }
            }
        }
    }

    #[test]
    fn each_shape_soon_comes_with_the_largest_count() {
        let lists = (0..27).map(|round| list(Scope::Largest(round), round, 1, 1 << 40));
        let longest = Vec::from_iter(lists.filter(|values| values.len() == 300));
        let has = |is_shape: &dyn Fn(i128, i128) -> bool| {
            let mut lists = longest.iter().filter(|values| values[0] != values[299]);
            lists.any(|values| values.windows(2).all(|pair| is_shape(pair[0], pair[1])))
        };
        assert!(has(&|one, next| (0..=3).contains(&(next - one))));
        assert!(has(&|one, next| (0..=3).contains(&(one - next))));
        assert!(longest.contains(&vec![1; 300]) && longest.contains(&vec![1 << 40; 300]));
        let all = longest.concat();
        assert!(all.contains(&((1 << 32) - 1)) && all.contains(&1_000_000_001));
    }

    #[test]
    fn a_rising_list_starts_over_at_the_end_of_its_range() {
        let values = list(Scope::Largest(0), 1, 1, 20);
        let falls = values.windows(2).filter(|pair| pair[1] < pair[0]);
        let falls = Vec::from_iter(falls);
        assert!(falls.len() > 3 && falls.iter().all(|pair| pair[0] > 17 && pair[1] == 1));
    }

    #[test]
    fn a_loop_that_waits_for_distinct_values_soon_ends_in_a_small_input() {
        for seed in 0..100 {
            let mut shapes = Shapes::new(seed, Scope::Small(4));
            let draw = |_| shapes.choose(0, 1, 1_000_000_000, Purpose::Any);
            let values = std::collections::HashSet::<_>::from_iter((0..200).map(draw));
            assert!(values.len() > 20);
        }
    }
}
