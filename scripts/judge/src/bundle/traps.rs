//! Finds code that compiles, and that nobody means to submit.

use super::syntax::tree::{any, text_at, Group, Tree};

/// A warning for each `dbg!` that the judge would run. A `dbg!` of the user's own making may be silent.
pub fn debug_calls(files: &[Group]) -> Vec<String> {
    let mut warnings = Vec::new();
    if files.iter().any(|file| defines(file, "dbg")) {
        return warnings;
    }
    for file in files {
        walk_released(&file.trees, &mut |from| {
            if from[0].text() == "dbg" && text_at(from, 1) == "!" {
                let warning = "this dbg! is in the bundle, where it can cost a TLE; remove it";
                warnings.push(from[0].token().describe(warning));
            }
        });
    }
    warnings
}

fn defines(file: &Group, macro_name: &str) -> bool {
    any(&file.trees, |from| {
        from[0].text() == "macro_rules" && text_at(from, 2) == macro_name
    })
}

/// As `walk`, for the trees that the judge would run: all but the code for debug assertions.
fn walk_released(trees: &[Tree], visit: &mut impl FnMut(&[Tree])) {
    // From a test of `debug_assertions` to the end of the statement or block that it guards.
    let mut is_guarded = false;
    for (index, tree) in trees.iter().enumerate() {
        let has = |word| any(tree.inside(), |from| from[0].text() == word);
        if is_guarded {
            is_guarded = !matches!(tree.text(), ";" | "{");
        } else {
            visit(&trees[index..]);
            is_guarded = tree.inside().len() <= 2 && has("debug_assertions") && !has("not");
            walk_released(tree.inside(), visit);
        }
    }
}
