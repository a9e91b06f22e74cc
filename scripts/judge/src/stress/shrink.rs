//! Makes a failing run's choices fewer and smaller. The generator turns each try into an input,
//! so every input is one that it could have made.

use super::schedule::small_scope;
use crate::base::stamps::digest_of_bytes;
use judge_kit::call::Source;
use judge_kit::choice::{Choice, Site};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

const MAX_TESTS: usize = 10_000;
const MAX_TIME: Duration = Duration::from_secs(20);
/// An input that still has many choices after this long will never be small enough to read.
const MAX_TIME_IF_MANY: Duration = Duration::from_secs(5);
/// Up to this many choices, every pair and every position is worth a try.
const FEW: usize = 24;
/// Only this many sites are tried in every pair.
const FEW_SITES: usize = 6;
/// From this many choices on, a small input that fails is sought before any edit.
const MANY: usize = 1000;
/// This many new small inputs are made in the search for one that fails.
const FRESH_TRIES: u32 = 300;
/// A lone number is tried at this many of its simplest values.
const LONE_TRIES: u128 = 1000;

/// How the rest of a list is repaired when one of its elements is removed.
#[derive(Clone, Copy, PartialEq)]
enum Repair {
    None,
    /// Later choices that name an element, as a node's parent does, go on naming the same one.
    Renumber,
    /// The next element, or else the one before, takes over its value, so that sums stay.
    MoveValue,
}

const REPAIRS: [Repair; 3] = [Repair::None, Repair::Renumber, Repair::MoveValue];

impl Repair {
    /// Returns whether it changed anything.
    fn apply(self, choices: &mut [Choice], removed: usize) -> bool {
        let (before, [gone, after @ ..]) = choices.split_at_mut(removed) else {
            return false;
        };
        let mut later = after.iter_mut().filter(|choice| choice.site == gone.site);
        match self {
            Self::None => false,
            Self::Renumber => {
                // An element can name only those before it, so its own number is one more than its
                // range's end.
                let number = gone.high + 1;
                let naming = Vec::from_iter(later.filter(|choice| choice.value >= number));
                let has_changed = !naming.is_empty();
                for choice in naming {
                    let names_it = choice.value == number;
                    choice.value = if names_it {
                        gone.value
                    } else {
                        choice.value - 1
                    };
                }
                has_changed
            }
            Self::MoveValue => {
                let heir = later
                    .next()
                    .or(before.iter_mut().rfind(|choice| choice.site == gone.site));
                heir.filter(|_| gone.value != 0)
                    .map(|heir| heir.value = heir.value.saturating_add(gone.value))
                    .is_some()
            }
        }
    }
}

pub trait Subject {
    /// Gives the input and the choices behind it, unless the generator fails.
    fn generate(&mut self, source: Source) -> Option<(Vec<u8>, Vec<Choice>)>;
    /// The last input for which this is true is the result.
    fn still_fails(&mut self, input: &[u8]) -> bool;
    /// Gives the time that the two methods above have used so far.
    fn time_used(&self) -> Duration;
}

struct Shrinker<'a> {
    subject: &'a mut dyn Subject,
    best: Vec<Choice>,
    /// The hash of each input that was tested, and whether it failed.
    tested: HashMap<u64, bool>,
    best_hash: u64,
    drawn: u64,
}

/// Returns false if the budget ran out first.
pub fn shrink(subject: &mut dyn Subject, choices: Vec<Choice>) -> bool {
    let mut shrinker = Shrinker {
        subject,
        best: choices,
        tested: HashMap::new(),
        best_hash: 0,
        drawn: 0,
    };
    // A large input is slow to shrink, and most faults show on a small one too.
    while shrinker.best.len() > MANY && shrinker.start_afresh() {}
    while shrinker.has_budget() {
        let before = complexity(&shrinker.best);
        shrinker.trade_length_for_size();
        for site in shrinker.sites() {
            shrinker.remove_elements(site);
        }
        for site in shrinker.sites() {
            shrinker.lower_together(site);
        }
        shrinker.lower_each();
        if complexity(&shrinker.best) == before
            && !shrinker.lower_pairs()
            && !shrinker.start_afresh()
        {
            break;
        }
    }
    shrinker.count_up_lone_number();
    shrinker.has_budget()
}

/// Fewer choices come first, then smaller ones, then positive ones.
fn complexity(choices: &[Choice]) -> (usize, u128, usize) {
    let negative = choices.iter().filter(|choice| choice.value < 0).count();
    let distance = choices.iter().map(Choice::distance).sum();
    (choices.len(), distance, negative)
}

impl Shrinker<'_> {
    fn has_budget(&self) -> bool {
        let max_time = match self.best.len() > MANY {
            true => MAX_TIME_IF_MANY,
            false => MAX_TIME,
        };
        self.tested.len() < MAX_TESTS && self.subject.time_used() < max_time
    }

    /// Keeps what the source generates if it is simpler, has at most `count` choices, and still
    /// fails.
    fn attempt(&mut self, count: usize, source: Source) -> bool {
        let generated = self.has_budget().then(|| self.subject.generate(source));
        let Some((input, choices)) = generated.flatten() else {
            return false;
        };
        if choices.len() > count || complexity(&choices) >= complexity(&self.best) {
            return false;
        }
        let hash = digest_of_bytes(&input);
        if hash != self.best_hash {
            let fails = self.tested.get(&hash) != Some(&false) && self.subject.still_fails(&input);
            self.tested.insert(hash, fails);
            if !fails {
                return false;
            }
        }
        (self.best, self.best_hash) = (choices, hash);
        true
    }

    /// Tries the best choices with a change to those at these indexes.
    fn edit(&mut self, indexes: &[usize], change: impl Fn(Choice) -> Choice) -> bool {
        if !self.has_budget() {
            return false;
        }
        let mut choices = self.best.clone();
        for &index in indexes {
            choices[index] = change(choices[index]);
        }
        self.attempt(usize::MAX, Source::Replay(choices))
    }

    /// Gives the sites in the order of first use, so outer lists come before inner ones.
    fn sites(&self) -> Vec<Site> {
        let mut seen = HashSet::new();
        let sites = self.best.iter().map(|choice| choice.site);
        sites.filter(|&site| seen.insert(site)).collect()
    }

    fn uses_of(&self, site: Site) -> Vec<usize> {
        (0..self.best.len())
            .filter(|&index| self.best[index].site == site)
            .collect()
    }

    /// A few extreme values may fail as many ordinary ones do: large ones overflow a sum, and
    /// parents at the end of their range make a path. So this lowers a count while it pushes the
    /// values of one site, of two, or of all to an end.
    fn trade_length_for_size(&mut self) {
        let sites: Vec<_> = self.sites().into_iter().take(FEW_SITES).collect();
        let ends = [i128::MAX, i128::MIN];
        let to_each_end = |&site: &Site| ends.map(|end| (site, end));
        let singles = Vec::from_iter(sites.iter().flat_map(to_each_end));
        let mut pushes = Vec::from(ends.map(|end| sites.iter().map(|&site| (site, end)).collect()));
        pushes.extend(singles.iter().map(|&single| vec![single]));
        for (index, &second) in singles.iter().enumerate() {
            let others = singles[..index].iter().filter(|first| first.0 != second.0);
            pushes.extend(others.map(|&first| vec![first, second]));
        }
        for site in sites {
            for push in &pushes {
                while self.lower_count(site, push, |distance| distance / 2) {}
                while self.lower_count(site, push, |distance| distance - 1) {}
            }
        }
    }

    /// Takes the site's first choice for a count, and pushes the later choices.
    fn lower_count(&mut self, site: Site, push: &[(Site, i128)], lower: fn(u128) -> u128) -> bool {
        let count = self.best.iter().position(|choice| choice.site == site);
        let Some(count) = count.filter(|&count| self.best[count].distance() > 0) else {
            return false;
        };
        let fewer = self.best.len() - 1;
        let edited = self.best.iter().enumerate().map(|(index, &choice)| {
            match push.iter().find(|(site, _)| *site == choice.site) {
                _ if index == count => choice.at_distance(lower(choice.distance())),
                Some(&(_, end)) if index > count => choice.with(end),
                _ => choice,
            }
        });
        self.attempt(fewer, Source::Replay(edited.collect()))
    }

    /// An element of a list runs from one use of a site to the next. Removes ever shorter runs.
    fn remove_elements(&mut self, site: Site) {
        let mut length = self.uses_of(site).len();
        while length > 0 {
            let (mut first, mut uses) = (0, self.uses_of(site));
            while first + length <= uses.len() && self.has_budget() {
                if self.remove_run(&uses, first, length) {
                    uses = self.uses_of(site);
                } else {
                    first += if uses.len() <= FEW { 1 } else { length };
                }
            }
            length = if length <= 4 { length - 1 } else { length / 2 };
        }
    }

    fn remove_run(&mut self, uses: &[usize], first: usize, length: usize) -> bool {
        let end = match uses.get(first + length) {
            Some(&next) => next,
            // Lowering the count drops whatever else belongs to the last element.
            None => uses[uses.len() - 1] + 1,
        };
        let span: BTreeSet<usize> = (uses[first]..end).collect();
        // Lists of about one length may be columns of one table, as a tree's nodes and edges are.
        let columns = self.sites().into_iter().map(|site| self.uses_of(site));
        let columns = columns.filter(|column| {
            column.len() == uses.len() || column.len().abs_diff(uses.len()) == 1 && column.len() > 2
        });
        let same_rows = |column: Vec<usize>| {
            let first = (first + column.len()).saturating_sub(uses.len());
            column.into_iter().skip(first).take(length)
        };
        let rows: BTreeSet<usize> = columns.flat_map(same_rows).collect();
        // The count is unknown, so try the latest earlier choice of each other site.
        let mut seen = HashSet::from([self.best[uses[first]].site]);
        let earlier = (0..uses[first])
            .rev()
            .filter(|&index| seen.insert(self.best[index].site));
        // Through a helper function, the count and the elements come from one site.
        let may_be_count = first > 0 && self.best[uses[0]].value < uses.len() as i128;
        let earlier = earlier.chain(may_be_count.then_some(uses[0]));
        let counts = earlier.filter(|&index| self.best[index].distance() >= length as u128);
        let counts = Vec::from_iter(counts.map(Some).chain([None]));
        let mut shapes = vec![span, rows];
        shapes.dedup();
        let repairs = if length == 1 { REPAIRS.len() } else { 1 };
        counts.into_iter().any(|count| {
            shapes.iter().any(|removed| {
                let mut repairs = REPAIRS.into_iter().take(repairs);
                repairs.any(|repair| self.remove(removed, count, length, repair))
            })
        })
    }

    /// Removes choices, takes `length` off their count, and repairs the choices that are left.
    fn remove(
        &mut self,
        removed: &BTreeSet<usize>,
        count: Option<usize>,
        length: usize,
        repair: Repair,
    ) -> bool {
        let mut edited = self.best.clone();
        if let Some(count) = count {
            edited[count] = edited[count].at_distance(edited[count].distance() - length as u128);
        }
        let mut is_repaired = repair == Repair::None;
        for &index in removed.iter().take(FEW) {
            is_repaired |= repair.apply(&mut edited, index);
        }
        let kept = (0..edited.len()).filter(|index| !removed.contains(index));
        let kept = Source::Replay(kept.map(|index| edited[index]).collect());
        is_repaired && self.attempt(self.best.len() - 1, kept)
    }

    /// Lowers all of a site's values at once, which keeps their order or their differences.
    fn lower_together(&mut self, site: Site) {
        let distances = |this: &Self| {
            let uses = this.best.iter().filter(|choice| choice.site == site);
            BTreeSet::from_iter(uses.map(Choice::distance))
        };
        let map = |this: &mut Self, lower: &dyn Fn(u128) -> u128| {
            let lower = |choice: Choice| choice.at_distance(lower(choice.distance()));
            this.edit(&this.uses_of(site), lower)
        };
        map(self, &|_| 0);
        let ranked = Vec::from_iter(distances(self));
        map(self, &|distance| {
            ranked.partition_point(|&other| other < distance) as u128
        });
        let least = distances(self).first().copied().unwrap_or(0);
        map(self, &|distance| distance - least);
        while map(self, &|distance| distance / 2) {}
    }

    fn lower_each(&mut self) {
        let mut index = 0;
        while index < self.best.len() && self.has_budget() {
            self.lower(&[index]);
            if self.best.get(index).is_some_and(|choice| choice.value < 0) {
                self.edit(&[index], |choice| choice.with(-choice.value));
            }
            index += 1;
        }
    }

    /// Some failures need two values to stay equal, or a fixed step apart.
    fn lower_pairs(&mut self) -> bool {
        let count = self.best.len();
        count <= FEW
            && (0..count).any(|second| (0..second).any(|first| self.lower(&[first, second])))
    }

    /// Takes as much as it can off these choices, the same off each, by halving the step.
    fn lower(&mut self, indexes: &[usize]) -> bool {
        let room = |this: &Self| {
            let distance = |&index: &usize| this.best.get(index).map_or(0, Choice::distance);
            indexes.iter().map(distance).min().unwrap_or(0)
        };
        let (mut step, mut lowered) = (room(self), false);
        while step > 0 {
            let change = |choice: Choice| choice.at_distance(choice.distance() - step);
            if self.edit(indexes, change) {
                lowered = true;
                step = step.min(room(self));
            } else {
                // Steps of 2 and 1 are always tried, for failures that depend on parity.
                step = if step == 3 { 2 } else { step / 2 };
            }
        }
        lowered
    }

    /// A simpler failure may lie where no single edit leads, so look among small new inputs.
    fn start_afresh(&mut self) -> bool {
        (0..FRESH_TRIES).any(|round| {
            self.drawn += 1;
            let scope = small_scope(f64::from(round % 20) / 28.0);
            self.attempt(usize::MAX, Source::for_run(0, self.drawn, scope))
        })
    }

    /// The values that fail may be far apart, so that halving steps over them. If an input is little
    /// more than one number, this tries that number's values from the simplest upward.
    fn count_up_lone_number(&mut self) {
        let raised = (0..self.best.len()).filter(|&index| self.best[index].distance() > 0);
        if let (&[index], ..=3) = (&Vec::from_iter(raised)[..], self.best.len()) {
            let mut distances = 1..self.best[index].distance().min(LONE_TRIES);
            distances.any(|distance| self.edit(&[index], |choice| choice.at_distance(distance)));
        }
    }
}

#[cfg(test)]
mod tests;
