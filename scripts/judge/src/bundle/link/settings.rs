//! Keeps each crate's own settings, such as lint levels, from reaching the other crates.

use crate::bundle::syntax::item::{attributes, Attribute};
use crate::bundle::syntax::literal::string_value;
use crate::bundle::syntax::tree::{split_commas, text_at, walk, Group, Tree};
use std::collections::BTreeSet;

/// Attributes that only a crate's root may have, or that would reach past a module.
const CRATE_LEVEL: [&str; 9] = [
    "crate_name",
    "crate_type",
    "feature",
    "macro_use",
    "no_builtins",
    "no_main",
    "no_std",
    "recursion_limit",
    "type_length_limit",
];

/// Gives the lints that the libraries' module has to allow, to undo the solution's levels.
pub fn lints_to_allow(solution: &Group) -> String {
    let mut lints = BTreeSet::from(["warnings".to_owned()]);
    for (_, attribute) in attributes(&solution.trees, true) {
        walk(attribute.body, &mut |from| {
            if matches!(from[0].text(), "deny" | "forbid") && text_at(from, 1) == "(" {
                let names = split_commas(from[1].inside()).filter(|lint| text_at(lint, 1) != "=");
                lints.extend(names.map(|lint| lint.iter().map(Tree::text).collect()));
            }
        });
    }
    Vec::from_iter(lints).join(", ")
}

/// Turns `forbid`, which nothing can undo, into `deny`. With `to_warnings`, both become `warn`:
/// rustc spares another crate's macros from lints, and in a bundle there is no other crate.
pub fn soften_lints(trees: &mut [Tree], to_warnings: bool, in_attribute: bool) {
    let mut attribute_end = 0;
    for index in 0..trees.len() {
        if let Some(attribute) = Attribute::at(&trees[index..]) {
            attribute_end = index + attribute.length;
        }
        let is_level = in_attribute && text_at(trees, index + 1) == "(";
        match &mut trees[index] {
            Tree::Group(group) => soften_lints(
                &mut group.trees,
                to_warnings,
                in_attribute || index < attribute_end,
            ),
            Tree::Token(level) if is_level && matches!(level.text.as_str(), "deny" | "forbid") => {
                level.text = if to_warnings { "warn" } else { "deny" }.to_owned();
            }
            Tree::Token(_) => {}
        }
    }
}

pub fn recursion_limit(file: &Group) -> Option<u64> {
    let (_, attribute) =
        attributes(&file.trees, true).find(|(_, found)| found.name() == "recursion_limit")?;
    string_value(attribute.body.last()?)?.parse().ok()
}

pub fn drop_crate_attributes(library: &mut Group) {
    let is_crate_level = |attribute: &Attribute| {
        let mut conditional = split_commas(attribute.arguments()).skip(1);
        CRATE_LEVEL.contains(&attribute.name())
            || attribute.name() == "cfg_attr"
                && conditional.any(|body| CRATE_LEVEL.contains(&body[0].text()))
    };
    let found = attributes(&library.trees, true).filter(|(_, attribute)| is_crate_level(attribute));
    let ranges: Vec<_> = found
        .map(|(index, attribute)| index..index + attribute.length)
        .collect();
    for range in ranges.into_iter().rev() {
        library.trees.drain(range);
    }
}
