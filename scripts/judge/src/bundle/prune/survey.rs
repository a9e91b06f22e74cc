//! What the names in the libraries stand for, as far as one can tell without resolving paths.

use crate::bundle::syntax::item::{after_attributes, items, outside_angles, ItemKind};
use crate::bundle::syntax::tree::{split_commas, text_at, walk, Tree};
use crate::bundle::syntax::use_tree::{imports, Import};
use std::collections::{HashMap, HashSet};

/// Common names in std that are no traits. Any other could be one, and act without being named.
const STD_TYPES: [&str; 26] = [
    "Arc",
    "BTreeMap",
    "BTreeSet",
    "BinaryHeap",
    "BufReader",
    "BufWriter",
    "Cell",
    "Cow",
    "Duration",
    "Entry",
    "ErrorKind",
    "ExitCode",
    "Formatter",
    "HashMap",
    "HashSet",
    "Instant",
    "Mutex",
    "Ordering",
    "PhantomData",
    "Range",
    "RangeInclusive",
    "Rc",
    "RefCell",
    "Reverse",
    "VecDeque",
    "Wrapping",
];

#[derive(Default)]
pub struct Survey<'a> {
    pub modules: HashSet<&'a str>,
    /// Each trait's members.
    pub traits: HashMap<&'a str, Vec<&'a str>>,
    /// Each enum's variants.
    pub enums: HashMap<&'a str, Vec<&'a str>>,
    /// What some `use` imports everything of.
    pub globbed: HashSet<&'a str>,
    structs: HashSet<&'a str>,
    /// Functions, constants and type aliases.
    others: HashSet<&'a str>,
    /// Names that somewhere stand for an item of std, or for an item of another name.
    borrowed: HashSet<&'a str>,
}

impl<'a> Survey<'a> {
    pub fn add_module(&mut self, body: &'a [Tree]) {
        for item in items(body) {
            let name = item.name();
            match item.kind {
                ItemKind::Module => {
                    self.modules.insert(name);
                    self.add_module(item.body());
                }
                ItemKind::Trait => {
                    let members = items(item.body()).map(|member| member.name());
                    self.traits.entry(name).or_default().extend(members);
                }
                ItemKind::Enum => {
                    let variants = split_commas(item.body());
                    let names = variants.filter_map(|variant| {
                        variant.get(after_attributes(variant, false))?.word()
                    });
                    self.enums.entry(name).or_default().extend(names);
                }
                ItemKind::Struct => self.structs.extend([name]),
                ItemKind::Named => self.others.extend([name]),
                ItemKind::Use => imports(item.header())
                    .iter()
                    .for_each(|import| self.add_import(import)),
                _ => {}
            }
        }
    }

    fn add_import(&mut self, import: &Import<'a>) {
        match import.binding {
            None => self.globbed.extend([import.target()]),
            Some(name) if import.is_from_std() || name != import.target() => {
                self.borrowed.extend([name])
            }
            Some(_) => {}
        }
    }

    fn is_type(&self, name: &str) -> bool {
        self.structs.contains(name)
            || self.enums.contains_key(name)
            || self.traits.contains_key(name)
    }

    /// Whether an import could bring in a trait that the libraries do not define under that name.
    pub fn may_be_foreign_trait(&self, import: &Import) -> bool {
        let name = import.target();
        let is_own = !import.is_from_std()
            && !self.borrowed.contains(name)
            && (self.is_type(name) || self.others.contains(name));
        let looks_like_type = name.starts_with(char::is_uppercase) && !name.contains('_');
        import.binding == Some("_") && !is_own
            || looks_like_type && !is_own && !STD_TYPES.contains(&name)
    }

    /// The library types and traits without which an impl with this header cannot act.
    pub fn subjects_of_impl(&self, header: &'a [Tree]) -> Vec<&'a str> {
        let generics = match text_at(header, 0) {
            "<" => outside_angles(header, |text| text == ">").map_or(0, |close| close + 1),
            _ => 0,
        };
        let (generics, rest) = header.split_at(generics);
        let subject = rest
            .split(|tree| tree.text() == "where")
            .next()
            .unwrap_or_default();
        let parameters = generics
            .windows(2)
            .filter(|pair| matches!(pair[0].text(), "<" | "," | "const"));
        let mut foreign: Vec<&str> = parameters.filter_map(|pair| pair[1].word()).collect();
        let (mut names, mut is_computed) = (Vec::new(), false);
        walk(subject, &mut |from| match from[0].word() {
            Some("as") => is_computed = true,
            Some("std" | "core" | "alloc") => {
                let path = from
                    .iter()
                    .take_while(|tree| tree.word().is_some() || tree.text() == "::");
                foreign.extend(
                    path.take_while(|tree| tree.text() != "for")
                        .filter_map(Tree::word),
                );
            }
            name => {
                is_computed |= matches!(from[0].text(), "!" | "{");
                names.extend(name);
            }
        });
        let is_certain = |name: &str| !self.others.contains(name) && !self.borrowed.contains(name);
        names.retain(|name| {
            !is_computed && self.is_type(name) && is_certain(name) && !foreign.contains(name)
        });
        names
    }
}
