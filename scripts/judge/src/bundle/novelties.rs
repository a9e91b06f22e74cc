//! What clippy cannot tell about code for an older Rust: new syntax, and stand-ins for new methods.
//!
//! A finding is a compile error, so a doubtful place is passed over: code under a `cfg`, a macro's
//! definition, and the input of a macro that is not known to take expressions.

use super::syntax::item::{items, Item, ItemKind, Role};
use super::syntax::tree::{any, first_braces, text_at, text_back, walk, Group, Token, Tree};
use std::collections::HashSet;

const EXPRESSION_MACROS: [&str; 7] = [
    "assert", "format", "matches", "print", "println", "vec", "writeln",
];

#[derive(Default)]
pub struct Novelties {
    /// Each use of new syntax has its token, its description, and the N of the Rust 1.N that it needs.
    pub syntax: Vec<(Token, &'static str, u32)>,
    /// Where std lacks a method of one of these names, a call goes to the user's trait.
    pub trait_methods: HashSet<String>,
    own_macros: HashSet<String>,
}

impl Novelties {
    pub fn of(files: &[&Group]) -> Self {
        let mut found = Self::default();
        for file in files {
            walk(&file.trees, &mut |from| found.note_definition(from));
        }
        files.iter().for_each(|file| found.scan(&file.trees));
        found
    }

    fn note_definition(&mut self, from: &[Tree]) {
        let takes_self = |item: &Item| any(item.header(), |from| from[0].text() == "self");
        match from[0].text() {
            "macro_rules" => self.own_macros.extend([text_at(from, 2).to_owned()]),
            "trait" => {
                let members = items(first_braces(from));
                let methods =
                    members.filter(|item| item.kind == ItemKind::Named && takes_self(item));
                self.trait_methods
                    .extend(methods.map(|method| method.name().to_owned()));
            }
            _ => {}
        }
    }

    fn scan(&mut self, trees: &[Tree]) {
        let mut is_under_cfg = false;
        for (index, tree) in trees.iter().enumerate() {
            let (before, after) = (&trees[..index], &trees[index + 1..]);
            if is_under_cfg || tree.text() == "[" && text_at(tree.inside(), 0) == "cfg" {
                is_under_cfg = !matches!(tree.text(), ";" | "{") || text_at(after, 0) == "else";
                continue;
            }
            match (tree.text(), Role::after(before)) {
                ("const", _) if text_at(after, 0) == "{" => {
                    self.syntax
                        .push((tree.token().clone(), "a `const { }` block", 79));
                }
                ("=>", _) => self.scan_pattern(pattern_before_guard(last_part(before, "=>"))),
                ("let", _) if matches!(text_back(before, 1), "if" | "while") => {
                    self.scan_pattern(first_part(after, "="));
                }
                (_, Role::MacroDefinition(_)) => {}
                (_, Role::MacroInput(name))
                    if !EXPRESSION_MACROS.contains(&name) || self.own_macros.contains(name) => {}
                (_, Role::MacroInput("matches")) => {
                    self.scan_pattern(pattern_before_guard(tree.inside()));
                }
                _ => self.scan(tree.inside()),
            }
        }
    }

    fn scan_pattern(&mut self, pattern: &[Tree]) {
        let texts = Vec::from_iter(pattern.iter().map(Tree::text));
        let is_end =
            |text: &str| text.starts_with(|c: char| c.is_alphanumeric() || "'-".contains(c));
        for (index, tree) in pattern.iter().enumerate() {
            // The rest `..` and the open range `5..` have no end, and `..=` and `...` are older.
            match texts[..=index] {
                [.., ".", ".", ".", _] | [.., "!", _] => {}
                [.., ".", ".", end] if is_end(end) => {
                    let what = "a range pattern with `..` in place of `..=`";
                    self.syntax.push((tree.token().clone(), what, 80));
                }
                _ => self.scan_pattern(tree.inside()),
            }
        }
    }
}

/// Gives the pattern that ends these trees, or nothing if that may be a part of a guard.
///
/// ```text
/// f(0..3), 0..10 if ok                    gives  0..10
/// x if g::<A, B>(0..3)                    gives  nothing
/// ```
fn pattern_before_guard(trees: &[Tree]) -> &[Tree] {
    let mut parts = trees.rsplit(|tree| matches!(tree.text(), "," | "{"));
    let last = parts.next().unwrap_or_default();
    let has_if = |trees: &[Tree]| trees.iter().any(|tree| tree.text() == "if");
    match has_if(last) || !has_if(trees) {
        true => first_part(last, "if"),
        false => &[],
    }
}

fn first_part<'a>(trees: &'a [Tree], separator: &str) -> &'a [Tree] {
    let mut parts = trees.split(|tree| tree.text() == separator);
    parts.next().unwrap_or_default()
}

fn last_part<'a>(trees: &'a [Tree], separator: &str) -> &'a [Tree] {
    let mut parts = trees.rsplit(|tree| tree.text() == separator);
    parts.next().unwrap_or_default()
}
