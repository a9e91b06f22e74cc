//! Makes one file out of a solution and its libraries.
//!
//! ```text
//! graph (crates, features) -> load (files, cfgs) -> prune -> link (paths, macros) -> print
//! ```

mod builtin;
mod configure;
mod export;
mod graph;
mod item;
mod layout;
mod lexer;
mod link;
mod literal;
mod load;
mod macros;
mod predicate;
mod print;
mod prune;
mod reach;
mod rules;
mod settings;
mod survey;
mod tree;
mod use_tree;

use crate::error::Result;
use crate::problem::Problem;
use crate::stamp::Stamp;
use graph::{Crate, SOLUTION};
use layout::Layout;
use print::Printer;
use std::collections::BTreeSet;

use tree::{Group, Place, Token, Tree};

/// The name that a bundle is compiled under, as on the judge.
pub const FILE_NAME: &str = "Main.rs";

#[derive(Clone, Copy, PartialEq)]
pub enum Unused {
    Drop,
    Keep,
}

pub struct Bundle {
    pub text: String,
    pub edition: String,
    pub warnings: Vec<String>,
    /// The files that it was made from.
    pub inputs: Vec<Stamp>,
    /// The features that are on in its libraries, as `library/feature`.
    pub features: BTreeSet<String>,
    places: Vec<Option<Place>>,
}

impl Bundle {
    pub fn of(problem: &Problem, unused: Unused) -> Result<Self> {
        let crates = graph::crates(problem)?;
        let mut loader = load::Loader::default();
        loader.inputs.push(Stamp::of(&problem.workspace.root.join("Cargo.toml")));
        // Libraries come first, so that their macros are known where they are called.
        let loaded = crates.iter().enumerate().rev();
        let loaded = loaded.map(|(index, owner)| loader.load_crate(owner, index != SOLUTION));
        let mut files = loaded.collect::<Result<Vec<_>>>()?;
        files.reverse();
        if unused == Unused::Drop {
            prune::prune(&mut files);
        }
        let macros = macros::Macros::of(&files);
        let layout = Layout::new(&crates, &files, &macros);
        let mut linker = link::Linker {
            crates: &crates,
            layout: &layout,
            macros: &macros,
            loader: &mut loader,
            warnings: edition_warnings(&crates),
        };
        for (index, file) in files.iter_mut().enumerate() {
            linker.link_crate(file, index)?;
        }
        let warnings = Vec::from_iter(linker.warnings);
        let printer = assemble(files, &layout, &macros);
        Ok(Self {
            text: printer.text,
            edition: crates[SOLUTION].edition.clone(),
            warnings,
            inputs: loader.inputs,
            features: crates[1..].iter().flat_map(Crate::qualified_features).collect(),
            places: printer.places,
        })
    }

    /// Replaces each `Main.rs:LINE` in a message with the real file and line.
    pub fn locate(&self, message: &str) -> String {
        let marker = format!("{FILE_NAME}:");
        let mut parts = message.split(&marker);
        let mut located = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let line = part[..part.len() - rest.len()].parse::<usize>().ok();
            located += &match line.and_then(|line| self.places.get(line.checked_sub(1)?)?.as_ref()) {
                Some(place) => format!("{place}{rest}"),
                None => format!("{marker}{part}"),
            };
        }
        located
    }
}

/// One file has one edition. Those before 2021 differ in ways that can compile unnoticed.
fn edition_warnings(crates: &[Crate]) -> BTreeSet<String> {
    let edition = crates[SOLUTION].edition.as_str();
    let differs = |library: &&Crate| library.edition != edition && edition.min(&library.edition) < "2021";
    let warning = |library: &Crate| {
        format!(
            "{} is written for edition {}, and is compiled as {edition} in the bundle",
            library.name, library.edition
        )
    };
    crates.iter().filter(differs).map(warning).collect()
}

fn assemble(mut files: Vec<Group>, layout: &Layout, macros: &macros::Macros) -> Printer {
    let mut printer = Printer::default();
    let limit = files.iter().filter_map(settings::recursion_limit).max();
    let mut solution = files.remove(SOLUTION);
    if let Some(limit) = limit.filter(|&limit| Some(limit) > settings::recursion_limit(&solution)) {
        printer.token(&Token::verbatim("", format!("#![recursion_limit = \"{limit}\"]\n")));
    }
    let mut libraries = Vec::new();
    if !files.is_empty() {
        libraries = library_module(files, layout, &settings::lints_to_allow(&solution));
        settings::soften_lints(&mut solution.trees, macros.any_exported(), false);
    }
    // A macro is in scope for all the text after it, so in this one case the libraries go first.
    let split = match macros.solution_would_shadow {
        true => item::after_attributes(&solution.trees, true),
        false => solution.trees.len(),
    };
    let ending = Tree::verbatim(solution.close.lead.trim_end(), "");
    let mut later = solution.trees.split_off(split);
    if later.is_empty() { &mut solution.trees } else { &mut later }.push(ending);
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

fn library_module(libraries: Vec<Group>, layout: &Layout, allowed: &str) -> Vec<Tree> {
    let mut trees = vec![Tree::verbatim("\n\n", format!("#[allow({allowed})]\nmod {} {{", layout.home))];
    for placement in layout.crates.iter().filter(|placement| !placement.imports.is_empty()) {
        let imports: String = placement.imports.iter().flat_map(|line| ["\t", line, "\n"]).collect();
        trees.push(Tree::verbatim("\n", format!("pub mod {} {{\n{imports}}}", placement.imports_module)));
    }
    for (mut library, placement) in libraries.into_iter().zip(&layout.crates[1..]) {
        settings::drop_crate_attributes(&mut library);
        trees.push(Tree::verbatim("\n\n", format!("pub mod {}", placement.module)));
        trees.push(Tree::Group(Box::new(load::in_braces(library))));
    }
    trees.push(Tree::verbatim("\n", "}"));
    trees
}
