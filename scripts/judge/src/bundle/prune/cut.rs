//! Removes the library code that the solution cannot reach.

use super::arms::remove_unmatched;
use super::index::{Address, Index};
use super::reach::reachable;
use crate::bundle::load::part::{Crate, SOLUTION};
use crate::bundle::syntax::item::{after_attributes, items, Item, ItemKind};
use crate::bundle::syntax::tree::{Group, Tree};
use crate::bundle::syntax::use_tree;
use std::collections::HashSet;

/// Takes the solution and then its libraries, and gives those of which something is left.
pub fn prune(crates: &[Crate], files: Vec<Group>) -> (Vec<Crate>, Vec<Group>) {
    let (crates, mut files) = cut_unreached(crates, files);
    match remove_unmatched(&mut files) {
        // The code that only the removed rules named is unreached now.
        true => cut_unreached(&crates, files),
        false => (crates, files),
    }
}

fn cut_unreached(crates: &[Crate], files: Vec<Group>) -> (Vec<Crate>, Vec<Group>) {
    let mut index = Index::new(crates, &files);
    index.resolve_imports();
    let (kept, is_used) = reachable(&index);
    let new_place = |old: usize| is_used[..old].iter().filter(|&&is_used| is_used).count();
    let used = crates
        .iter()
        .cloned()
        .zip(files)
        .enumerate()
        .filter(|(place, _)| is_used[*place]);
    let cut = |(place, (mut part, mut file)): (usize, (Crate, Group))| {
        part.dependencies.retain(|_, library| is_used[*library]);
        part.dependencies
            .values_mut()
            .for_each(|library| *library = new_place(*library));
        if place != SOLUTION {
            prune_items(&mut file.trees, &kept);
        }
        (part, file)
    };
    used.map(cut).unzip()
}

enum Fate {
    Keep,
    PruneMembers,
    Replace(Vec<Tree>),
}

fn prune_items(body: &mut Vec<Tree>, kept: &HashSet<Address>) {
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

fn fate(item: Item, kept: &HashSet<Address>) -> Fate {
    match item.kind {
        ItemKind::Use => Fate::Replace(kept_imports(item, kept)),
        _ if !kept.contains(&Address::of(item.trees)) => Fate::Replace(Vec::new()),
        ItemKind::Module => Fate::PruneMembers,
        // An impl that is kept as a whole has no members of its own in the set.
        ItemKind::Impl
            if items(item.body()).any(|member| kept.contains(&Address::of(member.trees))) =>
        {
            Fate::PruneMembers
        }
        _ => Fate::Keep,
    }
}

fn kept_imports(item: Item, kept: &HashSet<Address>) -> Vec<Tree> {
    let mut ids = (0..).map(|index| Address::of_import(item, index));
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
