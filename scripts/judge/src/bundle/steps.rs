//! Runs the steps that make a bundle, and maps its lines back to their files.

use super::link::layout::Layout;
use super::link::{assemble, linker, macros};
use super::load::graph::{Crate, Graph, SOLUTION};
use super::load::loader;
use super::prune::cut;
use super::shortcuts::{library_in, Shortcuts};
use super::syntax::tree::{unfold, Group, Place};
use super::traps::debug_calls;
use crate::base::error::Result;
use crate::base::stamps::Stamps;
use crate::compile::rustc::FILE_NAME;
use std::collections::BTreeSet;

/// The last line of every bundle, by which one is told from a file that the user wrote.
pub const MARKER: &str = "// End of the bundle.";

/// What becomes of the library code that the solution cannot reach.
#[derive(Clone, Copy, PartialEq)]
pub enum Unused {
    Drop,
    Keep,
}

impl Unused {
    /// Gives the crates that go into the bundle, and their code, unfolded.
    fn settle(self, crates: Vec<Crate>, mut files: Vec<Group>) -> Result<(Vec<Crate>, Vec<Group>)> {
        match self {
            Self::Drop => cut::prune(&crates, files),
            Self::Keep => files
                .iter_mut()
                .try_for_each(unfold)
                .map(|()| (crates, files)),
        }
    }
}

pub struct Bundle {
    pub text: String,
    pub edition: String,
    pub warnings: Vec<String>,
    pub shortcuts: Shortcuts,
    /// The files that it was made from.
    pub inputs: Stamps,
    /// The bytes of each library module that is in it, the largest first.
    pub sizes: Vec<(usize, String)>,
    places: Vec<Option<Place>>,
}

impl Bundle {
    pub fn of(graph: &Graph, unused: Unused) -> Result<Self> {
        let crates = &graph.crates[..];
        let mut loader = loader::Loader::default();
        loader.builtins.sources.inputs.add(&graph.root_manifest);
        // Libraries come first, so that their macros are known where they are called.
        let loaded = crates.iter().enumerate().rev();
        let loaded = loaded.map(|(index, owner)| loader.load_crate(owner, index != SOLUTION));
        let mut files = loaded.collect::<Result<Vec<_>>>()?;
        files.reverse();
        let (mut crates, mut files) = unused.settle(crates.to_vec(), files)?;
        let mut shortcuts = Shortcuts::default();
        // The shortcuts go by the code that is kept, and change what `shared-io` consists of.
        if let Some(library) = library_in(&crates) {
            shortcuts = Shortcuts::choose(&files, library);
            shortcuts.apply_to(&mut crates[library]);
            files[library] = loader.load_crate(&crates[library], true)?;
            (crates, files) = unused.settle(crates, files)?;
        }
        let crates = &crates[..];
        let mut warnings = edition_warnings(crates);
        warnings.extend(debug_calls(&files));
        let macros = macros::Macros::of(&files);
        let layout = Layout::new(crates, &files, &macros);
        let mut linker = linker::Linker {
            crates,
            layout: &layout,
            macros: &macros,
            loader: &mut loader,
            warnings,
        };
        let linked = files
            .iter_mut()
            .enumerate()
            .map(|(index, file)| linker.link_crate(file, index));
        let exports = linked.collect::<Result<Vec<_>>>()?;
        let warnings = Vec::from_iter(linker.warnings);
        let mut sizes = Vec::new();
        for (library, file) in crates.iter().zip(&files).skip(1) {
            assemble::measure(&library.name, &file.trees, &mut sizes);
        }
        sizes.sort_by(|first, second| second.cmp(first));
        let prelude =
            library_in(crates).map(|library| shortcuts.print_macros(&layout.crates[library].root));
        let printer = assemble::assemble(
            files,
            &layout,
            &macros,
            &exports,
            &loader.notices,
            &prelude.unwrap_or_default(),
        );
        Ok(Self {
            text: format!("{}{MARKER}\n", printer.text),
            edition: crates[SOLUTION].edition.clone(),
            warnings,
            shortcuts,
            inputs: loader.builtins.sources.inputs,
            sizes,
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
