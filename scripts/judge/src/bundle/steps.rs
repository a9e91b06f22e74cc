//! Runs the steps that make a bundle, and maps its lines back to their files.

use super::link::assemble;
use super::link::layout::Layout;
use super::link::linker;
use super::link::macros;
use super::load::graph;
use super::load::graph::{Crate, SOLUTION};
use super::load::loader;
use super::prune::cut;
use super::syntax::tree::Place;
use crate::base::error::Result;
use crate::base::stamp::Stamp;
use crate::compile::rustc::FILE_NAME;
use crate::problem::lookup::Problem;
use std::collections::BTreeSet;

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
        let mut loader = loader::Loader::default();
        loader
            .builtins
            .sources
            .inputs
            .push(Stamp::of(&problem.workspace.root.join("Cargo.toml")));
        // Libraries come first, so that their macros are known where they are called.
        let loaded = crates.iter().enumerate().rev();
        let loaded = loaded.map(|(index, owner)| loader.load_crate(owner, index != SOLUTION));
        let mut files = loaded.collect::<Result<Vec<_>>>()?;
        files.reverse();
        if unused == Unused::Drop {
            cut::prune(&mut files);
        }
        let macros = macros::Macros::of(&files);
        let layout = Layout::new(&crates, &files, &macros);
        let mut linker = linker::Linker {
            crates: &crates,
            layout: &layout,
            macros: &macros,
            loader: &mut loader,
            warnings: edition_warnings(&crates),
        };
        let linked = files
            .iter_mut()
            .enumerate()
            .map(|(index, file)| linker.link_crate(file, index));
        let exports = linked.collect::<Result<Vec<_>>>()?;
        let warnings = Vec::from_iter(linker.warnings);
        let printer = assemble::assemble(files, &layout, &macros, &exports);
        Ok(Self {
            text: printer.text,
            edition: crates[SOLUTION].edition.clone(),
            warnings,
            inputs: loader.builtins.sources.inputs,
            features: crates[1..]
                .iter()
                .flat_map(Crate::qualified_features)
                .collect(),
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
            located += &match line.and_then(|line| self.places.get(line.checked_sub(1)?)?.as_ref())
            {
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
    let differs =
        |library: &&Crate| library.edition != edition && edition.min(&library.edition) < "2021";
    let warning = |library: &Crate| {
        format!(
            "{} is written for edition {}, and is compiled as {edition} in the bundle",
            library.name, library.edition
        )
    };
    crates.iter().filter(differs).map(warning).collect()
}
