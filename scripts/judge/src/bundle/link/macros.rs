//! Lists which crates define, export and call each macro.

use crate::bundle::load::part::{Crate, SOLUTION};
use crate::bundle::syntax::item::{find_attribute, items, macro_head, ItemKind, Role};
use crate::bundle::syntax::tree::{text_at, text_back, walk, Group, Tree};
use crate::bundle::syntax::use_tree::imports;
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct Macros {
    pub exported: Vec<BTreeSet<String>>,
    /// The crates in whose code a macro expands, directly or through exported macros.
    callers: HashMap<String, BTreeSet<usize>>,
    /// Each call outside an exported macro, with its crate. `callers` is computed from these.
    direct_calls: Vec<(String, usize)>,
    pub words: HashSet<String>,
    /// This is set if a library calls a macro by a name that the solution defines too.
    pub solution_would_shadow: bool,
    /// The macros that a crate calls without a path, each with that crate.
    pub called_bare: HashSet<(usize, String)>,
    /// What else expands wherever a macro of this name does.
    leads: HashMap<String, Vec<Lead>>,
    /// For each crate, the macros that it defines.
    pub defined: Vec<HashSet<String>>,
    /// For each crate, itself and all that it depends on. It can call no other crate's macros.
    reached: Vec<BTreeSet<usize>>,
}

/// A macro that an alias stands for, or that an exported macro calls.
struct Lead {
    target: String,
    /// The crate that has the alias or the exported macro.
    owner: usize,
    /// This is set for an alias that no other crate can use.
    is_private: bool,
}

impl Macros {
    pub fn of(crates: &[Crate], files: &[Group]) -> Self {
        let mut macros = Self::default();
        for (index, file) in files.iter().enumerate() {
            macros.exported.push(BTreeSet::new());
            macros.defined.push(HashSet::new());
            macros.reached.push(reached_from(index, crates));
            macros.scan(&file.trees, index, None, false);
        }
        let mut pending = std::mem::take(&mut macros.direct_calls);
        while let Some((name, caller)) = pending.pop() {
            let callers = macros.callers.entry(name.clone()).or_default();
            if callers.insert(caller) {
                let applies = |lead: &&Lead| match lead.is_private {
                    true => lead.owner == caller,
                    false => macros.reached[caller].contains(&lead.owner),
                };
                let leads = macros.leads.get(&name).into_iter().flatten();
                pending.extend(
                    leads
                        .filter(applies)
                        .map(|lead| (lead.target.clone(), caller)),
                );
            }
        }
        let mut solutions = macros.defined[SOLUTION].iter();
        let is_in_library = |callers: &BTreeSet<usize>| callers.last() > Some(&SOLUTION);
        macros.solution_would_shadow =
            solutions.any(|name| macros.callers.get(name).is_some_and(is_in_library));
        macros
    }

    /// Gives the crates in which a macro of `owner` may expand. One that is not called counts as the
    /// solution's.
    pub fn callers(&self, name: &str, owner: usize) -> Vec<usize> {
        let mut callers = Vec::from_iter(self.callers.get(name).into_iter().flatten().copied());
        callers.retain(|&caller| self.reached[caller].contains(&owner));
        match callers.is_empty() {
            true => vec![SOLUTION],
            false => callers,
        }
    }

    pub fn any_exported(&self) -> bool {
        self.exported.iter().any(|names| !names.is_empty())
    }

    /// Gives what `#[macro_use] extern crate` brings in: a library's own macros, and those it passes
    /// on.
    pub fn offered_by(
        &self,
        library: usize,
        crates: &[Crate],
        files: &[Group],
    ) -> BTreeSet<String> {
        let mut names = self.exported[library].clone();
        let public_uses = items(&files[library].trees)
            .filter(|item| item.kind == ItemKind::Use && !item.is_private());
        for import in public_uses.flat_map(|item| imports(item.header())) {
            let origin = import
                .path
                .first()
                .and_then(|root| crates[library].dependencies.get(*root));
            let offered = match origin {
                Some(&origin) if origin != library => self.offered_by(origin, crates, files),
                _ => self.exported[library].clone(),
            };
            match import.binding {
                Some(name) if offered.contains(import.target()) => names.extend([name.to_owned()]),
                None if import.path.len() == 1 => names.extend(offered),
                _ => {}
            }
        }
        names
    }

    fn add_lead(&mut self, from: &str, to: &str, owner: usize, is_private: bool) {
        self.leads.entry(from.to_owned()).or_default().push(Lead {
            target: to.to_owned(),
            owner,
            is_private,
        });
    }

    /// `exported` is the exported macro that these trees are a part of.
    fn scan(
        &mut self,
        trees: &[Tree],
        owner: usize,
        exported: Option<&str>,
        mut in_private_use: bool,
    ) {
        for (index, tree) in trees.iter().enumerate() {
            match (tree.word(), text_at(trees, index + 1)) {
                // A `use` in an exported macro takes effect in the caller's crate.
                (Some("use"), _) => {
                    in_private_use = exported.is_none() && text_back(&trees[..index], 1) != "pub"
                }
                (Some(name), "as") => {
                    self.add_lead(text_at(trees, index + 2), name, owner, in_private_use)
                }
                _ => in_private_use &= tree.text() != ";",
            }
            let Some(group) = tree.group() else { continue };
            if text_back(&trees[..index], 1) == "!" && text_back(&trees[..index], 3) != "::" {
                let name = text_back(&trees[..index], 2).to_owned();
                self.called_bare.insert((owner, name));
            }
            let mut exported = exported;
            match (Role::after(&trees[..index]), exported) {
                (Role::MacroInput(name), Some(outer)) => self.add_lead(outer, name, owner, false),
                (Role::MacroInput(name), None) => self.direct_calls.push((name.to_owned(), owner)),
                (Role::MacroDefinition(name), _) => {
                    walk(&group.trees, &mut |from| {
                        self.words.extend(from[0].word().map(str::to_owned))
                    });
                    self.defined[owner].insert(name.to_owned());
                    let export = find_attribute(macro_head(&trees[..index]), "macro_export");
                    if owner != SOLUTION && export.is_some() {
                        let has_own_name = text_back(&trees[..index], 2) != "$";
                        self.exported[owner].extend(has_own_name.then(|| name.to_owned()));
                        exported = Some(name);
                    }
                }
                _ => {}
            }
            self.scan(&group.trees, owner, exported, in_private_use);
        }
    }
}

fn reached_from(start: usize, crates: &[Crate]) -> BTreeSet<usize> {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![start]);
    while let Some(next) = pending.pop() {
        if reached.insert(next) {
            pending.extend(crates[next].dependencies.values());
        }
    }
    reached
}
