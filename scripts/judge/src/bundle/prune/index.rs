//! Every item and import of every crate, by module and by name.

use super::outline::Outline;
use crate::bundle::load::part::Crate;
use crate::bundle::syntax::item::{
    after_attributes, find_attribute, items, outside_angles, Item, ItemKind,
};
use crate::bundle::syntax::tree::{split_commas, text_at, text_back, walk, Group, Tree};
use crate::bundle::syntax::use_tree::imports;
use std::collections::{BTreeSet, HashMap, HashSet};

/// A place in [`Index::nodes`]. A module is known by its node, and crate `n` by node `n`.
pub type Id = usize;

/// An item, or one import of a `use`, known by where its trees lie in memory.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address(*const Tree, usize);

impl Address {
    pub fn of(trees: &[Tree]) -> Self {
        Self(trees.as_ptr(), 0)
    }

    pub fn of_import(item: Item, index: usize) -> Self {
        Self(item.trees.as_ptr(), index + 1)
    }
}

/// Something that is kept or cut as a whole.
pub struct Node<'a> {
    pub kind: Kind<'a>,
    pub address: Address,
    /// The module that it stands in. A crate's root stands in itself.
    pub module: Id,
    pub krate: Id,
    pub visibility: Visibility,
}

pub enum Kind<'a> {
    Module(Box<Module<'a>>),
    /// This is an import or an `extern crate`. `targets` are the definitions that it leads to, or
    /// else the import itself.
    Import {
        path: Vec<&'a str>,
        targets: Vec<Id>,
    },
    Item(Item<'a>, Box<Outline<'a>>),
    /// An inherent impl, whose members are kept one by one.
    Impl {
        header: &'a [Tree],
        members: Vec<Id>,
    },
    /// Syntax that is not understood.
    Unknown(&'a [Tree]),
}

impl<'a> Kind<'a> {
    fn import(path: Vec<&'a str>) -> Self {
        let targets = Vec::new();
        Self::Import { path, targets }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Private,
    Restricted,
    Public,
}

#[derive(Default)]
pub struct Module<'a> {
    pub nodes: Vec<Id>,
    /// A name has all of its meanings here, in any namespace and under any `cfg`.
    pub names: HashMap<&'a str, Vec<Id>>,
    /// These are in ascending order.
    pub globs: Vec<Id>,
    pub has_submodules: bool,
    /// This is set if `#[macro_use]` makes its macros visible outside it.
    pub leaks_macros: bool,
}

/// The globs that another module's glob can go through, listed under what they import from.
#[derive(Default)]
pub struct SharedGlobs {
    pub by_target: HashMap<Id, Vec<Id>>,
    /// The targets that are in no crate of the bundle, and so may have any name.
    pub foreign_targets: BTreeSet<Id>,
}

pub struct Index<'a> {
    pub crates: &'a [Crate],
    pub nodes: Vec<Node<'a>>,
    /// For each name, the nodes of that name in any module, and the enums with a variant of that name.
    pub named: HashMap<&'a str, Vec<Id>>,
    pub extern_crates: Vec<Id>,
    /// These are the `extern crate` items that have `#[macro_use]`.
    pub macro_imports: Vec<Id>,
    /// The nodes whose names may not really be in their module: macro calls, items under a `cfg`, and
    /// imports
    /// inside items.
    pub guesses: HashSet<Id>,
    pub shared_globs: SharedGlobs,
}

impl<'a> Index<'a> {
    pub fn new(crates: &'a [Crate], files: &'a [Group]) -> Self {
        let root = |krate| Node {
            kind: Kind::Module(Box::default()),
            address: Address::of(&[]),
            module: krate,
            krate,
            visibility: Visibility::Public,
        };
        let mut index = Self {
            crates,
            nodes: (0..files.len()).map(root).collect(),
            named: HashMap::new(),
            extern_crates: Vec::new(),
            macro_imports: Vec::new(),
            guesses: HashSet::new(),
            shared_globs: SharedGlobs::default(),
        };
        for (krate, file) in files.iter().enumerate() {
            index.add_items(&file.trees, krate);
        }
        for id in 0..index.nodes.len() {
            index.add_outline(id);
        }
        index
    }

    pub fn module(&self, id: Id) -> Option<&Module<'a>> {
        match &self.nodes[id].kind {
            Kind::Module(module) => Some(module),
            _ => None,
        }
    }

    pub fn item(&self, id: Id) -> Option<(Item<'a>, &Outline<'a>)> {
        match &self.nodes[id].kind {
            Kind::Item(item, outline) => Some((*item, outline)),
            _ => None,
        }
    }

    /// Says whether it is an item with this keyword, or a macro call that may make one.
    pub fn makes(&self, id: Id, keyword: &str) -> bool {
        self.item(id)
            .is_some_and(|(item, outline)| match item.kind {
                ItemKind::MacroCall => outline.keywords.contains(keyword),
                _ => text_at(item.trees, item.keyword) == keyword,
            })
    }

    pub fn is_inside(&self, mut module: Id, outer: Id) -> bool {
        while module != outer && self.nodes[module].module != module {
            module = self.nodes[module].module;
        }
        module == outer
    }

    pub fn namesakes(&self, name: &str) -> impl Iterator<Item = Id> + '_ {
        self.named.get(name).into_iter().flatten().copied()
    }

    /// Says whether it is a macro that needs no import in this module.
    pub fn is_macro_in_scope(&self, id: Id, module: Id) -> bool {
        let home = self.nodes[id].module;
        let leaks = self.module(home).is_some_and(|home| home.leaks_macros)
            && self.nodes[id].krate == self.nodes[module].krate;
        self.makes(id, "macro_rules") && (leaks || self.is_inside(module, home))
    }

    /// Gives the rules of each macro that a call may mean, or `None` if it may be renamed or made.
    fn rules_of(&self, module: Id, name: &str) -> Option<Vec<&'a [Tree]>> {
        let (mut rules, mut local_rules, mut may_be_far) = (Vec::new(), Vec::new(), false);
        for id in self.namesakes(name) {
            match &self.nodes[id].kind {
                Kind::Import { path, .. } if path.last() != Some(&name) => return None,
                Kind::Import { .. } => may_be_far = true,
                Kind::Item(item, _) if item.kind == ItemKind::MacroRules => {
                    may_be_far |= find_attribute(item.trees, "macro_export").is_some();
                    rules.push(item.trees[item.keyword + 3].inside());
                    if self.is_macro_in_scope(id, module) {
                        local_rules.extend(rules.last());
                    }
                }
                _ if self.makes(id, "macro_rules") => return None,
                _ => {}
            }
        }
        match may_be_far || local_rules.is_empty() {
            true => Some(rules),
            false => Some(local_rules),
        }
    }

    fn add_items(&mut self, body: &'a [Tree], module: Id) {
        let mut end = after_attributes(body, true);
        for item in items(body) {
            end += item.trees.len();
            let mut add = |kind| self.add(kind, Address::of(item.trees), module, visibility(item));
            match item.kind {
                ItemKind::Use => self.add_imports(item, module),
                ItemKind::ExternCrate => {
                    let id = add(Kind::import(match item.name() {
                        "self" => vec!["crate"],
                        name => vec![name],
                    }));
                    self.extern_crates.push(id);
                    self.bind(module, text_back(item.trees, 2), id);
                    self.macro_imports
                        .extend(find_attribute(item.trees, "macro_use").map(|_| id));
                }
                ItemKind::Module if text_back(item.trees, 1) == "{" => {
                    let mut attributes = item.trees[..item.keyword]
                        .iter()
                        .chain(&item.body()[..after_attributes(item.body(), true)]);
                    let id = add(Kind::Module(Box::default()));
                    self.module_mut(id).leaks_macros =
                        attributes.any(|tree| text_at(tree.inside(), 0) == "macro_use");
                    self.module_mut(module).has_submodules = true;
                    self.bind(module, item.name(), id);
                    self.add_items(item.body(), id);
                }
                ItemKind::Impl if is_inherent(item) => {
                    let members = items(item.body())
                        .map(|member| self.add_item(member, module))
                        .collect();
                    let header = item.header();
                    let kind = Kind::Impl { header, members };
                    self.add(kind, Address::of(item.trees), module, Visibility::Private);
                }
                ItemKind::Impl | ItemKind::ExternBlock | ItemKind::MacroCall => {
                    self.add_item(item, module);
                }
                _ => {
                    let id = self.add_item(item, module);
                    self.bind(module, item.name(), id);
                    if find_attribute(item.trees, "macro_export").is_some() {
                        self.bind(self.nodes[id].krate, item.name(), id);
                    }
                    for variant in variants(item) {
                        self.named.entry(variant).or_default().push(id);
                    }
                }
            }
        }
        if end < body.len() {
            let (kind, address) = (Kind::Unknown(&body[end..]), Address::of(&body[end..]));
            self.add(kind, address, module, Visibility::Private);
        }
    }

    /// The imports in an item's blocks count as its module's.
    fn add_item(&mut self, item: Item<'a>, module: Id) -> Id {
        let first_import = self.nodes.len();
        walk(item.trees, &mut |from| {
            if let Some(inner) = (from[0].text() == "use").then(|| Item::at(from)).flatten() {
                self.add_imports(inner, module);
            }
        });
        self.guesses.extend(first_import..self.nodes.len());
        let kind = Kind::Item(item, Box::default());
        self.add(kind, Address::of(item.trees), module, visibility(item))
    }

    fn add_imports(&mut self, item: Item<'a>, module: Id) {
        for (place, import) in imports(item.header()).into_iter().enumerate() {
            let (kind, address) = (Kind::import(import.path), Address::of_import(item, place));
            let id = self.add(kind, address, module, visibility(item));
            match import.binding {
                Some(name) => self.bind(module, name, id),
                None => self.module_mut(module).globs.push(id),
            }
        }
    }

    /// This runs after every macro is indexed. A call then gets the names that it may define.
    fn add_outline(&mut self, id: Id) {
        let (Some((item, _)), Node { module, krate, .. }) = (self.item(id), &self.nodes[id]) else {
            return;
        };
        let (module, krate) = (*module, *krate);
        if item.kind == ItemKind::MacroRules {
            return;
        }
        let outline = Outline::of(item.trees, &|name| self.rules_of(module, name));
        self.guesses
            .extend(find_attribute(item.trees, "cfg").map(|_| id));
        if matches!(item.kind, ItemKind::MacroCall | ItemKind::ExternBlock) {
            self.guesses.insert(id);
            for &name in &outline.names {
                self.bind(module, name, id);
                // The macro that it defines may be exported.
                if outline.keywords.contains("macro_rules") && module != krate {
                    self.bind(krate, name, id);
                }
            }
        }
        self.nodes[id].kind = Kind::Item(item, Box::new(outline));
    }

    fn add(&mut self, kind: Kind<'a>, address: Address, module: Id, visibility: Visibility) -> Id {
        let id = self.nodes.len();
        self.nodes.push(Node {
            kind,
            address,
            module,
            krate: self.nodes[module].krate,
            visibility,
        });
        self.module_mut(module).nodes.push(id);
        id
    }

    fn bind(&mut self, module: Id, name: &'a str, id: Id) {
        self.module_mut(module)
            .names
            .entry(name)
            .or_default()
            .push(id);
        self.named.entry(name).or_default().push(id);
    }

    fn module_mut(&mut self, id: Id) -> &mut Module<'a> {
        match &mut self.nodes[id].kind {
            Kind::Module(module) => module,
            _ => unreachable!("items stand in modules"),
        }
    }
}

fn visibility(item: Item) -> Visibility {
    let start = after_attributes(item.trees, false);
    match (
        item.kind,
        text_at(item.trees, start),
        text_at(item.trees, start + 1),
    ) {
        (ItemKind::MacroRules | ItemKind::MacroCall | ItemKind::ExternBlock, ..) => {
            Visibility::Public
        }
        (_, "pub", "(") => Visibility::Restricted,
        (_, "pub", _) => Visibility::Public,
        _ => Visibility::Private,
    }
}

/// Says whether an impl is no trait's, and all its members are understood.
fn is_inherent(item: Item) -> bool {
    let keyword = outside_angles(item.header(), |text| matches!(text, "for" | "where"));
    let is_understood = items(item.body())
        .map(|member| member.trees.len())
        .sum::<usize>()
        == item.body().len();
    is_understood && keyword.map_or(true, |index| item.header()[index].text() == "where")
}

fn variants<'a>(item: Item<'a>) -> impl Iterator<Item = &'a str> {
    let variants = split_commas(if item.kind == ItemKind::Enum {
        item.body()
    } else {
        &[]
    });
    variants.filter_map(|variant| variant.get(after_attributes(variant, false))?.word())
}
