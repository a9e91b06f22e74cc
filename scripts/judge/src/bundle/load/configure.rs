//! Settles the `cfg`s that only cargo knows, and drops what they turn off.
//!
//! Features, `test` and our own `pasted` are decided here. The rest, such as the target, is left
//! to the judge.

use super::scope::{Position, Scope};
use crate::base::error::Result;
use crate::bundle::syntax::item::{
    after_attributes, attributes, outside_angles, through_semicolon,
};
use crate::bundle::syntax::item::{Attribute, Item, ItemKind};
use crate::bundle::syntax::predicate::Predicate;
use crate::bundle::syntax::print::to_text;
use crate::bundle::syntax::tree::{
    any, snippet, split_commas, text_at, text_back, Group, Token, Tree,
};

impl Scope<'_> {
    pub fn evaluate(&self, predicate: &[Tree]) -> Predicate {
        Predicate::evaluate(predicate, &|name, value| match (name, value) {
            ("feature", Some(feature)) => Some(self.owner.features.contains(feature)),
            ("test" | "doc" | "doctest", None) => Some(false),
            ("pasted", None) => Some(true),
            _ => None,
        })
    }

    /// Works on the trees of this group, and not on the groups among them.
    pub fn configure(&self, group: &mut Group) -> Result<()> {
        if (0..group.trees.len()).any(|index| Attribute::at(&group.trees[index..]).is_some()) {
            self.rewrite_attributes(group)?;
            if self.position == Position::Code {
                self.drop_disabled(group);
            }
        }
        Ok(())
    }

    fn rewrite_attributes(&self, group: &mut Group) -> Result<()> {
        let mut rest = std::mem::take(&mut group.trees).into_iter();
        while let Some(first) = rest.as_slice().first() {
            let Some(attribute) = Attribute::at(rest.as_slice()) else {
                group.trees.extend(rest.next());
                continue;
            };
            let length = attribute.length;
            let Some(bodies) = self.rewrite(attribute.body) else {
                group.trees.extend(rest.by_ref().take(length));
                continue;
            };
            let opening = if attribute.inner { "#![" } else { "#[" };
            let text = Vec::from_iter(bodies.iter().map(|body| format!("{opening}{body}]")));
            let mut replacement = snippet(&text.join(" "))?;
            let (first, inner) = (first.token().clone(), attribute.inner);
            rest.nth(length - 1);
            match (replacement.first_mut(), rest.as_mut_slice().first_mut()) {
                (Some(hash), _) => {
                    (hash.token_mut().lead, hash.token_mut().place) = (first.lead, first.place);
                }
                (None, Some(next)) if !inner && !first.lead.is_empty() => {
                    let lead = &mut next.token_mut().lead;
                    *lead = first.lead + lead.trim_start();
                }
                (None, next) => keep_comments(&first.lead, next, &mut group.close),
            }
            group.trees.append(&mut replacement);
        }
        Ok(())
    }

    /// Gives the attribute bodies that replace this one, or `None` if it stays as it is.
    fn rewrite(&self, body: &[Tree]) -> Option<Vec<String>> {
        let removable =
            self.position != Position::MacroInput && !any(body, |from| from[0].text() == "$");
        let arguments = body.get(1).map_or(&[][..], Tree::inside);
        match body.first().map_or("doc", Tree::text) {
            "doc" | "warn" | "deny" | "forbid" if self.is_library && removable => Some(Vec::new()),
            // The library's `deny` has been dropped, so nothing turns this lint on.
            "allow" if self.is_library && removable && to_text(arguments) == "unsafe_code" => {
                Some(Vec::new())
            }
            "cfg" => match self.evaluate(arguments) {
                Predicate::Known(true) if self.position == Position::Code => Some(Vec::new()),
                left => mentions_feature(arguments).then(|| vec![format!("cfg({})", left.text())]),
            },
            "cfg_attr" => {
                let comma = arguments.iter().position(|tree| tree.text() == ",")?;
                let condition = self.evaluate(&arguments[..comma]);
                let rest = &arguments[comma + 1..];
                if !removable {
                    let body = format!("cfg_attr({},{})", condition.text(), to_text(rest));
                    return mentions_feature(arguments).then(|| vec![body]);
                }
                let bodies = split_commas(rest).flat_map(|body| {
                    let unchanged = || vec![to_text(body).trim_start().to_owned()];
                    self.rewrite(body).unwrap_or_else(unchanged)
                });
                Some(match condition {
                    Predicate::Known(false) => Vec::new(),
                    Predicate::Known(true) => bodies.collect(),
                    Predicate::Open(open) => bodies
                        .map(|body| format!("cfg_attr({open}, {body})"))
                        .collect(),
                })
            }
            _ => None,
        }
    }

    /// Says whether the inner or outer attributes that start `trees` turn their owner off.
    pub fn is_disabled(&self, trees: &[Tree], inner: bool) -> bool {
        attributes(trees, inner).any(|(_, attribute)| match attribute.name() {
            "cfg" => self.evaluate(attribute.arguments()) == Predicate::Known(false),
            name => matches!(name, "test" | "bench"),
        })
    }

    fn drop_disabled(&self, group: &mut Group) {
        let mut rest = std::mem::take(&mut group.trees).into_iter();
        while let trees @ [first, ..] = rest.as_slice() {
            let disabled = self.is_disabled(trees, false);
            let Some(length) = disabled.then(|| element_length(trees)).flatten() else {
                let length = after_attributes(trees, false).max(1);
                group.trees.extend(rest.by_ref().take(length));
                continue;
            };
            let lead = first.token().lead.clone();
            rest.nth(length - 1);
            keep_comments(&lead, rest.as_mut_slice().first_mut(), &mut group.close);
        }
    }
}

pub fn mentions_feature(trees: &[Tree]) -> bool {
    any(trees, |from| from[0].text() == "feature")
}

/// The author's comments before something that is dropped may be about the code above it.
/// They go before the `next` tree, or else before the group's end.
fn keep_comments(dropped_lead: &str, next: Option<&mut Tree>, close: &mut Token) {
    let comments = dropped_lead.trim_end();
    let lead = &mut next.map_or(close, Tree::token_mut).lead;
    if !comments.is_empty() {
        *lead = format!("{comments}\n{}", lead.strip_prefix('\n').unwrap_or(lead));
    }
}

/// Gives the length of the item, statement or field that starts `trees`, where that is certain.
/// Anything else keeps its false `cfg`, and the compiler drops it.
fn element_length(trees: &[Tree]) -> Option<usize> {
    if let Some(item) = Item::at(trees) {
        let goes_on = item.kind == ItemKind::MacroCall
            && text_back(item.trees, 1) != ";"
            && matches!(
                text_at(trees, item.trees.len()),
                "." | "?" | "," | "=>" | "|" | "if"
            );
        let is_expression =
            item.kind == ItemKind::MacroCall && matches!(text_back(item.trees, 1), "(" | "[");
        return (!goes_on && !is_expression).then_some(item.trees.len());
    }
    let start = after_attributes(trees, false);
    let rest = &trees[start..];
    let length = match [0, 1, 2].map(|index| text_at(rest, index)) {
        ["let", ..] => through_semicolon(rest)?,
        ["{", next, _]
            if next.is_empty()
                || next == "#"
                || rest[1].word().is_some_and(|word| word != "as") =>
        {
            1
        }
        // Only a field's type can follow `pub name:`. A bare `name:` may start an expression.
        ["pub", ..] if rest.iter().take(4).any(|tree| tree.text() == ":") => {
            outside_angles(rest, |text| text == ",").map_or(rest.len(), |comma| comma + 1)
        }
        _ => {
            // Nothing in a simple statement or field can hide the `;` or `,` that ends it.
            let end = rest
                .iter()
                .position(|tree| matches!(tree.text(), ";" | "," | "{" | "<" | ">" | "|"))?;
            matches!(rest[end].text(), ";" | ",").then_some(end + 1)?
        }
    };
    Some(start + length)
}
