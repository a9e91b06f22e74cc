//! Removes the library code that the solution cannot reach.

use super::reach::{reachable, Id};
use crate::bundle::syntax::item::{after_attributes, items, Item, ItemKind};
use crate::bundle::syntax::tree::{Group, Tree};
use crate::bundle::syntax::use_tree;
use std::collections::HashSet;

/// Takes the solution's file and then the libraries'.
pub fn prune(files: &mut [Group]) {
    let kept = reachable(files);
    for library in &mut files[1..] {
        prune_items(&mut library.trees, &kept);
    }
}

enum Fate {
    Keep,
    PruneMembers,
    Replace(Vec<Tree>),
}

fn prune_items(body: &mut Vec<Tree>, kept: &HashSet<Id>) {
    // An item is known by its address, so every fate is settled before anything moves.
    let fates: Vec<_> = items(body)
        .map(|item| (item.trees.len(), fate(item, kept)))
        .collect();
    let start = after_attributes(body, true);
    let mut rest = body.split_off(start).into_iter();
    for (length, fate) in fates {
        let start = body.len();
        body.extend(rest.by_ref().take(length));
        match (fate, body.last_mut().and_then(Tree::group_mut)) {
            (Fate::Replace(trees), _) => drop(body.splice(start.., trees)),
            (Fate::PruneMembers, Some(members)) => prune_items(&mut members.trees, kept),
            _ => {}
        }
    }
    body.extend(rest);
}

fn fate(item: Item, kept: &HashSet<Id>) -> Fate {
    match item.kind {
        ItemKind::Use => Fate::Replace(kept_imports(item, kept)),
        _ if !kept.contains(&Id::of(item.trees)) => Fate::Replace(Vec::new()),
        ItemKind::Module => Fate::PruneMembers,
        // An impl that is kept as a whole has no members of its own in the set.
        ItemKind::Impl if items(item.body()).any(|member| kept.contains(&Id::of(member.trees))) => {
            Fate::PruneMembers
        }
        _ => Fate::Keep,
    }
}

fn kept_imports(item: Item, kept: &HashSet<Id>) -> Vec<Tree> {
    let mut ids = (0..).map(|index| Id::of_import(item, index));
    let imports = use_tree::retain(item.header(), &mut || {
        ids.next().is_some_and(|id| kept.contains(&id))
    });
    if imports.is_empty() {
        return imports;
    }
    [
        &item.trees[..=item.keyword],
        &imports,
        &item.trees[item.trees.len() - 1..],
    ]
    .concat()
}
