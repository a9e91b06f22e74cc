//! Makes a failing run's choices fewer and smaller. The generator turns each try into an input,
//! so every input is one that it could have made.

use super::random::{Choice, Random, Site};
use std::collections::hash_map::DefaultHasher;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant};

const MAX_TESTS: usize = 10_000;
const MAX_TIME: Duration = Duration::from_secs(20);
/// Up to this many choices, every pair and every position is worth a try.
const FEW: usize = 24;

pub trait Subject {
    /// The input and the choices behind it, unless the generator fails.
    fn generate(&mut self, random: Random) -> Option<(String, Vec<Choice>)>;
    /// The last input for which this is true is the result.
    fn still_fails(&mut self, input: &str) -> bool;
}

struct Shrinker<'a> {
    subject: &'a mut dyn Subject,
    best: Vec<Choice>,
    /// The hash of each input that was tested, and whether it failed.
    tested: HashMap<u64, bool>,
    best_hash: u64,
    deadline: Instant,
}

/// Returns false if the budget ran out first.
pub fn shrink(subject: &mut dyn Subject, choices: Vec<Choice>, seed: u64) -> bool {
    let deadline = Instant::now() + MAX_TIME;
    let mut shrinker = Shrinker {
        subject,
        best: choices,
        tested: HashMap::new(),
        best_hash: 0,
        deadline,
    };
    let mut seeds = Random::new(seed);
    while shrinker.has_budget() {
        let before = complexity(&shrinker.best);
        for site in shrinker.sites() {
            shrinker.trade_length_for_size(site);
            shrinker.remove_elements(site);
        }
        for site in shrinker.sites() {
            shrinker.lower_together(site);
        }
        shrinker.lower_each();
        if complexity(&shrinker.best) == before
            && !shrinker.lower_pairs()
            && !shrinker.start_afresh(&mut seeds)
        {
            break;
        }
    }
    shrinker.has_budget()
}

/// Fewer choices come first, then smaller ones, then positive ones.
fn complexity(choices: &[Choice]) -> (usize, u128, usize) {
    let negative = choices.iter().filter(|choice| choice.value < 0).count();
    (
        choices.len(),
        choices.iter().map(Choice::distance).sum(),
        negative,
    )
}

impl Shrinker<'_> {
    fn has_budget(&self) -> bool {
        self.tested.len() < MAX_TESTS && Instant::now() < self.deadline
    }

    /// Keeps what `random` generates if it is simpler and still fails.
    fn attempt(&mut self, random: Random) -> bool {
        let generated = self
            .has_budget()
            .then(|| self.subject.generate(random))
            .flatten();
        let Some((input, choices)) =
            generated.filter(|(_, choices)| complexity(choices) < complexity(&self.best))
        else {
            return false;
        };
        let mut hasher = DefaultHasher::new();
        input.hash(&mut hasher);
        let hash = hasher.finish();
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

    /// Tries the best choices with some of them changed, or removed by `None`.
    fn edit(&mut self, change: impl Fn(usize, Choice) -> Option<Choice>) -> bool {
        self.has_budget() && {
            let choices = self
                .best
                .iter()
                .enumerate()
                .filter_map(|(index, &choice)| change(index, choice));
            self.attempt(Random::replaying(choices.collect()))
        }
    }

    /// In the order of first use, so outer lists come before inner ones.
    fn sites(&self) -> Vec<Site> {
        let mut seen = HashSet::new();
        self.best
            .iter()
            .map(|choice| choice.site)
            .filter(|&site| seen.insert(site))
            .collect()
    }

    fn uses_of(&self, site: Site) -> Vec<usize> {
        (0..self.best.len())
            .filter(|&index| self.best[index].site == site)
            .collect()
    }

    /// A few large values may fail as many small ones do, by overflowing a sum. So this lowers a list's count while it
    /// moves the values to the far end of their range.
    fn trade_length_for_size(&mut self, site: Site) {
        let first = self.uses_of(site).first().copied().unwrap_or(0);
        for count in (0..first).rev().take(FEW) {
            for lower in [
                |distance| distance / 2,
                |distance: u128| distance.saturating_sub(1),
            ] {
                let change = |index, choice: Choice| match choice.site == site {
                    true => Some(Choice {
                        value: if choice.value < 0 {
                            i128::MIN
                        } else {
                            i128::MAX
                        },
                        ..choice
                    }),
                    false if index == count => Some(choice.at_distance(lower(choice.distance()))),
                    false => Some(choice),
                };
                while self.edit(change) {}
            }
        }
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
        // Lists of one length may be columns of one table, which lose the same rows.
        let columns = self
            .sites()
            .into_iter()
            .map(|site| self.uses_of(site))
            .filter(|other| other.len() == uses.len());
        let rows: BTreeSet<usize> = columns
            .flat_map(|column| column[first..first + length].to_vec())
            .collect();
        // The count is unknown, so try the latest earlier choice of each other site.
        let mut seen = HashSet::from([self.best[uses[first]].site]);
        let earlier = (0..uses[first])
            .rev()
            .filter(|&index| seen.insert(self.best[index].site));
        // Through a helper function, the count and the elements come from one site.
        let may_be_count = first > 0 && self.best[uses[0]].value < uses.len() as i128;
        let earlier = earlier.chain(may_be_count.then_some(uses[0]));
        let counts: Vec<_> = earlier
            .filter(|&index| self.best[index].distance() >= length as u128)
            .map(Some)
            .collect();
        let shapes = if rows == span {
            vec![span]
        } else {
            vec![span, rows]
        };
        counts.into_iter().chain([None]).any(|count| {
            shapes.iter().any(|removed| {
                self.edit(|index, choice| match Some(index) == count {
                    true => Some(choice.at_distance(choice.distance() - length as u128)),
                    false => (!removed.contains(&index)).then_some(choice),
                })
            })
        })
    }

    /// Lowers all of a site's values at once, which keeps their order or their differences.
    fn lower_together(&mut self, site: Site) {
        let distances = |this: &Self| {
            BTreeSet::from_iter(
                this.best
                    .iter()
                    .filter(|choice| choice.site == site)
                    .map(Choice::distance),
            )
        };
        let map = |this: &mut Self, lower: &dyn Fn(u128) -> u128| {
            this.edit(|_, choice| {
                Some(if choice.site == site {
                    choice.at_distance(lower(choice.distance()))
                } else {
                    choice
                })
            })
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
                self.edit(|at, choice| {
                    Some(if at == index {
                        Choice {
                            value: -choice.value,
                            ..choice
                        }
                    } else {
                        choice
                    })
                });
            }
            index += 1;
        }
    }

    /// Some failures need two values to stay equal, or a fixed step apart.
    fn lower_pairs(&mut self) -> bool {
        let count = if self.best.len() <= FEW {
            self.best.len()
        } else {
            0
        };
        (0..count).any(|second| (0..second).any(|first| self.lower(&[first, second])))
    }

    /// Takes as much as it can off these choices, the same off each, by halving the step.
    fn lower(&mut self, indexes: &[usize]) -> bool {
        let room = |this: &Self| {
            indexes
                .iter()
                .map(|&index| this.best.get(index).map_or(0, Choice::distance))
                .min()
                .unwrap_or(0)
        };
        let (mut step, mut lowered) = (room(self), false);
        while step > 0 {
            let change = |index, choice: Choice| match indexes.contains(&index) {
                true => Some(choice.at_distance(choice.distance() - step)),
                false => Some(choice),
            };
            if self.edit(change) {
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
    fn start_afresh(&mut self, seeds: &mut Random) -> bool {
        (0..2000).any(|round| {
            self.attempt(Random::exploring(
                seeds.int(0..=u64::MAX),
                f64::from(round % 20) / 60.0,
            ))
        })
    }
}
