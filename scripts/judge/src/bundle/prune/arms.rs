//! Removes the rules of a library's macro that no call can match.
//!
//! A macro cannot create a new word or bracket. So a rule whose matcher has one can match only if some
//! call has it too. That includes the recursive calls in the rules that can match. If not all calls are
//! visible, a call may have any word of the kept code, except the words that appear only in matchers or
//! in the macro's own removed rules.
//!
//! A rule that takes a `ty` is also removed if an earlier one takes a `tt` in its place, and no call
//! can have a type of several token trees.

use crate::bundle::syntax::item::Role;
use crate::bundle::syntax::lexer::Kind;
use crate::bundle::syntax::tree::{any, text_at, text_back, walk, Group, Tree};
use std::collections::{HashMap, HashSet};

/// A rule is a matcher, `=>`, what it expands to, and a `;` that the last rule may lack.
const RULE_LENGTH: usize = 4;

/// Every type of several token trees has one of these, as `Vec<u8>` and `*mut u8` do.
const TYPE_JOINERS: [&str; 9] = ["<", "::", "&", "*", "+", "!", "(", "dyn", "impl"];

#[derive(Default)]
struct Calls {
    /// These are the words and brackets in each macro's calls from outside its own definition.
    written: HashMap<String, HashSet<String>>,
    /// The macros whose calls are not all visible: those that are renamed, defined twice, or called by
    /// another macro with a parameter.
    unseen: HashSet<String>,
    /// How often each macro is defined.
    definitions: HashMap<String, usize>,
    /// The words that stand anywhere outside the matchers of macros. A word has a macro's name if it
    /// stands only in the rules of that macro.
    all_words: HashMap<String, Option<String>>,
}

/// Takes the solution and then its libraries, and says whether it has removed any rule.
pub fn remove_unmatched(files: &mut [Group]) -> bool {
    let mut calls = Calls::default();
    for file in &*files {
        calls.scan(&file.trees, Within::default());
    }
    let libraries = files.iter_mut().skip(1);
    libraries.fold(false, |any, file| calls.prune_module(&mut file.trees) | any)
}

/// Code may stand in one macro's definition and in another's input, and this names both.
#[derive(Clone, Copy, Default)]
struct Within<'a> {
    definition: Option<&'a str>,
    input: Option<&'a str>,
    is_among_rules: bool,
    is_matcher: bool,
}

impl Calls {
    fn scan<'a>(&mut self, trees: &'a [Tree], within: Within<'a>) {
        for (index, tree) in trees.iter().enumerate() {
            if let Some(name) = tree.word() {
                self.note(name, &trees[index + 1..], within);
                if !within.is_matcher {
                    self.add_word(name, within.definition);
                }
            } else if tree.group().is_some() {
                let mut within = within;
                within.is_matcher |=
                    std::mem::take(&mut within.is_among_rules) && text_at(trees, index + 1) == "=>";
                match Role::after(&trees[..index]) {
                    Role::MacroDefinition(name) => {
                        (within.definition, within.is_among_rules) = (Some(name), true);
                        // With two macros of one name, what looks like a call of itself may be a call of
                        // the other.
                        let count = self.definitions.entry(name.to_owned()).or_default();
                        *count += 1;
                        if *count > 1 {
                            self.unseen.insert(name.to_owned());
                        }
                    }
                    Role::MacroInput(name) => within.input = within.input.or(Some(name)),
                    Role::Module | Role::Other => {}
                }
                self.scan(tree.inside(), within);
            }
        }
    }

    fn add_word(&mut self, word: &str, definition: Option<&str>) {
        match self.all_words.get_mut(word) {
            Some(owner) if owner.as_deref() != definition => *owner = None,
            Some(_) => {}
            None => drop(
                self.all_words
                    .insert(word.to_owned(), definition.map(str::to_owned)),
            ),
        }
    }

    /// Gives all that a call of this macro may have, other than what its own rules write.
    fn words_outside(&self, name: &str) -> HashSet<String> {
        let is_alone = self.definitions[name] == 1;
        let is_own = |owner: &Option<String>| is_alone && owner.as_deref() == Some(name);
        let words = self.all_words.iter().filter(|(_, owner)| !is_own(owner));
        let unspelled = ["(", "[", "{", "doc"].map(str::to_owned);
        words
            .map(|(word, _)| word.clone())
            .chain(unspelled)
            .collect()
    }

    fn note(&mut self, name: &str, after: &[Tree], within: Within) {
        let input = after
            .get(1)
            .filter(|_| after[0].text() == "!")
            .and_then(Tree::group);
        let has_parameter = |input: &Group| any(&input.trees, |from| from[0].text() == "$");
        let is_hidden = match input {
            // The macro around it may change the call.
            _ if within.input.is_some() => true,
            Some(_) if within.definition == Some(name) => false,
            Some(input) if !has_parameter(input) => {
                add_words(
                    &input.trees,
                    self.written.entry(name.to_owned()).or_default(),
                );
                false
            }
            _ => within.definition.is_some() || text_at(after, 0) == "as",
        };
        if is_hidden {
            self.unseen.insert(name.to_owned());
        }
    }

    fn prune_module(&self, trees: &mut [Tree]) -> bool {
        let mut has_removed = false;
        for index in 0..trees.len() {
            if let (before, [Tree::Group(group), ..]) = trees.split_at_mut(index) {
                has_removed |= match Role::after(before) {
                    Role::Module => self.prune_module(&mut group.trees),
                    Role::MacroDefinition(name)
                        if name.is_ascii() && self.unseen.contains(name) =>
                    {
                        prune_rules(name, &mut group.trees, self.words_outside(name), true)
                    }
                    Role::MacroDefinition(name) if name.is_ascii() => {
                        let written = self.written.get(name).cloned();
                        written.is_some_and(|written| {
                            prune_rules(name, &mut group.trees, written, false)
                        })
                    }
                    _ => false,
                };
            }
        }
        has_removed
    }
}

fn add_words(trees: &[Tree], written: &mut HashSet<String>) {
    for (index, tree) in trees.iter().enumerate() {
        // The brackets and the operator of a repetition are not passed on. In `$(...)+*`, the `+` is.
        let back = |steps| text_back(&trees[..index], steps);
        let is_operator = |at: usize| matches!(text_at(trees, at), "*" | "+");
        let is_repetition = [back(1), tree.text()] == ["$", "("]
            || [back(2), back(1)] == ["$", "("] && is_operator(index) && !is_operator(index + 1);
        if !is_repetition {
            written.insert(tree.word().unwrap_or(tree.text()).to_owned());
        }
        // A macro sees a doc comment as `#[doc = "..."]`.
        if matches!(tree.token().kind, Kind::OuterDoc | Kind::InnerDoc) {
            written.extend(["[", "doc"].map(str::to_owned));
        }
        add_words(tree.inside(), written);
    }
}

/// With `has_unseen_calls`, anything that a rule writes may come back in a call.
fn prune_rules(
    name: &str,
    body: &mut Vec<Tree>,
    mut written: HashSet<String>,
    has_unseen_calls: bool,
) -> bool {
    let rules = Vec::from_iter(body.chunks(RULE_LENGTH));
    if rules
        .iter()
        .any(|rule| rule.len() < 3 || rule[1].text() != "=>")
    {
        return false;
    }
    let mut is_live = vec![false; rules.len()];
    let can_match = |at: usize, written: &HashSet<String>| {
        let has_long_types = TYPE_JOINERS.iter().any(|&joiner| written.contains(joiner));
        let mut earlier = rules[..at].iter();
        let is_shadowed =
            !has_long_types && earlier.any(|rule| takes_tt_for_ty(&rule[0], &rules[at][0]));
        !is_shadowed && may_match(rules[at][0].inside(), written)
    };
    while let Some(next) = (0..rules.len()).find(|&at| !is_live[at] && can_match(at, &written)) {
        is_live[next] = true;
        if has_unseen_calls {
            add_words(rules[next][2].inside(), &mut written);
        }
        walk(rules[next][2].inside(), &mut |from| {
            if from[0].word() == Some(name) && text_at(from, 1) == "!" {
                add_words(from.get(2).map_or(&[], Tree::inside), &mut written);
            }
        });
    }
    // A macro needs at least one rule.
    if !is_live.contains(&true) || !is_live.contains(&false) {
        return false;
    }
    let live = rules.iter().zip(is_live).filter(|(_, is_live)| *is_live);
    *body = live.flat_map(|(rule, _)| rule.to_vec()).collect();
    true
}

/// Says whether two matchers are the same, but that the first has `tt` wherever the second has `ty`.
fn takes_tt_for_ty(first: &Tree, second: &Tree) -> bool {
    let (first, second) = (first.inside(), second.inside());
    first.len() == second.len()
        && first
            .iter()
            .zip(second)
            .enumerate()
            .all(|(index, (one, other))| {
                let is_kind =
                    text_back(&first[..index], 3) == "$" && text_back(&first[..index], 1) == ":";
                is_kind && [one.text(), other.text()] == ["tt", "ty"]
                    || one.text() == other.text() && takes_tt_for_ty(one, other)
            })
}

fn may_match(matcher: &[Tree], written: &HashSet<String>) -> bool {
    matcher.iter().enumerate().all(|(index, tree)| {
        // `$name`, `$(...)`, a repetition's separator, and the kind in `$name:kind` need not be written.
        let back = |steps| text_back(&matcher[..index], steps);
        let is_parameter = back(1) == "$" || back(2) == "$" || back(3) == "$" && back(1) == ":";
        match tree.word() {
            _ if is_parameter => true,
            // A word that is not ASCII has several spellings.
            Some(word) => !word.is_ascii() || written.contains(word),
            None if tree.group().is_some() => {
                written.contains(tree.text()) && may_match(tree.inside(), written)
            }
            None => true,
        }
    })
}
