//! Finds the library code that a solution can reach.
//!
//! - An item stays if a path in kept code may name it, and so do the imports on the way.
//! - An impl stays if the types and the trait in its header do.
//! - A method stays if its impl could, and kept code calls any method of its name.
//! - A trait stays if kept code that has it in scope calls a method of its.
//! - A macro call stays if something that it makes would. A macro's rules count as code of each
//!   module that calls it.
//! - A name that is not ASCII stays, since rustc normalises its Unicode, and we do not.
//! - A `use` in a macro keeps all that it may import: everything, if it cannot be followed.

use super::impls::Needs;
use super::index::{Address, Id, Index, Kind};
use super::resolve::{path_at, Found};
use super::rules::Rules;
use super::traits::{Member, Traits};
use crate::bundle::load::part::SOLUTION;
use crate::bundle::syntax::item::{is_keyword, Item, ItemKind, Role};
use crate::bundle::syntax::literal::{captured_names, string_value};
use crate::bundle::syntax::tree::{any, text_at, text_back, Tree};
use crate::bundle::syntax::use_tree::imports;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact<'a> {
    Kept(Id),
    /// Kept code has this name where a method or another member can stand.
    Called(&'a str),
    /// Kept code in this module has this name where a member can stand.
    CalledIn(Id, &'a str),
    /// The module has kept code, so the traits in its scope matter.
    HasCode(Id),
    /// This macro is called in that module.
    Expands(Id, Id),
    /// A macro calls its parameter, so a word of a macro's input may be called.
    CallsParameter,
    /// A macro imports what cannot be seen.
    Everything,
    /// One of several nodes is kept. The number only tells such facts apart.
    OneOf(usize),
}

use Fact::{Called, CalledIn, CallsParameter, Everything, Expands, HasCode, Kept, OneOf};

/// Where some code takes effect.
#[derive(Clone, Copy)]
struct Scope {
    module: Id,
    /// This is the crate that `$crate` means here.
    home: Id,
    /// In a macro's input or rules, any word may become a method's or a macro's name.
    in_macro: bool,
}

struct Reach<'a, 'i> {
    index: &'i Index<'a>,
    traits: Traits<'a>,
    rules: Rules<Fact<'a>>,
    choices: usize,
}

/// Gives the items that are kept, and says for each crate whether anything of it is.
pub fn reachable(index: &Index) -> (HashSet<Address>, Vec<bool>) {
    let mut reach = Reach {
        index,
        traits: Traits::of(index),
        rules: Rules::new(),
        choices: 0,
    };
    (0..index.nodes.len()).for_each(|id| reach.add_rules_for(id));
    reach.keep_names_beyond_ascii();
    for (root, part) in index.crates.iter().enumerate() {
        if let Some(name) = part.entry_point {
            reach.keep(index.resolve(root, &[name]));
        }
    }
    let (mut kept, mut crates) = (HashSet::new(), vec![false; index.crates.len()]);
    while let Some(fact) = reach.rules.next_fact() {
        match fact {
            Kept(id) => {
                kept.insert(index.nodes[id].address);
                crates[index.nodes[id].krate] = true;
                reach.follow(id);
            }
            HasCode(module) => reach.keep_traits(module, None),
            CalledIn(module, name) => reach.keep_traits(module, Some(name)),
            Expands(id, module) => {
                let scope = Scope {
                    module,
                    home: index.nodes[id].krate,
                    in_macro: true,
                };
                if let Some((item, _)) = index.item(id) {
                    reach.scan(&item.trees[item.keyword + 1..], scope);
                }
            }
            Everything => (0..index.nodes.len()).for_each(|id| reach.rules.establish(Kept(id))),
            Called(_) | CallsParameter | OneOf(_) => {}
        }
    }
    (kept, crates)
}

impl<'a> Reach<'a, '_> {
    /// Adds the reasons for keeping a node that no path names.
    fn add_rules_for(&mut self, id: Id) {
        let (index, node) = (self.index, &self.index.nodes[id]);
        // A crate that nothing names is not even linked.
        let (module, with_crate, with_module) =
            (node.module, [Kept(node.krate)], [Kept(node.module)]);
        match &node.kind {
            _ if node.krate == SOLUTION => self.rules.establish(Kept(id)),
            Kind::Import { .. } if index.macro_imports.contains(&id) => {
                self.rules.add(with_crate, Kept(id))
            }
            Kind::Module(_) | Kind::Import { .. } => {}
            Kind::Unknown(_) => self.rules.add(with_crate, Kept(id)),
            Kind::Impl { header, members } => {
                let needs = self.facts(index.needs_of_impl(module, header), node.krate);
                for &member in members {
                    let named = index
                        .item(member)
                        .filter(|(item, _)| item.kind == ItemKind::Named);
                    let name = named.map(|(item, _)| item.name());
                    let called = name.filter(|name| name.is_ascii()).map(Called);
                    self.rules
                        .add(needs.iter().copied().chain(called), Kept(member));
                    self.rules.add([Kept(member)], Kept(id));
                }
            }
            Kind::Item(item, outline) => {
                let own = if item.kind == ItemKind::MacroCall {
                    item.trees
                } else {
                    &item.trees[..item.keyword]
                };
                let mut code = outline.rules.iter().chain([&own]);
                if code.any(|trees| is_linked_in(trees)) {
                    self.rules.add(with_crate, Kept(id));
                } else if item.name() == "_" {
                    self.rules.add(with_module, Kept(id));
                }
                let mut impls = index.needs_of_outline(module, outline);
                if item.kind == ItemKind::Impl {
                    impls.push(index.needs_of_impl(module, item.header()));
                }
                for needs in impls {
                    let needs = self.facts(needs, node.krate);
                    self.rules.add(needs, Kept(id));
                }
            }
        }
    }

    /// Keeps each name that is not ASCII, and all globs, since any of them may lead to it.
    fn keep_names_beyond_ascii(&mut self) {
        let index = self.index;
        let named = index.named.iter().filter(|(name, _)| !name.is_ascii());
        let mut ids = Vec::from_iter(named.flat_map(|(_, ids)| ids));
        ids.retain(|&&id| index.nodes[id].krate != SOLUTION);
        if !ids.is_empty() {
            ids.extend((0..index.nodes.len()).flat_map(|id| index.globs_of(id)));
        }
        for &id in ids {
            self.rules.establish(Kept(id));
        }
    }

    fn facts(&mut self, needs: Needs, krate: Id) -> Vec<Fact<'a>> {
        let mut facts = vec![Kept(krate)];
        for options in needs {
            self.choices += 1;
            options
                .into_iter()
                .for_each(|id| self.rules.add([Kept(id)], OneOf(self.choices)));
            facts.push(OneOf(self.choices));
        }
        facts
    }

    /// Keeps what a kept node needs.
    fn follow(&mut self, id: Id) {
        let node = &self.index.nodes[id];
        let scope = Scope {
            module: node.module,
            home: node.krate,
            in_macro: false,
        };
        self.rules.establish(Kept(node.module));
        match &node.kind {
            Kind::Module(_) => {}
            Kind::Import { path, .. } => self.keep(self.index.resolve(node.module, path)),
            Kind::Item(item, _) if item.kind == ItemKind::MacroRules => {}
            Kind::Item(Item { trees, .. }, _)
            | Kind::Impl { header: trees, .. }
            | Kind::Unknown(trees) => self.scan(trees, scope),
        }
    }

    fn keep(&mut self, found: Found) {
        for id in found.route.into_iter().chain(found.definitions) {
            self.rules.establish(Kept(id));
        }
    }

    fn scan(&mut self, trees: &'a [Tree], scope: Scope) {
        self.rules.establish(HasCode(scope.module));
        for (place, tree) in trees.iter().enumerate() {
            let (before, from) = (&trees[..place], &trees[place..]);
            let Some(word) = tree.word() else {
                let in_macro = scope.in_macro
                    || tree.group().is_some() && matches!(Role::after(before), Role::MacroInput(_));
                self.scan(tree.inside(), Scope { in_macro, ..scope });
                if let (true, Some(text)) = (scope.in_macro, string_value(tree)) {
                    for name in captured_names(&text) {
                        self.keep(self.index.resolve(scope.module, &[name]));
                    }
                }
                continue;
            };
            let (previous, second_last) = (text_back(before, 1), text_back(before, 2));
            let is_member = previous == "." && second_last != "." || previous == "::";
            if is_member || scope.in_macro {
                self.call(word, scope);
            }
            match word {
                "use" => self.scan_use(from, scope),
                "crate" if previous == "$" => self.mention(from, scope.home, scope),
                _ if previous == "$" && is_call(&from[1..]) => self.rules.establish(CallsParameter),
                _ if previous == "$" || word == "_" => {}
                // A parameter may stand for any module.
                _ if previous == "::" && text_back(before, 3) == "$" && second_last != "crate" => {
                    self.keep_namesakes(word)
                }
                _ if continues_path(before) => {}
                _ if previous == "." && is_member => {}
                _ if is_keyword(word) => {}
                _ => self.mention(from, scope.module, scope),
            }
        }
    }

    /// An import in a block has to compile, whether it is used or not.
    fn scan_use(&mut self, from: &'a [Tree], scope: Scope) {
        let index = self.index;
        let declaration = Item::at(from).map_or(&[][..], |item| item.header());
        let is_parameter = |from: &[Tree]| from[0].text() == "$" && text_at(from, 1) != "crate";
        let mut is_followed = !any(declaration, is_parameter);
        for import in imports(declaration) {
            let found =
                [scope.module, scope.home].map(|module| index.resolve(module, &import.path));
            let targets = [&found[0].definitions[..], &found[1].definitions].concat();
            is_followed &=
                !targets.is_empty() || matches!(import.path[..], ["std" | "core" | "alloc", ..]);
            // The index does not know that a macro's caller has this glob.
            if import.binding.is_none() && scope.in_macro {
                for target in targets {
                    for visit in index.through_globs(target, target, 0..index.nodes.len()) {
                        let nodes = index
                            .module(visit.source)
                            .map_or(&[][..], |module| &module.nodes);
                        nodes.iter().for_each(|&id| self.rules.establish(Kept(id)));
                    }
                }
            }
            found.into_iter().for_each(|found| self.keep(found));
        }
        if scope.in_macro && !is_followed {
            self.rules.establish(Everything);
        }
    }

    /// Keeps what the path at `from` names in `module`. A macro expands in the scope's module.
    fn mention(&mut self, from: &'a [Tree], module: Id, scope: Scope) {
        let (index, path) = (self.index, path_at(from));
        let is_called = is_call(&from[2 * path.len() - 1..]);
        let mut found = index.resolve(module, &path);
        if is_called || scope.in_macro {
            let mut macros = found.clone();
            let is_own = |id: &&Id| index.nodes[**id].krate == index.nodes[scope.module].krate;
            let own_imports = index.macro_imports.iter().filter(is_own);
            for &root in own_imports
                .flat_map(|&id| index.targets(id))
                .chain([&scope.home])
            {
                index.look_up(root, path[0], root, &mut macros);
            }
            let condition = (!is_called).then_some(CallsParameter);
            for id in macros.definitions {
                if index.makes(id, "macro_rules") {
                    self.rules.add(condition, Kept(id));
                    self.rules.add(condition, Expands(id, scope.module));
                    macros
                        .route
                        .iter()
                        .for_each(|&id| self.rules.add(condition, Kept(id)));
                }
            }
        }
        if is_called && matches!(path[path.len() - 1], "write" | "writeln") {
            self.call("write_fmt", scope);
        } else if !is_called && path.len() == 1 {
            // A word alone may be a variable, but it cannot be a module or a macro.
            found.definitions.retain(|&id| match index.item(id) {
                Some((item, _)) => item.kind != ItemKind::MacroRules,
                None => scope.in_macro && index.module(id).is_some(),
            });
        }
        self.keep(found);
    }

    fn call(&mut self, name: &'a str, scope: Scope) {
        self.rules.establish(Called(name));
        self.rules.establish(CalledIn(scope.module, name));
    }

    fn keep_namesakes(&mut self, name: &str) {
        for id in self.index.namesakes(name) {
            self.rules
                .add([Kept(self.index.nodes[id].module)], Kept(id));
        }
    }

    fn keep_traits(&mut self, module: Id, member: Member<'a>) {
        for id in self.traits.needed_for(self.index, module, member) {
            self.rules.establish(Kept(id));
        }
    }
}

/// Says whether an attribute lets the linker use an item that no path names.
fn is_linked_in(trees: &[Tree]) -> bool {
    const ATTRIBUTES: [&str; 5] = [
        "export_name",
        "global_allocator",
        "link_section",
        "no_mangle",
        "used",
    ];
    any(trees, |from| {
        from[0].text() == "#"
            && from
                .get(1)
                .is_some_and(|body| any(body.inside(), |from| ATTRIBUTES.contains(&from[0].text())))
    })
}

/// Says whether these trees, which follow a path, make it a macro's call.
fn is_call(after: &[Tree]) -> bool {
    text_at(after, 0) == "!" && text_at(after, 1) != "="
}

/// Says whether these trees end in `word::`, and not in a keyword and the `::` of `::library`.
fn continues_path(before: &[Tree]) -> bool {
    matches!(before, [.., word, last] if last.text() == "::" && word.word().is_some() && !is_keyword(word.text()))
}
