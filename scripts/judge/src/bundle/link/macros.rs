//! Who defines, exports and calls which macro.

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
    /// A call outside an exported macro waits here, with its crate, until `callers` is worked out.
    direct_calls: Vec<(String, usize)>,
    pub words: HashSet<String>,
    /// This is set if a library calls a macro by a name that the solution defines too.
    pub solution_would_shadow: bool,
    /// The macros that a crate calls without a path, each with that crate.
    pub called_bare: HashSet<(usize, String)>,
    /// Wherever the macro that is a key expands, the macros among its values expand too.
    leads_to: HashMap<String, Vec<String>>,
    defined_by_solution: HashSet<String>,
}

impl Macros {
    pub fn of(files: &[Group]) -> Self {
        let mut macros = Self::default();
        for (index, file) in files.iter().enumerate() {
            macros.exported.push(BTreeSet::new());
            macros.scan(&file.trees, index, None);
        }
        let mut pending = std::mem::take(&mut macros.direct_calls);
        while let Some((name, caller)) = pending.pop() {
            let callers = macros.callers.entry(name.clone()).or_default();
            if callers.insert(caller) {
                let next = macros.leads_to.get(&name).into_iter().flatten();
                pending.extend(next.map(|next| (next.clone(), caller)));
            }
        }
        let in_library = |name: &String| macros.callers(name).last() > Some(&SOLUTION);
        macros.solution_would_shadow = macros.defined_by_solution.iter().any(in_library);
        macros
    }

    pub fn callers(&self, name: &str) -> Vec<usize> {
        let callers = self.callers.get(name);
        callers.map_or(vec![SOLUTION], |callers| callers.iter().copied().collect())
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

    fn add_lead(&mut self, from: &str, to: &str) {
        let targets = self.leads_to.entry(from.to_owned()).or_default();
        targets.push(to.to_owned());
    }

    fn scan(&mut self, trees: &[Tree], owner: usize, exported: Option<&str>) {
        for (index, tree) in trees.iter().enumerate() {
            if let (Some(name), "as") = (tree.word(), text_at(trees, index + 1)) {
                self.add_lead(text_at(trees, index + 2), name);
            }
            let Some(group) = tree.group() else { continue };
            if text_back(&trees[..index], 1) == "!" && text_back(&trees[..index], 3) != "::" {
                let name = text_back(&trees[..index], 2).to_owned();
                self.called_bare.insert((owner, name));
            }
            let mut exported = exported;
            match (Role::after(&trees[..index]), exported) {
                (Role::MacroInput(name), Some(outer)) => self.add_lead(outer, name),
                (Role::MacroInput(name), None) => self.direct_calls.push((name.to_owned(), owner)),
                (Role::MacroDefinition(name), _) => {
                    walk(&group.trees, &mut |from| {
                        self.words.extend(from[0].word().map(str::to_owned))
                    });
                    if owner == SOLUTION {
                        self.defined_by_solution.insert(name.to_owned());
                    } else if find_attribute(macro_head(&trees[..index]), "macro_export").is_some()
                    {
                        let has_own_name = text_back(&trees[..index], 2) != "$";
                        self.exported[owner].extend(has_own_name.then(|| name.to_owned()));
                        exported = Some(name);
                    }
                }
                _ => {}
            }
            self.scan(&group.trees, owner, exported);
        }
    }
}
