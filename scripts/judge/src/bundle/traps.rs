//! Finds code that is there for debugging.

use super::syntax::tree::{any, text_at, walk, Group, Tree};

/// The names by which the user's code can tell cargo's build from the judge's.
#[derive(Clone, Copy, Default)]
pub struct BuildTests {
    pub debug_assertions: bool,
    pub online_judge: bool,
}

impl BuildTests {
    pub fn among<'a>(files: impl Iterator<Item = &'a Group>) -> Self {
        let mut tests = Self::default();
        for file in files {
            walk(&file.trees, &mut |from| {
                tests.debug_assertions |= from[0].text() == "debug_assertions";
                tests.online_judge |= from[0].text() == "ONLINE_JUDGE";
            });
        }
        tests
    }
}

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

/// As `walk`, for the trees that the judge would run: all but the code for a local build.
fn walk_released(trees: &[Tree], visit: &mut impl FnMut(&[Tree])) {
    // From a test for a local build to the end of the statement or block that it guards.
    let mut is_guarded = false;
    for (index, tree) in trees.iter().enumerate() {
        let has = |word| any(tree.inside(), |from| from[0].text() == word);
        if is_guarded {
            is_guarded = !matches!(tree.text(), ";" | "{");
        } else {
            visit(&trees[index..]);
            let local_name = if has("not") {
                "ONLINE_JUDGE"
            } else {
                "debug_assertions"
            };
            is_guarded = tree.inside().len() <= 2 && has(local_name);
            walk_released(tree.inside(), visit);
        }
    }
}
