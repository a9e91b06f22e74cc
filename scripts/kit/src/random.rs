//! What a generator draws its input from.

use crate::choices::{Choices, Scale};
use std::collections::HashMap;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::panic::Location;

/// The source of a generator's choices. They are recorded, so that a failure can be shrunk.
///
/// A hunt goes from small numbers to the whole range, with its ends and many ties, again and again.
pub struct Random(pub(crate) Choices);

impl Random {
    /// Gives evenly spread numbers from a seed, for seeded tests of your own.
    ///
    /// ```
    /// let roll = |seed| judge_kit::Random::new(seed).int(1..=1_000_000);
    /// assert_eq!(roll(7), roll(7));
    /// ```
    pub fn new(seed: u64) -> Self {
        Self(Choices::uniform(seed))
    }

    /// Gives an integer of up to 64 bits from the range. It shrinks towards zero.
    ///
    /// # Panics
    /// If the range is empty, lacks an end, or goes past 64 bits.
    #[track_caller]
    pub fn int<T>(&mut self, range: impl RangeBounds<T>) -> T
    where
        T: Copy + TryInto<i128> + TryFrom<i128>,
    {
        let (low, high) = ends(range);
        narrowed(self.draw(0, low, high, Scale::Grows))
    }

    /// Gives a real number from the range. It has six decimals, or more if the range is shorter than
    /// 1. It shrinks towards whole numbers, and those towards zero.
    ///
    /// # Panics
    /// If the range is empty, or goes past 10^18.
    #[track_caller]
    pub fn real(&mut self, range: RangeInclusive<f64>) -> f64 {
        const STEPS: i128 = 1_000_000;
        let (low, high) = range.into_inner();
        assert!(
            -1e18 <= low && low <= high && high <= 1e18,
            "random.real cannot draw from {low}..={high}"
        );
        let steps_per_one =
            STEPS as f64 * 10f64.powf((-(high - low).log10()).ceil().clamp(0.0, 12.0));
        let [first, last] = [low, high].map(|end| (end * steps_per_one).round() as i128);
        let whole = STEPS
            * self.draw(
                0,
                first.div_euclid(STEPS),
                last.div_euclid(STEPS),
                Scale::Grows,
            );
        let fraction = self.draw(
            1,
            (first - whole).max(0),
            (last - whole).min(STEPS - 1),
            Scale::Fixed,
        );
        ((whole + fraction) as f64 / steps_per_one).clamp(low, high)
    }

    /// Gives one of the options. It shrinks towards the first.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        assert!(!options.is_empty(), "random.pick got no options");
        &options[self.place(0, options.len())]
    }

    /// Puts the values in any order. It shrinks towards the order that they came in.
    #[track_caller]
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        self.shuffle_as(0, values);
    }

    /// Gives `count` different integers from the range, in any order. They shrink towards zero.
    ///
    /// # Panics
    /// If the range has fewer.
    #[track_caller]
    pub fn distinct<T>(&mut self, count: usize, range: impl RangeBounds<T>) -> Vec<T>
    where
        T: Copy + TryInto<i128> + TryFrom<i128>,
    {
        let (low, high) = ends(range);
        assert!(
            count as i128 <= high - low + 1,
            "{low}..={high} has no {count} different values"
        );
        // These are the first steps of a shuffle of all ranks, of which only the moved ones are
        // stored.
        let (mut moved, mut values) = (HashMap::new(), Vec::new());
        for place in 0..count as i128 {
            let other = place + self.draw(0, 0, high - low - place, Scale::Grows);
            let displaced = moved.remove(&place).unwrap_or(place);
            let rank = if other == place {
                displaced
            } else {
                moved.insert(other, displaced).unwrap_or(other)
            };
            values.push(narrowed(nth_nearest_zero(rank, low, high)));
        }
        values
    }

    /// Gives the edges of a tree on these nodes, in any order and direction. Paths and stars come
    /// often.
    ///
    /// ```
    /// let edges = judge_kit::Random::new(1).tree(1..=5);
    /// assert_eq!(edges.len(), 4);
    /// ```
    #[track_caller]
    pub fn tree(&mut self, nodes: impl IntoIterator<Item = usize>) -> Vec<(usize, usize)> {
        let (mut labels, mut edges) = (Vec::from_iter(nodes), Vec::new());
        self.shuffle_as(0, &mut labels);
        for child in 1..labels.len() {
            let ends = [labels[self.place(1, child)], labels[child]];
            let first = self.place(2, 2);
            edges.push((ends[first], ends[1 - first]));
        }
        self.shuffle_as(3, &mut edges);
        edges
    }

    #[track_caller]
    fn shuffle_as<T>(&mut self, part: u8, values: &mut [T]) {
        for last in 1..values.len() {
            values.swap(last, last - self.place(part, last + 1));
        }
    }

    #[track_caller]
    fn place(&mut self, part: u8, count: usize) -> usize {
        self.draw(part, 0, count as i128 - 1, Scale::Fixed) as usize
    }

    /// `part` tells apart the kinds of choice that one call of the generator's makes.
    #[track_caller]
    fn draw(&mut self, part: u8, low: i128, high: i128, scale: Scale) -> i128 {
        let call = Location::caller();
        let file =
            (call.file().bytes()).fold(0u32, |hash, byte| hash.wrapping_mul(31) ^ u32::from(byte));
        let place = call.line() << 14 ^ call.column() << 2 ^ u32::from(part);
        let site = u64::from(file) << 32 | u64::from(place);
        self.0.choose(site, low, high, scale)
    }
}

#[track_caller]
fn ends<T: Copy + TryInto<i128>>(range: impl RangeBounds<T>) -> (i128, i128) {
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
    let (Some(low), Some(high)) = (end(range.start_bound(), 1), end(range.end_bound(), -1)) else {
        panic!("random needs a range with both ends, of at most 64 bits");
    };
    assert!(low <= high, "random got the empty range {low}..={high}");
    (low, high)
}

fn narrowed<T: TryFrom<i128>>(value: i128) -> T {
    T::try_from(value).unwrap_or_else(|_| unreachable!("the value lies between two of its type"))
}

/// Counts through a range as 0, 1, -1, 2, -2, and on along the longer side.
fn nth_nearest_zero(rank: i128, low: i128, high: i128) -> i128 {
    let centre = 0.clamp(low, high);
    let shorter_side = (centre - low).min(high - centre);
    match rank {
        _ if rank <= 2 * shorter_side && rank % 2 == 1 => centre + (rank + 1) / 2,
        _ if rank <= 2 * shorter_side => centre - rank / 2,
        _ if high - centre > shorter_side => low + rank,
        _ => high - rank,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sources() -> impl Iterator<Item = Random> {
        (0..200).flat_map(|seed| {
            [
                Random::new(seed),
                Random(Choices::exploring(seed, seed as f64 / 200.0, &[].into())),
            ]
        })
    }

    #[test]
    fn reals_stay_in_their_range_and_vary() {
        for (low, high) in [
            (-2.5, 7.25),
            (0.0, 1.0),
            (1e-9, 2e-9),
            (-1e18, 1e18),
            (0.1, 0.3),
        ] {
            let mut values: Vec<_> = sources()
                .map(|mut random| random.real(low..=high))
                .collect();
            assert!(values.iter().all(|value| (low..=high).contains(value)));
            values.dedup();
            assert!(values.len() > 100, "{low}..={high}");
        }
    }

    #[test]
    fn distinct_values_can_use_up_their_range() {
        for mut random in sources() {
            for range in [-3..=5, -5..=2, 4..=9, -9..=-4] {
                let mut values = random.distinct(range.clone().count(), range.clone());
                values.sort_unstable();
                assert_eq!(values, Vec::<i32>::from_iter(range));
            }
        }
    }

    #[test]
    fn a_shuffle_gives_every_order_and_a_pick_every_option() {
        let mut orders = std::collections::HashSet::new();
        let mut picked = std::collections::HashSet::new();
        for mut random in sources() {
            let mut values = [1, 2, 3];
            random.shuffle(&mut values);
            orders.insert(values);
            picked.insert(*random.pick(&["a", "b", "c"]));
        }
        assert_eq!((orders.len(), picked.len()), (6, 3));
    }

    #[test]
    fn a_tree_joins_all_its_nodes() {
        for mut random in sources() {
            let (edges, mut component) = (random.tree(1..=9), Vec::from_iter(0..=9));
            for &(a, b) in &edges {
                let (kept, merged) = (component[a], component[b]);
                component
                    .iter_mut()
                    .filter(|id| **id == merged)
                    .for_each(|id| *id = kept);
            }
            assert!(edges.len() == 8 && component[1..].iter().all(|&id| id == component[1]));
        }
    }
}
