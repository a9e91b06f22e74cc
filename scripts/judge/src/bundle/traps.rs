//! Finds calls that compile, and that nobody means to submit.

use super::load::graph::Crate;
use super::syntax::tree::{any, text_at, walk, Group, Tree};

/// The two ways in which a solution loses what `shared-io`'s writer holds.
pub fn output_traps(solution: &Crate, trees: &[Tree]) -> Vec<String> {
    let writes = |from: &[Tree]| {
        matches!(
            [0, 1, 2].map(|index| text_at(from, index)),
            [".", "line" | "put" | "row" | "bytes", "("] | ["write" | "writeln", "!", _]
        )
    };
    if !solution.dependencies.contains_key("shared_io") || !any(trees, writes) {
        return Vec::new();
    }
    let (mut exit, mut print, mut previous) = (None, None, "");
    walk(trees, &mut |from| {
        match (previous, from[0].text(), text_at(from, 1)) {
            ("." | "fn", ..) => {}
            (_, "exit", "(") => exit = exit.or(Some(from[0].token())),
            (_, "print" | "println", "!") => print = print.or(Some(from[0].token())),
            _ => {}
        }
        previous = from[0].text();
    });
    let exit = exit
        .map(|call| call.describe("process::exit drops what the Writer holds; use output.exit()"));
    let print = print.map(|call| {
        call.describe(format!(
            "{}! overtakes what the Writer holds; use writeln!(output, ...)",
            call.text
        ))
    });
    exit.into_iter().chain(print).collect()
}

/// A warning for each `dbg!` that the judge would run. A `dbg!` of the user's own making may be silent.
pub fn debug_calls(files: &[Group]) -> Vec<String> {
    let defines_dbg = |from: &[Tree]| from[0].text() == "macro_rules" && text_at(from, 2) == "dbg";
    let mut warnings = Vec::new();
    if !files.iter().any(|file| any(&file.trees, defines_dbg)) {
        files
            .iter()
            .for_each(|file| find_dbg(&file.trees, &mut warnings));
    }
    warnings
}

fn find_dbg(trees: &[Tree], warnings: &mut Vec<String>) {
    // From a test of `debug_assertions` to the end of the statement or block that it guards.
    let mut is_guarded = false;
    for (index, tree) in trees.iter().enumerate() {
        let has = |word| any(tree.inside(), |from| from[0].text() == word);
        if is_guarded {
            is_guarded = !matches!(tree.text(), ";" | "{");
        } else if tree.text() == "dbg" && text_at(trees, index + 1) == "!" {
            warnings.push(
                tree.token()
                    .describe("this dbg! is in the paste, where it can cost a TLE"),
            );
        } else {
            is_guarded = tree.inside().len() <= 2 && has("debug_assertions") && !has("not");
            find_dbg(tree.inside(), warnings);
        }
    }
}
