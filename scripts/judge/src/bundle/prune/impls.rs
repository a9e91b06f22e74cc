//! Works out when an impl can matter: `impl Monoid for Sum` does only if `Monoid` and `Sum` are kept.
//!
//! Nothing names an impl, so a wrong "no" here would compile, and change what a program does.
//! Whatever is uncertain therefore sets no condition. Nor do the types in `<...>`: the compiler may
//! infer `Mark` from `impl Ends<Mark> for Vec<i64>` itself, so that impl needs only `Ends`.

use super::index::{Id, Index};
use super::outline::{is_in_prelude, may_declare, split_generics, Outline};
use super::resolve::path_at;
use crate::bundle::syntax::item::{outside_angles, ItemKind};
use crate::bundle::syntax::tree::{any, text_at, text_back, Tree};

/// An impl is needed only if at least one item of each of these lists is kept.
pub type Needs = Vec<Vec<Id>>;

/// These are types or traits of the bundle's crates, or `None` if we are unsure.
type Types = Option<Vec<Id>>;
/// Looks behind an alias. It gets the alias's module, its meaning and its generics.
type Behind<'a> = &'a dyn Fn(Id, &[Tree], &[Tree]) -> Types;

const MAX_ALIAS_DEPTH: usize = 8;

impl Index<'_> {
    pub fn needs_of_impl(&self, module: Id, header: &[Tree]) -> Needs {
        let (generics, rest) = split_generics(header);
        let end = rest.iter().position(|tree| tree.text() == "where");
        // The type comes last, and only it can be a parameter: `impl<T> Show for T` needs only
        // `Show`.
        rest[..end.unwrap_or(rest.len())]
            .rsplit(|tree| tree.text() == "for")
            .zip([generics, &[]])
            .filter_map(|(subject, generics)| self.outermost(module, subject, generics, 0))
            .collect()
    }

    /// Gives the needs of each impl that an item holds, or that a macro call makes.
    pub fn needs_of_outline(&self, module: Id, outline: &Outline) -> Vec<Needs> {
        let needs_of = |&header: &&[Tree]| {
            let mut needs = self.needs_of_impl(module, header);
            // An impl has to name a type or a trait of its own crate. If the header is all
            // parameters, as in `impl Add for $t`, then the call's input names it: `ops!(Mod7, Mod9)`
            // needs one of the two.
            if needs.is_empty() && any(header, |from| from[0].text() == "$") {
                let parts = outline.inputs.iter().chain([&header]);
                let named: Option<Needs> =
                    parts.map(|part| self.all_types(module, part, 0)).collect();
                let named = named.map(|lists| lists.concat());
                needs.extend(named.filter(|ids| !ids.is_empty()));
            }
            needs
        };
        outline.impls.iter().map(needs_of).collect()
    }

    /// Finds the type or trait that these trees are, if it is surely ours. `&mut Grid<T>` gives
    /// `Grid`, and so does `Alias` after `type Alias = Grid<u8>`. `Vec<Grid>` and `make!(Grid)` give
    /// `None`.
    fn outermost(&self, module: Id, trees: &[Tree], generics: &[Tree], depth: usize) -> Types {
        let is_prefix = |text: &str| matches!(text, "&" | "mut" | "dyn") || text.starts_with('\'');
        let from = &trees[trees.iter().position(|tree| !is_prefix(tree.text()))?..];
        let (found, name) = (self.find(module, from), from[0].text());
        let is_computed = text_at(from, 2 * path_at(from).len().max(1) - 1) == "!";
        let may_be_foreign = is_in_prelude(name) || found.iter().any(|&id| self.is_foreign(id));
        if may_be_foreign || is_computed || may_declare(generics, name) {
            return None;
        }
        let behind = |module, meaning: &[Tree], generics: &[Tree]| {
            self.outermost(module, meaning, generics, depth + 1)
        };
        self.types_among(found, depth, &behind)
            .filter(|types| !types.is_empty())
    }

    /// Finds our types and traits anywhere in these trees: `Vec<Grid>, u8` gives `Grid`. It gives
    /// `None` if one may be computed, as `<A as B>::C` or `make!()` is.
    fn all_types(&self, module: Id, trees: &[Tree], depth: usize) -> Types {
        let behind =
            |module, meaning: &[Tree], _: &[Tree]| self.all_types(module, meaning, depth + 1);
        let mut types = Vec::new();
        for (index, tree) in trees.iter().enumerate() {
            match (text_back(&trees[..index], 1), tree.text()) {
                (_, "as" | "!") => return None,
                ("$", _) => {}
                _ => types.extend(self.types_among(
                    self.find(module, &trees[index..]),
                    depth,
                    &behind,
                )?),
            }
            types.extend(self.all_types(module, tree.inside(), depth)?);
        }
        Some(types)
    }

    /// Gives what the path that starts these trees may name. `$crate` may be any crate.
    fn find(&self, module: Id, from: &[Tree]) -> Vec<Id> {
        let find = |module, from| self.resolve(module, &path_at(from)).definitions;
        match [text_at(from, 0), text_at(from, 1)] {
            ["$", "crate"] => {
                Vec::from_iter((0..self.crates.len()).flat_map(|root| find(root, &from[1..])))
            }
            _ => find(module, from),
        }
    }

    /// Keeps the types and traits among these, and looks behind `type A = B` to `B`. A macro call that
    /// may make an alias gives `None`.
    fn types_among(&self, found: Vec<Id>, depth: usize, behind: Behind) -> Types {
        let mut types = Vec::new();
        for id in found {
            let Some((item, _)) = self.item(id) else {
                continue;
            };
            let makes = |keyword: &&str| self.makes(id, keyword);
            if item.kind == ItemKind::Named && makes(&"type") && depth < MAX_ALIAS_DEPTH {
                let equals = outside_angles(item.header(), |text| text == "=")?;
                let (name, meaning) = item.header().split_at(equals);
                types.extend(behind(self.nodes[id].module, &meaning[1..], name)?);
            } else if ["struct", "enum", "union", "trait"].iter().any(makes) && !makes(&"use") {
                types.push(id);
            } else if ["type", "use"].iter().any(makes) {
                return None;
            }
        }
        Some(types)
    }
}
