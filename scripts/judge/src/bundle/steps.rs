//! Runs the steps that make a bundle.

use super::graph::Graph;
use super::link::layout::Layout;
use super::link::{assemble, linker, macros};
use super::load::loader;
use super::load::part::{Crate, SOLUTION};
use super::novelties::Novelties;
use super::places::Places;
use super::prune::cut;
use super::shortcuts::{library_in, Shortcuts};
use super::syntax::tree::Group;
use super::traps::{debug_calls, names_debug_assertions};
use crate::base::error::Result;
use crate::base::stamps::Stamps;
use crate::problem::judges::Judge;

/// The last line of every bundle, which tells a bundle from a file that the user wrote.
const MARKER: &str = "// End of the bundle.";

/// Says whether a file ends as a bundle does.
pub fn is_bundle(content: &[u8]) -> bool {
    let text = String::from_utf8_lossy(content);
    text.trim_end().ends_with(MARKER)
}

/// What becomes of the library code that the solution cannot reach.
#[derive(Clone, Copy, PartialEq)]
pub enum Unused {
    Drop,
    Keep,
}

impl Unused {
    /// Gives the crates that go into the bundle, and their code.
    fn settle(self, crates: Vec<Crate>, files: Vec<Group>) -> (Vec<Crate>, Vec<Group>) {
        match self {
            Self::Drop => cut::prune(&crates, files),
            Self::Keep => (crates, files),
        }
    }
}

pub struct Bundle {
    pub text: String,
    pub edition: String,
    pub warnings: Vec<String>,
    pub shortcuts: Shortcuts,
    /// This is set if the user's code names `debug_assertions`, and so may print more in cargo's
    /// build.
    pub may_trace: bool,
    pub novelties: Novelties,
    pub inputs: Stamps,
    /// The bytes of each library module that is in it, the largest first.
    pub sizes: Vec<(usize, String)>,
    pub places: Places,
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
        let (mut crates, mut files) = unused.settle(crates.to_vec(), files);
        let judge = Judge::of(crates[SOLUTION].package.name());
        let library = library_in(&crates);
        let users_files = (0..files.len()).filter(|&at| Some(at) != library);
        let users_files = Vec::from_iter(users_files.map(|at| &files[at]));
        let may_trace = users_files.iter().copied().any(names_debug_assertions);
        let warnings = debug_calls(&users_files, judge);
        let novelties = Novelties::of(&users_files, judge);
        let shortcuts = Shortcuts::choose(&users_files, library.map(|at| &files[at]), judge);
        // The shortcuts depend on the kept code, and change the features of `shared-io`, so that is
        // loaded again.
        if let Some(library) = library {
            shortcuts.apply_to(&mut crates[library]);
            files[library] = loader.load_crate(&crates[library], true)?;
            (crates, files) = unused.settle(crates, files);
        }
        let crates = &crates[..];
        let library = library_in(crates);
        let macros = macros::Macros::of(crates, &files);
        let layout = Layout::new(crates, &files, &macros);
        let mut linker = linker::Linker {
            crates,
            layout: &layout,
            macros: &macros,
            loader: &mut loader,
        };
        let linked = files
            .iter_mut()
            .enumerate()
            .map(|(index, file)| linker.link_crate(file, index));
        let exports = linked.collect::<Result<Vec<_>>>()?;
        let mut sizes = Vec::new();
        for (library, file) in crates.iter().zip(&files).skip(1) {
            assemble::measure(&library.name, &file.trees, &mut sizes);
        }
        sizes.sort_by(|first, second| second.cmp(first));
        let prelude = library.map(|library| shortcuts.print_macros(&layout.crates[library].root));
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
            may_trace,
            novelties,
            inputs: loader.builtins.sources.inputs,
            sizes,
            places: Places(printer.places.into()),
        })
    }
}
