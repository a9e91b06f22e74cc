//! When an impl can matter: only if kept code has every library type and trait in its header.
//!
//! Nothing names an impl, so a wrong "no" here would compile, and change what a program does.
//! Whatever is uncertain therefore sets no condition.

use super::index::{Id, Index};
use super::outline::Outline;
use super::resolve::path_at;
use crate::bundle::syntax::item::{is_keyword, outside_angles, ItemKind};
use crate::bundle::syntax::tree::{any, text_at, text_back, Tree};

/// One of each list has to be kept.
pub type Needs = Vec<Vec<Id>>;

const MAX_ALIAS_DEPTH: usize = 8;

/// The types and traits that some trees name.
#[derive(Default)]
struct Subjects {
    own: Needs,
    has_foreign: bool,
    /// Whether they may also stand for one of ours that is not in `own`.
    has_unknown: bool,
}

impl Index<'_> {
    pub fn needs_of_impl(&self, module: Id, header: &[Tree]) -> Needs {
        let generics = match text_at(header, 0) {
            "<" => outside_angles(header, |text| text == ">").map_or(0, |close| close + 1),
            _ => 0,
        };
        let (generics, rest) = header.split_at(generics);
        let subject = rest
            .split(|tree| tree.text() == "where")
            .next()
            .unwrap_or_default();
        self.subjects(module, subject, &parameters(generics), 0).own
    }

    /// The needs of each impl that a macro call makes.
    pub fn needs_of_call(&self, module: Id, call: &Outline) -> Vec<Needs> {
        let inputs: Vec<_> = call
            .inputs
            .iter()
            .map(|input| self.subjects(module, input, &[], 0))
            .collect();
        let passed: Vec<Id> = inputs.iter().flat_map(|input| input.own.concat()).collect();
        let is_complete = !passed.is_empty() && inputs.iter().all(|input| !input.has_unknown);
        let passes_foreign = inputs.iter().any(|input| input.has_foreign);
        let needs_of = |header: &&[Tree]| {
            let mut needs = self.needs_of_impl(module, header);
            let takes_input = header.is_empty() || any(header, |from| from[0].text() == "$");
            // Each impl has a type or a trait of its own crate. If its header names none, the input does.
            if takes_input
                && is_complete
                && (needs.is_empty() || !passes_foreign && !has_fixed_type(header))
            {
                needs.push(passed.clone());
            }
            needs
        };
        call.impls.iter().map(needs_of).collect()
    }

    fn subjects(&self, module: Id, trees: &[Tree], parameters: &[&str], depth: usize) -> Subjects {
        let mut subjects = Subjects::default();
        let mut index = 0;
        while let from @ [tree, ..] = &trees[index..] {
            let (previous, path) = (text_back(&trees[..index], 1), path_at(from));
            let follows_name = index > 0
                && (trees[index - 1]
                    .word()
                    .is_some_and(|word| !is_keyword(word))
                    || previous == "::");
            // A type that is computed need not be any of those that it is computed from.
            let computed = match tree.text() {
                "<" if !follows_name => qualified_type(from).unwrap_or(0),
                _ if text_at(from, 1) == "!" => from.len().min(3),
                _ => 0,
            };
            if computed > 0 || depth > MAX_ALIAS_DEPTH {
                subjects.has_unknown = true;
            } else if path.is_empty() && previous != "$" {
                let inner = self.subjects(module, tree.inside(), parameters, depth);
                subjects.own.extend(inner.own);
                subjects.has_foreign |= inner.has_foreign;
                subjects.has_unknown |= inner.has_unknown;
            } else if previous == "::" {
                subjects.has_unknown |= index == 1;
            } else if previous != "$" {
                match self
                    .types_named(module, &path, depth)
                    .filter(|_| !parameters.contains(&path[0]))
                {
                    Some(types) => subjects.own.push(types),
                    None => subjects.has_foreign = true,
                }
            }
            index += computed.max(1);
        }
        subjects
    }

    /// `None` unless the path surely means one of these types or traits, or is built from one.
    fn types_named(&self, module: Id, path: &[&str], depth: usize) -> Option<Vec<Id>> {
        let (found, mut types) = (self.resolve(module, path), Vec::new());
        for id in found.definitions {
            let Some((item, _)) = self.item(id) else {
                continue;
            };
            if item.kind == ItemKind::MacroCall
                && (self.makes(id, "use")
                    || !["struct", "enum", "union", "trait"]
                        .iter()
                        .any(|kind| self.makes(id, kind)))
            {
                return None;
            } else if item.kind == ItemKind::Named && self.makes(id, "type") {
                let equals = outside_angles(item.header(), |text| text == "=")?;
                let (name, meaning) = item.header().split_at(equals);
                let behind =
                    self.subjects(self.nodes[id].module, meaning, &parameters(name), depth + 1);
                types.extend(behind.own.first()?);
            } else if !matches!(item.kind, ItemKind::Named | ItemKind::MacroRules) {
                types.push(id);
            }
        }
        (!found.may_be_foreign && !types.is_empty()).then_some(types)
    }
}

/// The length of the `<Type as Trait>` that starts these trees.
fn qualified_type(trees: &[Tree]) -> Option<usize> {
    let length = outside_angles(trees, |text| text == ">")? + 1;
    trees[..length]
        .iter()
        .any(|tree| tree.text() == "as")
        .then_some(length)
}

fn parameters(generics: &[Tree]) -> Vec<&str> {
    let pairs = generics
        .windows(2)
        .filter(|pair| matches!(pair[0].text(), "<" | "," | "const"));
    pairs.filter_map(|pair| pair[1].word()).collect()
}

/// Whether the type that the impl is for is written out, and is no macro parameter.
fn has_fixed_type(header: &[Tree]) -> bool {
    header
        .rsplit(|tree| tree.text() == "for")
        .next()
        .is_some_and(|subject| text_at(subject, 0) != "$")
}
