//! Decides whether a call means the crate's solution, or a file that is judged in its place.

use crate::base::error::{Context, Result};
use crate::base::excerpt::start_of;
use crate::base::files::{absolute, is_same_file};
use crate::bundle::graph::Graph;
use crate::bundle::steps::{Bundle, Unused};
use crate::problem::lookup::Problem;
use std::path::Path;

/// Those from `cs` on cannot be built. They are listed so that such a path is refused, and does not
/// mean the crate.
const PROGRAM_EXTENSIONS: [&str; 13] = [
    "c", "cc", "cpp", "py", "cs", "cxx", "go", "java", "js", "kt", "rb", "sh", "ts",
];
/// How a script starts, and a compiled program of Linux or macOS.
const EXECUTABLE_STARTS: [&[u8]; 3] = [b"#!/", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
const TARGET_KINDS: [&str; 5] = ["bin", "lib", "example", "test", "bench"];
const HELPER_SETTINGS: [&str; 4] = ["checker", "interactor", "generator", "reference"];

/// `flag` is the value of `--solution`, and `operand` is the word that has named the problem.
pub fn choose(mut problem: Problem, flag: Option<&Path>, operand: &Path) -> Result<Problem> {
    let stray = || Some(operand).filter(|path| is_program(path) && !belongs_to(&problem, path));
    if let Some(file) = flag.or_else(stray) {
        start_of(file, 1).cannot("read", file)?;
        problem.solution_file = Some(absolute(file)?);
    }
    Ok(problem)
}

fn is_program(path: &Path) -> bool {
    match path.extension().and_then(|extension| extension.to_str()) {
        _ if !path.is_file() => false,
        Some("rs") => std::fs::read_to_string(path).is_ok_and(|text| text.contains("fn main")),
        Some(extension) if PROGRAM_EXTENSIONS.contains(&extension) => true,
        _ => start_of(path, 4).is_ok_and(|start| {
            EXECUTABLE_STARTS
                .iter()
                .any(|known| start.starts_with(known))
        }),
    }
}

/// Says whether the file is one of the crate's targets, a helper in its settings, or a part of its solution.
fn belongs_to(problem: &Problem, file: &Path) -> bool {
    let package = &problem.package;
    let is_helper = |key: &&str| {
        let setting = package.judge_table()[*key].text();
        setting.is_some_and(|helper| is_same_file(&package.folder().join(helper), file))
    };
    let is_module = || {
        let bundle = Graph::of(problem).and_then(|graph| Bundle::of(&graph, Unused::Drop));
        bundle.is_ok_and(|bundle| bundle.inputs.files().any(|input| is_same_file(input, file)))
    };
    let mut targets = package.targets(&TARGET_KINDS);
    targets.any(|target| is_same_file(target.source, file))
        || HELPER_SETTINGS.iter().any(is_helper)
        || is_module()
}
