//! Works out what a macro call can make, from its input and its macro's rules, without expanding it.
//!
//! ```text
//! macro_rules! id { ($name:ident) => { struct $name; impl Key for u8 {} } }
//! id!(Node);     ->     names: Node     keywords: struct     impls: Key for u8
//! ```

use crate::bundle::syntax::item::{outside_angles, Role};
use crate::bundle::syntax::tree::{text_at, text_back, walk, Tree};
use std::collections::HashSet;

/// Every module has these names, so `new_type!(Id, u32)` is taken to define `Id`, and not `u32`.
const PRELUDE: &str = "bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize Self _ \
    Box Option Result String Vec Clone Copy Default Drop Eq From Into IntoIterator Iterator Ord PartialEq PartialOrd \
    AsMut AsRef DoubleEndedIterator ExactSizeIterator Extend Fn FnMut FnOnce FromIterator Future IntoFuture \
    Send Sync ToOwned ToString TryFrom TryInto Unpin alloc core std";

const BEFORE_A_TYPE: [&str; 7] = ["->", ":", "<", "&", "mut", ",", "="];

pub fn is_in_prelude(name: &str) -> bool {
    PRELUDE.split(' ').any(|known| known == name)
}

#[derive(Default)]
pub struct Outline<'a> {
    /// The items and macros that it may define.
    pub names: Vec<&'a str>,
    pub keywords: HashSet<&'a str>,
    /// The header of each impl. An empty one stands for one that cannot be read.
    pub impls: Vec<&'a [Tree]>,
    /// The input of this call and of those that it makes, which is what a `$name` can stand for.
    pub inputs: Vec<&'a [Tree]>,
    pub rules: Vec<&'a [Tree]>,
    takes_names_from_input: bool,
    has_impl_in_block: bool,
    has_alias: bool,
}

/// Gives the rules of each macro that a name may mean. `None` if they cannot be found.
pub type RulesOf<'a, 'b> = &'b dyn Fn(&str) -> Option<Vec<&'a [Tree]>>;

impl<'a> Outline<'a> {
    pub fn of(item: &'a [Tree], rules_of: RulesOf<'a, '_>) -> Self {
        let mut outline = Self::default();
        outline.scan(item, true, rules_of);
        if outline.takes_names_from_input {
            let is_new = |word: &&str| !is_in_prelude(word);
            let mut add = |from: &'a [Tree]| outline.names.extend(from[0].word().filter(is_new));
            outline
                .inputs
                .iter()
                .for_each(|input| walk(input, &mut add));
        }
        // In `{ type List = Vec<u8>; impl Ends for List {} }`, the impl is not for our module's
        // `List`.
        if outline.has_impl_in_block && outline.has_alias {
            outline.impls.push(&[]);
        }
        outline.names.sort_unstable();
        outline.names.dedup();
        outline
    }

    /// An impl counts wherever it stands, and a name only `among_items`. So `fn f() { fn g() {} impl
    /// A for B {} }` gives the name `f` and the impl, and not `g`.
    fn scan(&mut self, trees: &'a [Tree], among_items: bool, rules_of: RulesOf<'a, '_>) {
        for (index, tree) in trees.iter().enumerate() {
            let (before, after) = (&trees[..index], &trees[index + 1..]);
            self.has_alias |= matches!(tree.text(), "use" | "type" | "mod");
            match tree.text() {
                // In `-> impl Iterator`, the word starts a type, and no item.
                "impl" if !BEFORE_A_TYPE.contains(&text_back(before, 1)) => {
                    let end = outside_angles(after, |text| text == "{").unwrap_or(after.len());
                    let is_item = among_items
                        || end < after.len()
                        || after.iter().any(|tree| tree.text() == "for");
                    if is_item && !is_for_type_in(trees, &after[..end]) {
                        self.impls.push(&after[..end]);
                        self.has_impl_in_block |= !among_items;
                    }
                }
                "use" if among_items => {
                    let declaration = after
                        .split(|tree| tree.text() == ";")
                        .next()
                        .unwrap_or_default();
                    self.keywords.insert("use");
                    walk(declaration, &mut |from| self.define(from));
                }
                keyword @ ("const" | "enum" | "fn" | "macro_rules" | "mod" | "static"
                | "struct" | "trait" | "type" | "union") => {
                    self.keywords.insert(keyword);
                    if among_items {
                        self.define(
                            &after[usize::from(matches!(text_at(after, 0), "!" | "mut"))..],
                        );
                    }
                }
                "(" | "[" | "{" => match Role::after(before) {
                    Role::MacroInput(name) => {
                        let is_parameter = text_back(before, 3) == "$";
                        let name = (!is_parameter).then_some(name);
                        self.follow_call(name, tree.inside(), among_items, rules_of)
                    }
                    _ => {
                        let holds_items = text_back(before, 1) == "$"
                            || [1, 2]
                                .iter()
                                .any(|&steps| text_back(before, steps) == "extern");
                        self.scan(tree.inside(), among_items && holds_items, rules_of);
                    }
                },
                _ => {}
            }
        }
    }

    /// `struct Node` defines `Node`, and `struct $name` may define any word of the input.
    fn define(&mut self, from_name: &'a [Tree]) {
        self.takes_names_from_input |= text_at(from_name, 0) == "$";
        self.names.extend(
            from_name
                .first()
                .and_then(Tree::word)
                .filter(|&name| name != "_"),
        );
    }

    fn follow_call(
        &mut self,
        name: Option<&str>,
        input: &'a [Tree],
        among_items: bool,
        rules_of: RulesOf<'a, '_>,
    ) {
        let definitions = name.and_then(rules_of);
        let is_foreign = definitions.as_ref().is_some_and(Vec::is_empty);
        // A call whose rules are unknown, such as `$m!(A)`, may make any import and any impl.
        if definitions.is_none() || is_foreign && among_items && name != Some("thread_local") {
            self.takes_names_from_input = true;
            self.impls.push(&[]);
            self.keywords.insert("use");
        }
        let impls_before = self.impls.len();
        self.scan(input, among_items, rules_of);
        for rules in definitions.unwrap_or_default() {
            if self.rules.iter().all(|known| !std::ptr::eq(*known, rules)) {
                self.rules.push(rules);
                for arm in rules.windows(2).filter(|pair| pair[0].text() == "=>") {
                    self.scan(arm[1].inside(), among_items, rules_of);
                }
            }
        }
        if among_items || self.impls.len() > impls_before {
            self.inputs.push(input);
        }
    }
}

/// Splits `<T> A for B` into `<T>` and `A for B`. A header that starts with `$(...)` may hide its
/// generics there, so it is given whole as both.
pub fn split_generics(header: &[Tree]) -> (&[Tree], &[Tree]) {
    let length = match [text_at(header, 0), text_at(header, 1)] {
        ["<", _] => outside_angles(header, |text| text == ">").map_or(0, |close| close + 1),
        ["$", "("] => return (header, header),
        _ => 0,
    };
    header.split_at(length)
}

/// Says whether `name` may be one of these generic parameters: `T` is one of `<T: Ord>`, and any name
/// may be one of `<$p>`, `<$($p),*>` or `<#[cfg(x)] U>`.
pub fn may_declare(generics: &[Tree], name: &str) -> bool {
    let mut depth = 0;
    generics.windows(2).any(|pair| {
        let [first, next] = [pair[0].text(), pair[1].text()];
        depth += i32::from(first == "<") - i32::from(first == ">");
        let starts_parameter = depth == 1 && matches!(first, "<" | ",");
        starts_parameter && [name, "$", "#"].contains(&next) || [first, next] == ["$", "("]
    })
}

/// Says whether the impl stays or goes with a type that is declared beside it, as in `struct $name;
/// impl Add for $name {}`.
fn is_for_type_in(siblings: &[Tree], header: &[Tree]) -> bool {
    let (generics, rest) = split_generics(header);
    let subject = &rest[outside_angles(rest, |text| text == "for").map_or(0, |at| at + 1)..];
    let length = 1 + usize::from(text_at(subject, 0) == "$");
    let declares_it = |trees: &[Tree]| {
        matches!(trees[0].text(), "struct" | "enum")
            && (0..length).all(|at| text_at(subject, at) == trees[at + 1].text())
    };
    siblings.windows(length + 1).any(declares_it) && !may_declare(generics, text_at(subject, 0))
}
