//! Where in a crate the loader is.

use super::configure::{Configuration, Position};
use super::part::Crate;
use std::path::PathBuf;

/// A module, and where rustc looks for its children.
#[derive(Default)]
pub struct Module {
    /// This is what `module_path!` gives in it.
    pub path: String,
    pub folder: PathBuf,
    /// In `a.rs`, children lie in `a/`, but a `#[path]` starts beside the file.
    pub subfolder: PathBuf,
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub owner: &'a Crate,
    pub is_library: bool,
    pub module: &'a Module,
    pub depth: usize,
    pub position: Position,
    pub defining: Option<&'a str>,
    /// This is set under a `cfg` that is left to the judge, where a file may be missing.
    pub conditional: bool,
}

impl<'a> Scope<'a> {
    pub fn new(owner: &'a Crate, is_library: bool, module: &'a Module) -> Self {
        Self {
            owner,
            is_library,
            module,
            depth: 0,
            position: Position::Code,
            defining: None,
            conditional: false,
        }
    }

    pub fn configuration(&self) -> Configuration<'a> {
        Configuration {
            features: &self.owner.features,
            is_library: self.is_library,
        }
    }

    pub fn deeper(mut self, position: Position) -> Self {
        self.depth += 1;
        if position > self.position {
            self.position = position;
        }
        self
    }
}
