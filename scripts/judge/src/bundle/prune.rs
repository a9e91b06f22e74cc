//! Removes the library code that the solution cannot reach.

use super::item::{after_attributes, items, Item, ItemKind};
use super::reach::{reachable, Id};
use super::tree::{Group, Tree};
use super::use_tree;
use std::collections::HashSet;

/// Takes the solution's file and then the libraries'.
pub fn prune(files: &mut [Group]) {
    let kept = reachable(files);
    for library in &mut files[1..] {
        library.trees = kept_items(&library.trees, &kept);
    }
}

fn kept_items(body: &[Tree], kept: &HashSet<Id>) -> Vec<Tree> {
    let mut end = after_attributes(body, true);
    let mut trees = body[..end].to_vec();
    for item in items(body) {
        end += item.trees.len();
        match item.kind {
            ItemKind::Use => trees.extend(kept_imports(item, kept)),
            _ if !kept.contains(&Id::of(item.trees)) => {}
            ItemKind::Module => trees.extend(with_kept_members(item, kept)),
            // An impl that is kept as a whole has no members of its own in the set.
            ItemKind::Impl if items(item.body()).any(|member| kept.contains(&Id::of(member.trees))) => {
                trees.extend(with_kept_members(item, kept));
            }
            _ => trees.extend_from_slice(item.trees),
        }
    }
    trees.extend_from_slice(&body[end..]);
    trees
}

fn with_kept_members(item: Item, kept: &HashSet<Id>) -> Vec<Tree> {
    let [head @ .., Tree::Group(body)] = item.trees else {
        return item.trees.to_vec();
    };
    let mut trees = head.to_vec();
    trees.push(Tree::Group(Box::new(Group {
        open: body.open.clone(),
        trees: kept_items(&body.trees, kept),
        close: body.close.clone(),
    })));
    trees
}

fn kept_imports(item: Item, kept: &HashSet<Id>) -> Vec<Tree> {
    let mut ids = (0..).map(|index| Id::of_import(item, index));
    let imports = use_tree::retain(item.header(), &mut || ids.next().is_some_and(|id| kept.contains(&id)));
    if imports.is_empty() {
        return imports;
    }
    [&item.trees[..=item.keyword], &imports, &item.trees[item.trees.len() - 1..]].concat()
}
