//! Follows glob imports from a module, but only those that can lead to what is looked for.
//!
//! A library may have a thousand modules behind `pub use m::*;`. A search therefore first goes
//! backwards from the modules that have the name, and then forwards along the globs that it met.

use super::index::{Id, Index, Visibility};
use std::collections::{BTreeSet, HashMap, HashSet};

/// A module or an enum whose names are in scope.
pub struct Visit {
    pub source: Id,
    /// The module that looks into `source`.
    pub viewer: Id,
    /// The globs that lead there.
    pub route: Vec<Id>,
}

impl Index<'_> {
    /// Says whether a node may be visible in a module other than its own.
    pub fn is_shared(&self, id: Id) -> bool {
        let node = &self.nodes[id];
        node.visibility != Visibility::Private || self.has_submodules(node.module)
    }

    fn has_submodules(&self, id: Id) -> bool {
        self.module(id).is_some_and(|module| module.has_submodules)
    }

    pub fn globs_of(&self, id: Id) -> &[Id] {
        self.module(id).map_or(&[], |module| &module.globs)
    }

    pub fn is_glob(&self, id: Id) -> bool {
        let globs = self.globs_of(self.nodes[id].module);
        globs.binary_search(&id).is_ok()
    }

    /// Has to be called for each new target of an import.
    pub fn note_target(&mut self, import: Id, target: Id) {
        if self.is_glob(import) && self.is_shared(import) {
            let foreign = self.is_foreign(target).then_some(target);
            let shared = &mut self.shared_globs;
            shared.foreign_targets.extend(foreign);
            shared.by_target.entry(target).or_default().push(import);
        }
    }

    /// Gives `start` as `viewer` sees it, and each of the `goals` that its globs bring in. It may
    /// give other sources too.
    pub fn through_globs(
        &self,
        start: Id,
        viewer: Id,
        goals: impl IntoIterator<Item = Id>,
    ) -> Vec<Visit> {
        let useful = match self.globs_of(start) {
            [] => HashMap::new(),
            _ => self.globs_towards(goals),
        };
        let mut pending = vec![Visit {
            source: start,
            viewer,
            route: Vec::new(),
        }];
        let (mut visits, mut seen) = (Vec::new(), HashSet::new());
        while let Some(visit) = pending.pop() {
            // The private globs of a module without submodules are not among the shared ones.
            let globs = match visit.source == start && !self.has_submodules(start) {
                true => self.globs_of(start),
                false => useful.get(&visit.source).map_or(&[][..], Vec::as_slice),
            };
            for &glob in globs {
                for &target in self.targets(glob) {
                    if self.is_visible(glob, visit.viewer) && seen.insert((target, visit.source)) {
                        pending.push(Visit {
                            source: target,
                            viewer: visit.source,
                            route: [&visit.route[..], &[glob]].concat(),
                        });
                    }
                }
            }
            visits.push(visit);
        }
        visits
    }

    /// Gives, for each module, its shared globs from which a goal can be reached.
    fn globs_towards(&self, goals: impl IntoIterator<Item = Id>) -> HashMap<Id, Vec<Id>> {
        let mut pending = Vec::from_iter(goals);
        let (mut seen, mut globs) = (HashSet::new(), BTreeSet::new());
        while let Some(target) = pending.pop() {
            if seen.insert(target) {
                let leading_here = self.shared_globs.by_target.get(&target);
                for &glob in leading_here.into_iter().flatten() {
                    globs.insert(glob);
                    pending.push(self.nodes[glob].module);
                }
            }
        }
        let mut by_module: HashMap<Id, Vec<Id>> = HashMap::new();
        for glob in globs {
            let module = self.nodes[glob].module;
            by_module.entry(module).or_default().push(glob);
        }
        by_module
    }
}
