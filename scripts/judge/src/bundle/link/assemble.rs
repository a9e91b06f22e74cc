//! Puts the linked crates together: the solution, and then a module for each library.

use super::export::Export;
use super::layout::Layout;
use super::macros::Macros;
use super::settings;
use crate::bundle::load::loader;
use crate::bundle::load::part::SOLUTION;
use crate::bundle::syntax::item::{self, Role};
use crate::bundle::syntax::print::{to_text, Printer};
use crate::bundle::syntax::tree::{walk, Group, Token, Tree};
use std::collections::HashSet;
use std::path::PathBuf;

const LIBRARIES_COMMENT: &str = "// The solution's libraries, inlined.";

/// `prelude` comes before the solution's items, and so is in scope for all code.
pub fn assemble(
    mut files: Vec<Group>,
    layout: &Layout,
    macros: &Macros,
    exports: &[Vec<Export>],
    notices: &[(PathBuf, String)],
    prelude: &str,
) -> Printer {
    let mut printer = Printer::default();
    let limit = files.iter().filter_map(settings::recursion_limit).max();
    let mut solution = files.remove(SOLUTION);
    if let Some(limit) = limit.filter(|&limit| Some(limit) > settings::recursion_limit(&solution)) {
        let attribute = format!("#![recursion_limit = \"{limit}\"]\n");
        printer.token(&Token::verbatim("", attribute));
    }
    let mut libraries = Vec::new();
    if !files.is_empty() {
        libraries.extend(notices_for(&files, notices));
        let allowed = settings::lints_to_allow(&solution);
        libraries.extend(library_modules(files, &solution, layout, exports, &allowed));
        settings::soften_lints(&mut solution.trees, macros.any_exported(), false);
    }
    let mut start = item::after_attributes(&solution.trees, true);
    if !prelude.is_empty() {
        let prelude = match start {
            0 => Tree::verbatim("", format!("{prelude}\n\n")),
            _ => Tree::verbatim("\n\n", prelude),
        };
        solution.trees.insert(start, prelude);
        start += 1;
    }
    // A macro is in scope for all the text after it, so in this one case the libraries go first.
    let split = match macros.solution_would_shadow {
        true => start,
        false => solution.trees.len(),
    };
    let ending = Tree::verbatim(solution.close.lead.trim_end(), "");
    let mut later = solution.trees.split_off(split);
    match later.is_empty() {
        true => solution.trees.push(ending),
        false => later.push(ending),
    }
    printer.trees(&solution.trees);
    printer.compact = true;
    printer.trees(&libraries);
    printer.compact = false;
    printer.token(&Token::verbatim("\n", ""));
    if !later.is_empty() {
        printer.trees(&later);
        printer.token(&Token::verbatim("\n", ""));
    }
    printer
}

fn library_modules(
    libraries: Vec<Group>,
    solution: &Group,
    layout: &Layout,
    exports: &[Vec<Export>],
    allowed: &str,
) -> Vec<Tree> {
    let mut trees = vec![Tree::verbatim("\n\n", LIBRARIES_COMMENT)];
    let head = |module: &str| format!("#[allow({allowed})]\npub mod {module}");
    // The linker writes its paths as plain text, so only the text shows which are in use.
    let files = [solution].into_iter().chain(&libraries);
    let text = String::from_iter(files.map(|file| to_text(&file.trees) + &file.close.lead));
    for (index, placement) in layout.crates.iter().enumerate() {
        let imports = layout.declarations(index, exports).join("\n\t");
        if !imports.is_empty() && text.contains(&layout.imports_of(index)) {
            let module = format!("{} {{\n\t{imports}\n}}", head(&placement.imports_module));
            trees.push(Tree::verbatim("\n", module));
        }
    }
    for (mut library, placement) in libraries.into_iter().zip(&layout.crates[1..]) {
        settings::drop_crate_attributes(&mut library);
        trees.push(Tree::verbatim("\n", head(&placement.module)));
        trees.push(Tree::Group(Box::new(loader::in_braces(library))));
    }
    trees
}

/// Gives the notice of each file that has code in the bundle, once.
fn notices_for(libraries: &[Group], notices: &[(PathBuf, String)]) -> Vec<Tree> {
    let (mut files, mut seen) = (HashSet::new(), HashSet::new());
    for library in libraries.iter().filter(|_| !notices.is_empty()) {
        walk(&library.trees, &mut |from| {
            files.extend(from[0].token().place.as_ref().map(|place| &*place.file))
        });
    }
    let due = notices
        .iter()
        .filter(|(file, notice)| files.contains(file.as_path()) && seen.insert(notice));
    due.map(|(_, notice)| Tree::verbatim("\n\n", notice.trim_end()))
        .collect()
}

/// Adds the printed bytes of a module and of each module in it, not counting those within.
/// Returns their sum.
pub fn measure(path: &str, module: &[Tree], sizes: &mut Vec<(usize, String)>) -> usize {
    let mut printer = Printer::default();
    printer.compact = true;
    printer.trees(module);
    let mut within = 0;
    for (index, tree) in module.iter().enumerate() {
        if tree.text() == "{" && Role::after(&module[..index]) == Role::Module {
            let inner = format!("{path}::{}", module[index - 1].text());
            within += measure(&inner, tree.inside(), sizes);
        }
    }
    sizes.push((printer.text.len().saturating_sub(within), path.to_owned()));
    printer.text.len()
}
