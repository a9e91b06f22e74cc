//! Works out what follows from rules of the form "if all of these, then that", in linear time.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

pub struct Rules<Fact> {
    /// Each rule has here how many of its conditions are still open, and its conclusion.
    rules: Vec<(usize, Fact)>,
    waiting: HashMap<Fact, Vec<usize>>,
    known: HashSet<Fact>,
    fresh: Vec<Fact>,
}

impl<Fact: Copy + Eq + Hash> Rules<Fact> {
    pub fn new() -> Self {
        Self {
            rules: Vec::new(),
            waiting: HashMap::new(),
            known: HashSet::new(),
            fresh: Vec::new(),
        }
    }

    pub fn add(&mut self, conditions: impl IntoIterator<Item = Fact>, conclusion: Fact) {
        let mut open = 0;
        for condition in conditions
            .into_iter()
            .filter(|condition| !self.known.contains(condition))
        {
            self.waiting
                .entry(condition)
                .or_default()
                .push(self.rules.len());
            open += 1;
        }
        match open {
            0 => self.establish(conclusion),
            _ => self.rules.push((open, conclusion)),
        }
    }

    pub fn establish(&mut self, fact: Fact) {
        if self.known.insert(fact) {
            self.fresh.push(fact);
        }
    }

    /// Yields each fact that holds, once.
    pub fn next_fact(&mut self) -> Option<Fact> {
        let fact = self.fresh.pop()?;
        for rule in self.waiting.remove(&fact).unwrap_or_default() {
            self.rules[rule].0 -= 1;
            if let (0, conclusion) = self.rules[rule] {
                self.establish(conclusion);
            }
        }
        Some(fact)
    }
}
