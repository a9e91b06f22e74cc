//! Where in a crate the loader is.

use super::part::Crate;
use crate::base::files::folder_of;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    Code,
    MacroDefinition,
    /// A macro may match on any of its input, so nothing is removed from it.
    MacroInput,
}

/// A module, and where rustc looks for its children.
#[derive(Default)]
pub struct Module {
    /// This is what `module_path!` gives in it.
    pub path: String,
    pub folder: PathBuf,
    /// In `a.rs`, children lie in `a/`, but a `#[path]` starts beside the file.
    pub subfolder: PathBuf,
}

impl Module {
    /// Gives the module of this path, whose children lie beside `file`.
    pub fn beside(file: &Path, path: &str) -> Self {
        Self {
            path: path.to_owned(),
            folder: folder_of(file).to_owned(),
            subfolder: PathBuf::new(),
        }
    }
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

    pub fn deeper(mut self, position: Position) -> Self {
        self.depth += 1;
        self.position = self.position.max(position);
        self
    }
}
