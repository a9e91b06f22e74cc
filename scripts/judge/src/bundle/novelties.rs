//! Finds code that compiles here and not on the judge, where clippy cannot: new syntax, and Unix-only std.
//!
//! A finding is a compile error, so a doubtful place is skipped: code under a `cfg` that may be off
//! on the judge, a macro's definition, and the input of a macro that is not known to take expressions.

use super::syntax::item::Role;
use super::syntax::predicate::Predicate;
use super::syntax::tree::{text_at, text_back, walk, Group, Token, Tree};
use super::syntax::use_tree::imports;
use super::traps::evaluate_on;
use crate::problem::judges::Judge;
use std::collections::HashSet;

const EXPRESSION_MACROS: [&str; 7] = [
    "assert", "format", "matches", "print", "println", "vec", "writeln",
];
/// The modules of `std::os` that Windows lacks, and that Linux or macOS has.
const UNIX_MODULES: [&str; 4] = ["unix", "fd", "linux", "macos"];

pub struct NewSyntax {
    pub token: Token,
    pub description: &'static str,
    /// The N of the first Rust 1.N that has it.
    pub since: u32,
}

#[derive(Default)]
pub struct Novelties {
    pub syntax: Vec<NewSyntax>,
    /// Each path into a Unix-only module of `std::os` has its token here, and that module's name.
    pub unix_paths: Vec<(Token, String)>,
    judge: Option<Judge>,
    own_macros: HashSet<String>,
    /// This is set if `os` may be a module of the user's, and not std's.
    has_own_os: bool,
}

impl Novelties {
    pub fn of(files: &[&Group], judge: Option<Judge>) -> Self {
        let mut found = Self {
            judge,
            ..Self::default()
        };
        for file in files {
            walk(&file.trees, &mut |from| found.note_definition(from));
        }
        files.iter().for_each(|file| found.scan(&file.trees));
        found
    }

    fn note_definition(&mut self, from: &[Tree]) {
        match [0, 1].map(|index| text_at(from, index)) {
            ["macro_rules", "!"] => self.own_macros.extend([text_at(from, 2).to_owned()]),
            ["mod" | "as", "os"] => self.has_own_os = true,
            _ => {}
        }
    }

    fn add_syntax(&mut self, tree: &Tree, description: &'static str, since: u32) {
        self.syntax.push(NewSyntax {
            token: tree.token().clone(),
            description,
            since,
        });
    }

    fn scan(&mut self, trees: &[Tree]) {
        let mut is_skipping = false;
        for (index, tree) in trees.iter().enumerate() {
            let (before, after) = (&trees[..index], &trees[index + 1..]);
            if is_skipping {
                is_skipping = !ends_statement(tree, after);
            } else if !self.is_doubtful_cfg(tree) {
                self.scan_tree(before, tree, after);
            } else if text_back(before, 1) == "!" {
                // `#![cfg(...)]` applies to the whole module or block.
                return;
            } else {
                is_skipping = true;
            }
        }
    }

    fn is_doubtful_cfg(&self, tree: &Tree) -> bool {
        match tree.inside() {
            [name, predicate] if tree.text() == "[" && name.text() == "cfg" => {
                evaluate_on(self.judge, predicate.inside()) != Predicate::Known(true)
            }
            _ => false,
        }
    }

    fn scan_tree(&mut self, before: &[Tree], tree: &Tree, after: &[Tree]) {
        match (tree.text(), Role::after(before)) {
            ("const", _) if text_at(after, 0) == "{" => {
                self.add_syntax(tree, "a `const { }` block", 79)
            }
            ("_", _) if text_back(before, 1) == ";" && after.is_empty() => {
                self.add_syntax(tree, "`_` as an array's length", 89)
            }
            ("=>", _) => self.scan_arm(last_part(before, "=>")),
            ("let", _) if matches!(text_back(before, 1), "if" | "while") => {
                self.scan_pattern(first_part(after, "="));
            }
            ("os", _) if text_at(after, 0) == "::" => self.scan_os_path(tree, &after[1..]),
            (_, Role::MacroDefinition(_)) => {}
            (_, Role::MacroInput("cfg_select")) if !self.own_macros.contains("cfg_select") => {
                self.add_syntax(tree, "`cfg_select!`", 95)
            }
            (_, Role::MacroInput(name))
                if !EXPRESSION_MACROS.contains(&name) || self.own_macros.contains(name) => {}
            (_, Role::MacroInput("matches")) => self.scan_arm(tree.inside()),
            _ => self.scan(tree.inside()),
        }
    }

    /// Takes what follows `os::`, which may be a list in a `use`.
    fn scan_os_path(&mut self, os: &Tree, rest: &[Tree]) {
        let first = rest.get(..1).filter(|_| !self.has_own_os);
        for import in imports(first.unwrap_or_default()) {
            if let Some(&name) = import
                .path
                .first()
                .filter(|name| UNIX_MODULES.contains(name))
            {
                self.unix_paths.push((os.token().clone(), name.to_owned()));
            }
        }
    }

    /// Takes the trees that end in an arm's pattern and guard. They may start with the previous arm's body.
    fn scan_arm(&mut self, trees: &[Tree]) {
        self.scan_pattern(pattern_before_guard(trees));
        // An `if let` in the previous arm's body has a block after it, and one in a guard has none.
        if let Some(index) = trees.iter().rposition(|tree| tree.text() == "let") {
            let mut value = trees[index..].iter().skip_while(|tree| tree.text() != "=");
            if !value.any(|tree| tree.text() == "{") {
                self.add_syntax(&trees[index], "an `if let` guard", 95);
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
                    self.add_syntax(tree, "a range pattern with `..` in place of `..=`", 80);
                }
                _ => self.scan_pattern(tree.inside()),
            }
        }
    }
}

/// Says whether an item or a statement certainly ends with this tree.
fn ends_statement(tree: &Tree, after: &[Tree]) -> bool {
    let starts_another = |next: &Tree| {
        next.text() == "#"
            || next
                .word()
                .is_some_and(|word| !matches!(word, "else" | "as" | "in"))
    };
    tree.text() == ";" || tree.text() == "{" && after.first().is_some_and(starts_another)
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

#[cfg(test)]
mod tests;
