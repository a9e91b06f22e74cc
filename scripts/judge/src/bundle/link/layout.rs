//! Where each crate stands in the bundle, and how it names its dependencies there.
//!
//! A library becomes a module at the bundle's root: `crate::NAME`, or `crate::bundled_NAME` if its
//! name may mean something else there. Cargo lets any module name a dependency, and lets local names
//! hide it. A glob import of `crate::NAME_imports` does just that.

use super::export::Export;
use super::macros::Macros;
use crate::bundle::load::part::{Crate, SOLUTION};
use crate::bundle::syntax::item::{find_attribute, items, Item, ItemKind};
use crate::bundle::syntax::tree::{any, text_at, text_back, walk, Group, Tree};
use crate::bundle::syntax::use_tree::imports;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// The macros of std that a library may replace. A glob import cannot hide them.
pub const STD_MACROS: [&str; 19] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "matches",
    "panic",
    "print",
    "println",
    "todo",
    "unreachable",
    "vec",
    "write",
    "writeln",
];

pub struct Layout {
    pub crates: Vec<Placement>,
}

pub struct Placement {
    pub module: String,
    /// This follows `crate` in the path to the crate's root. For the solution it is empty.
    pub root: String,
    pub imports_module: String,
    imports: BTreeSet<String>,
    /// These are the crate names that `imports` bind.
    pub names: BTreeSet<String>,
    /// Each macro that `#[macro_use] extern crate` brings in is here with its library.
    macros: BTreeMap<String, usize>,
    /// These are left out of `macros`, since the crate defines them too, and an import would be
    /// ambiguous.
    redefined_macros: BTreeMap<String, usize>,
    /// This is set if a module may need the imports without having any of the names in it.
    pub needed_everywhere: bool,
}

impl Layout {
    pub fn new(crates: &[Crate], files: &[Group], macros: &Macros) -> Self {
        let mut taken = HashSet::new();
        walk(&files[SOLUTION].trees, &mut |from| {
            taken.extend(from[0].word().map(str::to_owned))
        });
        taken.extend(macros.words.iter().cloned());
        let mut fresh = |mut name: String| {
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            name
        };
        let bound = names_that_may_be_bound(files);
        let mut modules = vec!["main".to_owned()];
        for (index, library) in crates.iter().enumerate().skip(1) {
            let mut own_names = crates[SOLUTION].dependencies.iter();
            modules.push(match own_names.find(|(_, &place)| place == index) {
                Some((name, _)) if !bound.contains(name.as_str()) => name.clone(),
                _ => fresh(format!("bundled_{}", library.name)),
            });
        }
        let place = |(index, owner): (usize, &Crate)| {
            let module = modules[index].clone();
            let mut placement = Placement {
                root: match index {
                    SOLUTION => String::new(),
                    _ => format!("::{module}"),
                },
                imports_module: fresh(format!("{module}_imports")),
                module,
                imports: BTreeSet::new(),
                names: BTreeSet::new(),
                macros: BTreeMap::new(),
                redefined_macros: BTreeMap::new(),
                needed_everywhere: false,
            };
            for (name, &library) in &owner.dependencies {
                placement.bind("pub use super::", &modules[library], name);
            }
            for item in items(&files[index].trees).filter(|item| item.kind == ItemKind::ExternCrate)
            {
                // At a crate's root, `extern crate a as b` makes `b` a name for all its modules.
                let alias = text_back(item.trees, 2);
                match owner.dependencies.get(item.name()) {
                    Some(&library) => {
                        placement.bind("pub use super::", &modules[library], alias);
                        let offered = macros.offered_by(library, crates, files);
                        placement.use_macros(item, library, &offered, &macros.defined[index]);
                    }
                    None if index == SOLUTION => {}
                    None if item.name() == "self" => {
                        placement.bind("pub use super::", &modules[index], alias)
                    }
                    None => placement.bind("pub extern crate ", item.name(), alias),
                }
            }
            let is_in_macro = |name| macros.words.contains(name);
            placement.needed_everywhere |= placement.names.iter().any(is_in_macro);
            placement
        };
        let crates = crates.iter().enumerate().map(place).collect();
        Self { crates }
    }

    /// Gives the declarations in a crate's imports module, given each crate's exported macros.
    pub fn declarations(&self, owner: usize, exports: &[Vec<Export>]) -> Vec<String> {
        let mut lines = Vec::from_iter(self.crates[owner].imports.iter().cloned());
        for (name, &library) in &self.crates[owner].macros {
            let root = format!("super::{}", self.crates[library].module);
            let is_named = |export: &&Export| export.name == *name;
            let own = Vec::from_iter(exports[library].iter().filter(is_named));
            if own.is_empty() {
                // The library only passes this macro on.
                lines.push(format!("pub(crate) use {root}::{name};"));
            }
            lines.extend(own.iter().map(|export| export.import_from(&root)));
        }
        lines
    }

    /// Gives a forwarding macro for each library macro that the crate redefines. It goes at the crate's
    /// start, so calls before the crate's own definition reach the library.
    pub fn forwarding_macros(&self, owner: usize) -> String {
        let forwarder = |(name, &library): (&String, &usize)| {
            let path = format!("$crate{}::{name}", self.crates[library].root);
            format!("\n#[allow(unused_macros)]\nmacro_rules! {name} {{ ($($all:tt)*) => {{ {path}! {{ $($all)* }} }} }}\n")
        };
        self.crates[owner]
            .redefined_macros
            .iter()
            .map(forwarder)
            .collect()
    }

    pub fn imports_of(&self, owner: usize) -> String {
        format!("crate::{}", self.crates[owner].imports_module)
    }

    /// Says whether the solution's root has all its libraries under their own names, with no import.
    pub fn is_root_complete(&self) -> bool {
        let solution = &self.crates[SOLUTION];
        let is_module = |name: &String| self.crates[1..].iter().any(|one| one.module == *name);
        solution.macros.is_empty() && solution.names.iter().all(is_module)
    }

    /// Says whether `#[macro_use] extern crate` brings this macro into any crate.
    pub fn imports_macro(&self, name: &str) -> bool {
        self.crates.iter().any(|one| one.macros.contains_key(name))
    }
}

/// Gives each word that stands anywhere but at the start of a path, or that `a::{self}` imports. Any
/// other word can name nothing but a crate.
fn names_that_may_be_bound(files: &[Group]) -> HashSet<&str> {
    let mut names = HashSet::new();
    for file in files {
        walk(&file.trees, &mut |from| {
            let list = from.get(2).map_or(&[][..], Tree::inside);
            let imports_self = list.iter().any(|tree| tree.text() == "self");
            if text_at(from, 1) != "::" || imports_self {
                names.extend(from[0].word());
            }
        });
    }
    names
}

impl Placement {
    fn bind(&mut self, declaration: &str, target: &str, name: &str) {
        if name != "_" && self.names.insert(name.to_owned()) {
            self.imports.insert(match name == target {
                true => format!("{declaration}{target};"),
                false => format!("{declaration}{target} as {name};"),
            });
        }
    }

    fn use_macros(
        &mut self,
        extern_crate: Item,
        library: usize,
        offered: &BTreeSet<String>,
        own: &HashSet<String>,
    ) {
        let Some((_, attribute)) = find_attribute(extern_crate.trees, "macro_use") else {
            return;
        };
        let listed = Vec::from_iter(attribute.arguments().iter().filter_map(Tree::word));
        let is_wanted = |name: &&String| listed.is_empty() || listed.contains(&name.as_str());
        for name in offered.iter().filter(is_wanted) {
            if own.contains(name) {
                self.redefined_macros.insert(name.clone(), library);
            } else {
                self.macros.insert(name.clone(), library);
                self.needed_everywhere = true;
            }
        }
    }

    /// Gives the macros that hide one of std's, and that this module does not import by itself.
    pub fn overrides_in(&self, module: &[Tree]) -> Vec<&str> {
        let is_imported = |name| {
            let uses = items(module).filter(|item| item.kind == ItemKind::Use);
            let mut own = uses.flat_map(|item| imports(item.header()));
            own.any(|import| import.binding == Some(name))
        };
        let overrides = |&name: &&'static str| self.macros.contains_key(name) && !is_imported(name);
        STD_MACROS.into_iter().filter(overrides).collect()
    }

    pub fn is_needed_in(&self, module: &[Tree]) -> bool {
        self.needed_everywhere
            || any(module, |from| {
                from[0].word().is_some_and(|word| self.names.contains(word))
            })
    }
}
