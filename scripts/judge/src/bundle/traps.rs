//! Finds code that is there for debugging.

use super::syntax::predicate::Predicate;
use super::syntax::tree::{any, text_at, text_back, Group, Tree};
use crate::problem::judges::{Judge, JUDGE_CFGS};

/// Says whether the code can tell cargo's build from the judge's.
pub fn names_debug_assertions(file: &Group) -> bool {
    any(&file.trees, |from| from[0].text() == "debug_assertions")
}

/// Warns of each `dbg!` that the judge may run. A `dbg!` that the user has defined may print nothing.
pub fn debug_calls(files: &[&Group], judge: Option<Judge>) -> Vec<String> {
    let defines_it = |from: &[Tree]| from[0].text() == "macro_rules" && text_at(from, 2) == "dbg";
    let mut warnings = Vec::new();
    if !files.iter().any(|file| any(&file.trees, defines_it)) {
        for file in files {
            add_debug_calls(&file.trees, judge, &mut warnings);
        }
    }
    warnings
}

fn add_debug_calls(trees: &[Tree], judge: Option<Judge>, warnings: &mut Vec<String>) {
    // This holds from a condition that is false on the judge to the end of the code that it guards.
    let mut is_local = false;
    for (index, tree) in trees.iter().enumerate() {
        if is_local {
            is_local = !matches!(tree.text(), ";" | "{");
        } else if tree.text() == "dbg" && text_at(trees, index + 1) == "!" {
            let warning = "this dbg! is in the bundle, where it can cost a TLE; remove it, or use shared_io::debug!";
            warnings.push(tree.token().describe(warning));
        } else {
            is_local = is_false_on(judge, &trees[..index], tree.inside());
            add_debug_calls(tree.inside(), judge, warnings);
        }
    }
}

/// Takes the last group of `#[cfg(...)]`, `cfg!(...)` or `!cfg!(...)`, and the trees before it.
fn is_false_on(judge: Option<Judge>, before: &[Tree], group: &[Tree]) -> bool {
    let (predicate, is_negated) = match ([3, 2, 1].map(|steps| text_back(before, steps)), group) {
        ([_, _, "#"], [name, predicate]) if name.text() == "cfg" => (predicate.inside(), false),
        ([first, "cfg", "!"], predicate) => (predicate, first == "!"),
        _ => return false,
    };
    evaluate_on(judge, predicate) == Predicate::Known(is_negated)
}

/// Evaluates a `cfg` predicate with what is known of the judge's build.
pub fn evaluate_on(judge: Option<Judge>, predicate: &[Tree]) -> Predicate {
    let is_set = |name: &str, _: Option<&str>| match name {
        "debug_assertions" => Some(false),
        _ if JUDGE_CFGS.contains(&name) => Some(judge?.cfg == Some(name)),
        _ => None,
    };
    Predicate::evaluate(predicate, &is_set)
}
