//! The single imports that a `use` declaration stands for.

use super::tree::{split_commas, text_back, Tree};

pub struct Import<'a> {
    /// The segments, without a closing `self` or `*`.
    pub path: Vec<&'a str>,
    /// The name that it binds, `_` too. A glob has none.
    pub binding: Option<&'a str>,
}

impl<'a> Import<'a> {
    pub fn target(&self) -> &'a str {
        self.path.last().copied().unwrap_or_default()
    }
}

/// Lists the imports of what stands between `use` and `;`.
pub fn imports(use_tree: &[Tree]) -> Vec<Import<'_>> {
    let mut found = Vec::new();
    collect(use_tree, Vec::new(), &mut found);
    found
}

fn collect<'a>(use_tree: &'a [Tree], mut path: Vec<&'a str>, found: &mut Vec<Import<'a>>) {
    let renamed = text_back(use_tree, 2) == "as";
    let segments = &use_tree[..use_tree.len() - if renamed { 2 } else { 0 }];
    path.extend(segments.iter().filter_map(Tree::word));
    if let Some(list) = use_tree.last().and_then(Tree::group) {
        return split_commas(&list.trees).for_each(|part| collect(part, path.clone(), found));
    }
    if path.len() > 1 && path.last() == Some(&"self") {
        path.pop();
    }
    let binding = match use_tree.last() {
        Some(last) if renamed || last.text() == "*" => last.word(),
        _ => path.last().copied(),
    };
    found.push(Import { path, binding });
}

/// Asks `keep` about each import, in the order of [`imports`]. Returns nothing if none is left.
pub fn retain(use_tree: &[Tree], keep: &mut impl FnMut() -> bool) -> Vec<Tree> {
    let mut kept = use_tree.to_vec();
    let Some(list) = kept.last_mut().and_then(Tree::group_mut) else {
        return if keep() { kept } else { Vec::new() };
    };
    let parts = std::mem::take(&mut list.trees);
    for part in split_commas(&parts) {
        let mut part = retain(part, keep);
        match part.first_mut() {
            Some(first) if list.trees.is_empty() => {
                first.token_mut().lead = parts[0].token().lead.clone()
            }
            Some(_) => list.trees.push(Tree::verbatim("", ",")),
            None => {}
        }
        list.trees.append(&mut part);
    }
    // `a::{b}` becomes `a::b`.
    if let [Tree::Token(only)] = &list.trees[..] {
        if only.text != "self" && only.text != "*" {
            let (mut only, braces) = (only.clone(), kept.pop().expect("it ends in a list"));
            only.lead = braces.token().lead.clone();
            kept.push(Tree::Token(only));
        }
    } else if list.trees.is_empty() {
        kept.clear();
    }
    kept
}
