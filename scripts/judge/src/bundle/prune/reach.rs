//! Finds the library code that a solution can reach, by names alone. When in doubt, it keeps.

use super::rules::Rules;
use super::survey::Survey;
use crate::bundle::syntax::item::{after_attributes, items, outside_angles, Item, ItemKind};
use crate::bundle::syntax::literal::{captured_names, string_value};
use crate::bundle::syntax::tree::{any, text_at, text_back, walk, Group, Tree};
use crate::bundle::syntax::use_tree::{imports, Import};
use std::collections::{HashMap, HashSet};

/// An item, or one import of a `use`, known by where its trees lie in memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Id(*const Tree, usize);

impl Id {
    pub fn of(trees: &[Tree]) -> Self {
        Self(trees.as_ptr(), 0)
    }

    pub fn of_import(item: Item, index: usize) -> Self {
        Self(item.trees.as_ptr(), index + 1)
    }

    fn of_crate(index: usize) -> Self {
        Self(std::ptr::null(), index)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact<'a> {
    Kept(Id),
    /// Kept code has this name in it.
    Named(&'a str),
    /// It has it where a module's name can stand, and not only as a variable's, say.
    NamedInPath(&'a str),
    /// Kept code in this module, or under it, has.
    NamedIn(Id, &'a str),
    /// A kept macro has, and it may expand in any module.
    NamedInMacro(&'a str),
    /// The module's imports of traits matter.
    HasCode(Id),
    KeptModuleCalled(&'a str),
}

use Fact::{HasCode, Kept, KeptModuleCalled, Named, NamedIn, NamedInMacro, NamedInPath};

/// What keeping something brings with it.
enum Content<'a> {
    Code(&'a [Tree]),
    Macro(&'a [Tree]),
    Path(Vec<&'a str>),
}

struct Reach<'a> {
    survey: Survey<'a>,
    rules: Rules<Fact<'a>>,
    /// The module of everything that can be kept, and its content.
    nodes: HashMap<Id, (Id, Content<'a>)>,
    /// The names that some rule waits for.
    awaited: HashSet<&'a str>,
}

/// Takes the solution's file and then the libraries'.
pub fn reachable(files: &[Group]) -> HashSet<Id> {
    let mut reach = Reach {
        survey: Survey::default(),
        rules: Rules::new(),
        nodes: HashMap::new(),
        awaited: HashSet::new(),
    };
    walk(&files[0].trees, &mut |from| {
        if let Some(item) = Item::at(from).filter(|_| from[0].text() == "use") {
            let globs = imports(item.header())
                .into_iter()
                .filter(|import| import.binding.is_none());
            reach.survey.globbed.extend(globs.map(|glob| glob.target()));
        }
    });
    for library in &files[1..] {
        reach.survey.add_module(&library.trees);
    }
    for (index, library) in files.iter().enumerate().skip(1) {
        reach.rules.establish(Kept(Id::of_crate(index)));
        reach.add_module(&library.trees, Id::of_crate(index), true);
    }
    reach.add_globbed_variants();
    reach.mention_all(&files[0].trees, Id::of_crate(0), false);
    reach.run()
}

impl<'a> Reach<'a> {
    fn rule(&mut self, conditions: &[Fact<'a>], conclusion: Fact<'a>) {
        for condition in conditions {
            if let Named(name) | NamedInPath(name) | NamedIn(_, name) | NamedInMacro(name) =
                *condition
            {
                self.awaited.insert(name);
            }
        }
        self.rules.add(conditions, conclusion);
    }

    /// `exposed` says that a glob may reach into the module without naming it.
    fn add_module(&mut self, body: &'a [Tree], module: Id, exposed: bool) {
        let mut end = after_attributes(body, true);
        for item in items(body) {
            end += item.trees.len();
            let (id, name) = (Id::of(item.trees), item.name());
            match item.kind {
                ItemKind::Use => {
                    for (index, import) in imports(item.header()).into_iter().enumerate() {
                        self.add_import(item, index, import, module, exposed);
                    }
                }
                ItemKind::Module if text_back(item.trees, 1) == "{" => {
                    self.nodes.insert(id, (module, Content::Path(Vec::new())));
                    self.rule(&[NamedInPath(name), Kept(module)], Kept(id));
                    self.rule(&[Kept(id)], KeptModuleCalled(name));
                    self.add_module(item.body(), id, self.survey.globbed.contains(name));
                }
                ItemKind::Impl => self.add_impl(item, module),
                _ => self.add_item(item, module, &[]),
            }
        }
        self.add_unknown(&body[end..], module);
    }

    /// Keeps syntax that is not understood.
    fn add_unknown(&mut self, trees: &'a [Tree], module: Id) {
        if !trees.is_empty() {
            self.nodes
                .insert(Id::of(trees), (module, Content::Macro(trees)));
            self.rules.establish(Kept(Id::of(trees)));
        }
    }

    fn add_item(&mut self, item: Item<'a>, module: Id, conditions: &[Fact<'a>]) {
        use ItemKind::{Enum, MacroCall, MacroRules, Struct, Trait};
        let mut conditions = conditions.to_vec();
        let is_called_by_name = matches!(
            item.kind,
            ItemKind::Named | Struct | Enum | Trait | MacroRules
        );
        if is_called_by_name && item.name() != "_" && !is_linked_in(item) {
            conditions.push(Named(item.name()));
        }
        let content = match item.kind {
            MacroRules | MacroCall => Content::Macro(item.trees),
            _ => Content::Code(item.trees),
        };
        self.nodes.insert(Id::of(item.trees), (module, content));
        self.rule(&conditions, Kept(Id::of(item.trees)));
    }

    fn add_impl(&mut self, item: Item<'a>, module: Id) {
        let id = Id::of(item.trees);
        let subjects = self.survey.subjects_of_impl(item.header());
        let conditions: Vec<_> = subjects.iter().copied().map(Named).collect();
        let body = item.body();
        let understood = items(body).map(|member| member.trees.len()).sum::<usize>() == body.len();
        if understood && !is_trait_impl(item) {
            self.nodes
                .insert(id, (module, Content::Code(item.header())));
            for member in items(body) {
                self.add_item(member, module, &conditions);
                self.rule(&[Kept(Id::of(member.trees))], Kept(id));
            }
            return;
        }
        self.add_item(item, module, &conditions);
        // Code can call a trait's member without naming the trait.
        for name in item
            .header()
            .iter()
            .take_while(|tree| tree.text() != "for")
            .filter_map(Tree::word)
        {
            let mut conditions: Vec<_> = conditions
                .iter()
                .copied()
                .filter(|&fact| fact != Named(name))
                .collect();
            for member in self.survey.traits.get(name).cloned().unwrap_or_default() {
                conditions.push(Named(member));
                self.rule(&conditions, Named(name));
                conditions.pop();
            }
        }
    }

    fn add_import(
        &mut self,
        item: Item<'a>,
        index: usize,
        import: Import<'a>,
        module: Id,
        exposed: bool,
    ) {
        let id = Id::of_import(item, index);
        let (target, is_own) = (import.target(), !import.is_from_std());
        // Something has to be able to see the import.
        let seen = match (item.is_private(), exposed) {
            (true, _) => Some(HasCode(module)),
            (false, false) => Some(Kept(module)),
            (false, true) => None,
        };
        let mut reasons = Vec::new();
        match import.binding {
            None if is_own && self.survey.enums.contains_key(target) => {
                reasons.push(Some(Named(target)))
            }
            None if is_own && self.survey.modules.contains(target) => {
                reasons.push(Some(KeptModuleCalled(target)))
            }
            None => reasons.push(None),
            Some(_) if self.survey.may_be_foreign_trait(&import) => reasons.push(None),
            Some(_) if is_own && self.survey.traits.contains_key(target) => {
                reasons.push(Some(Named(target)))
            }
            Some(_) => {}
        }
        match import.binding.filter(|&name| name != "_") {
            Some(name) if item.is_private() => {
                self.rule(&[NamedIn(module, name)], Kept(id));
                reasons.push(Some(NamedInMacro(name)));
            }
            Some(name) => reasons.push(Some(Named(name))),
            None => {}
        }
        for reason in reasons {
            self.rule(&Vec::from_iter(seen.into_iter().chain(reason)), Kept(id));
        }
        if import.binding.is_none() && is_own {
            // As with `use crate::bundle::steps::*`, the glob may pick up the private imports of outer modules.
            for outer in self.modules_around(module) {
                self.rule(&[Kept(id), HasCode(module)], HasCode(outer));
            }
        }
        self.nodes.insert(id, (module, Content::Path(import.path)));
    }

    /// After `use Enum::*`, a variant stands for its enum.
    fn add_globbed_variants(&mut self) {
        for (name, variants) in std::mem::take(&mut self.survey.enums) {
            if self.survey.globbed.contains(name) {
                variants
                    .into_iter()
                    .for_each(|variant| self.rule(&[Named(variant)], Named(name)));
            }
        }
    }

    /// The module itself, and those that it lies in.
    fn modules_around(&self, module: Id) -> Vec<Id> {
        std::iter::successors(Some(module), |inner| Some(self.nodes.get(inner)?.0)).collect()
    }

    fn run(mut self) -> HashSet<Id> {
        let mut kept = HashSet::new();
        while let Some(fact) = self.rules.next_fact() {
            let Kept(id) = fact else { continue };
            kept.insert(id);
            let Some(&(module, ref content)) = self.nodes.get(&id) else {
                continue;
            };
            self.rules.establish(Kept(module));
            match *content {
                Content::Code(trees) => self.mention_all(trees, module, false),
                Content::Macro(trees) => self.mention_all(trees, module, true),
                Content::Path(ref path) => {
                    let around = self.modules_around(module);
                    for name in path.clone() {
                        self.mention(name, &around, false);
                        self.rules.establish(NamedInPath(name));
                    }
                }
            }
        }
        kept
    }

    fn mention_all(&mut self, trees: &'a [Tree], module: Id, in_macro: bool) {
        self.mention_paths(trees, in_macro);
        self.rules.establish(HasCode(module));
        let around = self.modules_around(module);
        walk(trees, &mut |from| {
            if let Some(name) = from[0].word() {
                self.mention(name, &around, in_macro);
                if matches!(name, "write" | "writeln") && text_at(from, 1) == "!" {
                    self.mention("write_fmt", &around, in_macro);
                }
            } else if let Some(text) = string_value(&from[0]) {
                captured_names(&text).for_each(|name| self.mention(name, &around, in_macro));
            }
        });
    }

    /// In a macro, and in the braces of a `use`, any word may become part of a path.
    fn mention_paths(&mut self, trees: &'a [Tree], any_word: bool) {
        for (index, tree) in trees.iter().enumerate() {
            let before = &trees[..index];
            let in_path = matches!(text_back(before, 1), "::" | "use" | "!")
                || text_at(trees, index + 1) == "::";
            match tree.word() {
                Some(name) if any_word || in_path => self.rules.establish(NamedInPath(name)),
                _ => self.mention_paths(
                    tree.inside(),
                    any_word || in_path || text_back(before, 2) == "!",
                ),
            }
        }
    }

    fn mention(&mut self, name: &str, around: &[Id], in_macro: bool) {
        let Some(&name) = self.awaited.get(name) else {
            return;
        };
        self.rules.establish(Named(name));
        around
            .iter()
            .for_each(|&module| self.rules.establish(NamedIn(module, name)));
        if in_macro {
            self.rules.establish(NamedInMacro(name));
        }
    }
}

fn is_trait_impl(item: Item) -> bool {
    let keyword = outside_angles(item.header(), |text| matches!(text, "for" | "where"));
    keyword.is_some_and(|index| item.header()[index].text() == "for")
}

/// Whether an attribute makes the item act through the linker.
fn is_linked_in(item: Item) -> bool {
    const ATTRIBUTES: [&str; 5] = [
        "export_name",
        "global_allocator",
        "link_section",
        "no_mangle",
        "used",
    ];
    any(&item.trees[..item.keyword], |from| {
        ATTRIBUTES.contains(&from[0].text())
    })
}
