//! Finds the two ways in which a solution loses what `shared-io`'s writer holds.

use super::load::graph::Crate;
use super::syntax::tree::{any, text_at, walk, Tree};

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
