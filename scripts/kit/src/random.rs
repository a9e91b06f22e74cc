//! What a generator draws its input from.

use crate::call::{Scope, Source};
use crate::choice::Choice;
use crate::dice::Dice;
use crate::replay::Replay;
use crate::shapes::{Purpose, Shapes};
use std::collections::HashMap;
use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::panic::Location;

/// The source of a generator's choices. They are recorded, so that a failure can be shrunk.
///
/// A hunt takes small numbers, uniform ones, and shapes such as a rising list of the largest length.
pub struct Random {
    chooser: Chooser,
    /// The choices so far, if they are recorded.
    record: Option<Vec<Choice>>,
}

enum Chooser {
    Uniform(Dice),
    Shapes(Shapes),
    Replay(Replay),
}

/// Calls a generator, and gives its input with the choices behind that.
pub fn record(source: Source, generate: impl Fn(&mut Random) -> String) -> (String, Vec<Choice>) {
    let mut random = Random::of(source);
    random.record = Some(Vec::new());
    let input = generate(&mut random);
    (input, random.record.unwrap_or_default())
}

impl Random {
    /// Gives evenly spread numbers from a seed, for seeded tests of your own.
    ///
    /// ```
    /// let roll = |seed| judge_kit::Random::new(seed).int(1..=1_000_000);
    /// assert_eq!(roll(7), roll(7));
    /// ```
    pub fn new(seed: u64) -> Self {
        let scope = Scope::Uniform;
        Self::of(Source::Fresh { seed, scope })
    }

    pub(crate) fn of(source: Source) -> Self {
        let chooser = match source {
            Source::Fresh { seed, scope } => match scope {
                Scope::Uniform => Chooser::Uniform(Dice(seed)),
                _ => Chooser::Shapes(Shapes::new(seed, scope)),
            },
            Source::Replay(choices) => Chooser::Replay(Replay::new(choices)),
        };
        Self {
            chooser,
            record: None,
        }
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
        narrowed(self.draw(0, low, high, Purpose::Any))
    }

    /// Gives `count` integers from the range. They may rise, fall, repeat, or be uniform.
    ///
    /// # Panics
    /// As [`Self::int`] does.
    #[track_caller]
    pub fn list<T>(&mut self, count: usize, range: impl RangeBounds<T>) -> Vec<T>
    where
        T: Copy + TryInto<i128> + TryFrom<i128>,
    {
        let (low, high) = ends(range);
        let mut values = Vec::with_capacity(count);
        // A closure would hide the caller's place, which tells one list from another.
        for _ in 0..count {
            values.push(narrowed(self.draw(0, low, high, Purpose::Element)));
        }
        values
    }

    /// Gives a word of `length` letters, such as `word(5, 'a'..='z')`. It shrinks towards the first
    /// letter.
    ///
    /// # Panics
    /// If the range is empty.
    #[track_caller]
    pub fn word(&mut self, length: usize, letters: RangeInclusive<char>) -> String {
        let (letter_count, _) = letters.size_hint();
        let indexes = self.list(length, 0..letter_count).into_iter();
        indexes
            .flat_map(|index| letters.clone().nth(index))
            .collect()
    }

    /// Gives `count` positive numbers whose sum is at most `total`, as for "the sum of n over all
    /// tests is at most 200,000". In the largest inputs, their sum is `total`.
    ///
    /// # Panics
    /// If `count` is greater than `total`.
    #[track_caller]
    pub fn parts(&mut self, total: usize, count: usize) -> Vec<usize> {
        assert!(count <= total, "{total} has no {count} positive parts");
        let is_shared_evenly = self.index(0, 2) == 1;
        let (mut left, mut parts) = (total, Vec::new());
        for parts_left in (1..=count).rev() {
            let most = match is_shared_evenly {
                true => left / parts_left,
                false => left - (parts_left - 1),
            };
            let part = self.draw(1, 1, most as i128, Purpose::Any) as usize;
            parts.push(part);
            left -= part;
        }
        parts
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
                Purpose::Any,
            );
        let fraction = self.draw(
            1,
            (first - whole).max(0),
            (last - whole).min(STEPS - 1),
            Purpose::Index,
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
        &options[self.index(0, options.len())]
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
        let ranks = self.distinct_ranks(0, count, high - low + 1, Purpose::Element);
        let value = |rank| narrowed(nth_nearest_zero(rank, low, high));
        ranks.into_iter().map(value).collect()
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
        let labels = Vec::from_iter(nodes);
        let edge_count = labels.len().saturating_sub(1);
        self.graph(labels, edge_count)
    }

    /// Gives the edges of a connected graph on these nodes, with no loop and no double edge. They
    /// come in any order and direction.
    ///
    /// ```
    /// let edges = judge_kit::Random::new(1).graph(1..=5, 7);
    /// assert_eq!(edges.len(), 7);
    /// ```
    ///
    /// # Panics
    /// Unless n nodes get from n - 1 to n(n - 1)/2 edges.
    #[track_caller]
    pub fn graph(
        &mut self,
        nodes: impl IntoIterator<Item = usize>,
        edges: usize,
    ) -> Vec<(usize, usize)> {
        let mut labels = Vec::from_iter(nodes);
        let (count, least) = (labels.len(), labels.len().saturating_sub(1));
        let most = count * least / 2;
        assert!(
            (least..=most).contains(&edges),
            "a connected graph on {count} nodes has from {least} to {most} edges, not {edges}"
        );
        self.shuffle_as(0, &mut labels);
        // A pair is a node and an earlier one. The first pairs form a tree.
        let mut pairs = Vec::with_capacity(edges);
        for node in 1..count {
            pairs.push((node, self.index(1, node)));
        }
        for rank in self.distinct_ranks(2, edges - least, (most - least) as i128, Purpose::Index) {
            // Beside its parent, node 2 has one earlier node, node 3 has two, and so on.
            let (row, other) = place_in_triangle(rank as usize);
            let (node, parent) = pairs[row + 1];
            pairs.push((node, other + usize::from(other >= parent)));
        }
        for pair in &mut pairs {
            let ends = [labels[pair.1], labels[pair.0]];
            let first = self.index(3, 2);
            *pair = (ends[first], ends[1 - first]);
        }
        self.shuffle_as(4, &mut pairs);
        pairs
    }

    /// Gives `count` different numbers below `end`. These are the first steps of a shuffle of all
    /// those numbers, which stores only the ones that it has moved.
    #[track_caller]
    fn distinct_ranks(&mut self, part: u8, count: usize, end: i128, purpose: Purpose) -> Vec<i128> {
        let (mut moved, mut ranks) = (HashMap::new(), Vec::new());
        for place in 0..count as i128 {
            let other = place + self.draw(part, 0, end - 1 - place, purpose);
            let displaced = moved.remove(&place).unwrap_or(place);
            ranks.push(match other == place {
                true => displaced,
                false => moved.insert(other, displaced).unwrap_or(other),
            });
        }
        ranks
    }

    #[track_caller]
    fn shuffle_as<T>(&mut self, part: u8, values: &mut [T]) {
        for last in 1..values.len() {
            values.swap(last, last - self.index(part, last + 1));
        }
    }

    #[track_caller]
    fn index(&mut self, part: u8, count: usize) -> usize {
        self.draw(part, 0, count as i128 - 1, Purpose::Index) as usize
    }

    /// `part` tells apart the kinds of choice that one method call makes. It is below 8.
    #[track_caller]
    fn draw(&mut self, part: u8, low: i128, high: i128, purpose: Purpose) -> i128 {
        let call = Location::caller();
        // Hashing the file's name would be slow, and its length tells most files apart.
        let file = call.file().len() as u64;
        let (line, column) = (u64::from(call.line()), u64::from(call.column()));
        let site = file << 48 | line << 24 | column << 3 | u64::from(part);
        let value = match &mut self.chooser {
            Chooser::Uniform(dice) => dice.between(low, high),
            Chooser::Shapes(shapes) => shapes.choose(site, low, high, purpose),
            Chooser::Replay(replay) => replay.choose(site, low, high),
        };
        if let Some(record) = &mut self.record {
            record.push(Choice {
                site,
                value,
                low,
                high,
            });
        }
        value
    }
}

/// Gives the row and the column of a rank, where row 0 has one cell, row 1 has two, and so on.
fn place_in_triangle(rank: usize) -> (usize, usize) {
    let start = |row: usize| row * (row + 1) / 2;
    let mut row = (2.0 * rank as f64).sqrt() as usize;
    while start(row) > rank {
        row -= 1;
    }
    (row, rank - start(row))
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
mod tests;
