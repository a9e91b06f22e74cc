//! Finds all that a path may name. It ignores shadowing and namespaces, except that a path cannot
//! continue after a function. So it finds too much and never too little.

use super::globs::Visit;
use super::index::{Id, Index, Kind, Visibility};
use crate::bundle::syntax::tree::{text_at, Tree};

#[derive(Clone, Default)]
pub struct Found {
    /// These are the imports and modules that the path goes through.
    pub route: Vec<Id>,
    /// An import among them stands for something foreign, which is in no crate of the bundle.
    pub definitions: Vec<Id>,
}

/// Gives the segments of the path that starts these trees.
pub fn path_at(trees: &[Tree]) -> Vec<&str> {
    let mut path = Vec::from_iter(trees.first().and_then(Tree::word));
    while text_at(trees, 2 * path.len().max(1) - 1) == "::" {
        let Some(segment) = trees.get(2 * path.len()).and_then(Tree::word) else {
            break;
        };
        path.push(segment);
    }
    path
}

impl Index<'_> {
    pub fn resolve_imports(&mut self) {
        self.grow_targets();
        for id in 0..self.nodes.len() {
            if self.targets(id).is_empty() {
                self.add_target(id, id);
            }
        }
        self.grow_targets();
    }

    pub fn is_foreign(&self, definition: Id) -> bool {
        matches!(self.nodes[definition].kind, Kind::Import { .. })
    }

    /// Imports go through other imports, so this repeats until none finds anything new.
    fn grow_targets(&mut self) {
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for id in 0..self.nodes.len() {
                let Kind::Import { path, .. } = &self.nodes[id].kind else {
                    continue;
                };
                for target in self.resolve(self.nodes[id].module, path).definitions {
                    has_grown |= self.add_target(id, target);
                }
            }
        }
    }

    /// Says whether the node is an import, and the target is new to it.
    fn add_target(&mut self, id: Id, target: Id) -> bool {
        let Kind::Import { targets, .. } = &mut self.nodes[id].kind else {
            return false;
        };
        let Err(place) = targets.binary_search(&target) else {
            return false;
        };
        targets.insert(place, target);
        self.note_target(id, target);
        true
    }

    pub fn targets(&self, import: Id) -> &[Id] {
        match &self.nodes[import].kind {
            Kind::Import { targets, .. } => targets,
            _ => &[],
        }
    }

    /// A path ends early at a type, since what follows is a member or a variant.
    pub fn resolve(&self, module: Id, path: &[&str]) -> Found {
        let Some((&first, rest)) = path.split_first() else {
            return Found::default();
        };
        let mut found = self.resolve_first(module, first);
        for &segment in rest {
            found.definitions.retain(|&id| !self.is_function(id));
            found.route.retain(|&id| !self.is_function(id));
            for outer in std::mem::take(&mut found.definitions) {
                match segment {
                    _ if self.module(outer).is_none() => found.definitions.push(outer),
                    "super" => found.definitions.push(self.nodes[outer].module),
                    _ => self.look_up(outer, segment, module, &mut found),
                }
                found.route.push(outer);
            }
        }
        found
    }

    /// Says whether it is a function, or imports nothing else.
    fn is_function(&self, id: Id) -> bool {
        let is_one = |&id: &Id| {
            let item = self
                .item(id)
                .map(|(item, _)| text_at(item.trees, item.keyword));
            item == Some("fn")
        };
        match self.targets(id) {
            [] => is_one(&id),
            targets => targets.iter().all(is_one),
        }
    }

    fn resolve_first(&self, module: Id, name: &str) -> Found {
        let (mut found, root) = (Found::default(), self.nodes[module].krate);
        match name {
            "crate" => found.definitions.push(root),
            "self" => found.definitions.push(module),
            // The code may stand in a module that a function or a macro has.
            "super" => found
                .definitions
                .extend([self.nodes[module].module, module]),
            _ => {
                self.look_up(module, name, module, &mut found);
                found
                    .definitions
                    .extend(self.crates[root].dependencies.get(name));
                for id in self.namesakes(name) {
                    if self.is_macro_in_scope(id, module)
                        || self.nodes[id].module == root && self.extern_crates.contains(&id)
                    {
                        self.add_binding(id, &mut found);
                    }
                }
                if self.crates[root].edition == "2015" {
                    self.look_up(root, name, module, &mut found);
                }
            }
        }
        found
    }

    /// Gives what `name` means in `module`, as seen from `viewer`.
    pub fn look_up(&self, module: Id, name: &str, viewer: Id, found: &mut Found) {
        let Some(namesakes) = self.named.get(name) else {
            return;
        };
        let (mut foreign_globs, mut is_guessed) = (Vec::new(), false);
        // An enum has its variants, and a crate's root has the macros that the crate exports.
        let homes = |&id: &Id| [self.nodes[id].module, id, self.nodes[id].krate];
        let shared = namesakes.iter().filter(|&&id| self.is_shared(id));
        let foreign = self.shared_globs.foreign_targets.iter().copied();
        let goals = shared.flat_map(homes).chain(foreign);
        for Visit {
            source,
            viewer,
            route,
        } in self.through_globs(module, viewer, goals)
        {
            foreign_globs.extend(self.is_foreign(source).then_some(source));
            let is_its_enum = namesakes.contains(&source) && self.makes(source, "enum");
            let names = self
                .module(source)
                .and_then(|module| module.names.get(name));
            let bound = names.into_iter().flatten().copied();
            let visible = bound.filter(|&id| self.is_visible(id, viewer));
            for id in visible.chain(is_its_enum.then_some(source)) {
                // A `pub(super)` counts as `pub(crate)`, so a glob may not really import it.
                let is_restricted = self.nodes[id].visibility == Visibility::Restricted;
                is_guessed |= is_restricted && source != module;
                is_guessed |= route
                    .iter()
                    .chain([&id])
                    .any(|id| self.guesses.contains(id));
                found.route.extend(&route);
                self.add_binding(id, found);
            }
        }
        if is_guessed {
            found.definitions.extend(foreign_globs);
        }
    }

    pub fn is_visible(&self, id: Id, viewer: Id) -> bool {
        let node = &self.nodes[id];
        match node.visibility {
            Visibility::Private => self.is_inside(viewer, node.module),
            Visibility::Restricted => self.nodes[viewer].krate == node.krate,
            Visibility::Public => true,
        }
    }

    fn add_binding(&self, id: Id, found: &mut Found) {
        match &self.nodes[id].kind {
            Kind::Import { targets, .. } => {
                found.route.push(id);
                found.definitions.extend(targets);
            }
            _ => found.definitions.push(id),
        }
    }
}
