//! Caches compiled programs, by a hash of their source, compiler and flags.

use super::clippy::{self, NewerApi};
use super::compiler::{Compiler, Compilers, Source};
use super::rustc::{Compiled, Rustc, FLAGS};
use crate::base::error::{Context, Result};
use crate::base::files::{create_folder, link_or_copy, Scratch};
use crate::base::stamps::digest;
use crate::problem::workspace::Workspace;
use std::fs;
use std::path::{Path, PathBuf};

/// Keeps one program for each name.
///
/// Each run gets its own links to them, so runs need no lock and cannot disturb each other.
pub struct BuildCache {
    pub compilers: Compilers,
    shelves: PathBuf,
    pub scratch: Scratch,
}

impl BuildCache {
    pub fn new(compilers: Compilers, judge_folder: &Path) -> Result<Self> {
        create_folder(judge_folder)?;
        Ok(Self {
            compilers,
            shelves: judge_folder.join("builds"),
            scratch: Scratch::inside(judge_folder)?,
        })
    }

    /// Uses the workspace's own toolchain and folder.
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let compilers = Compilers::new(Rustc::of(&workspace.root), None);
        Self::new(compilers, &workspace.judge_folder())
    }

    pub fn rust(&self, name: &str, source: Source) -> Result<Compiled> {
        let Compiler { rustc, flags, .. } = source.compiler;
        self.program(name, digest((source.key(), FLAGS)), |folder| {
            rustc.compile(source.text, source.edition, flags, folder)
        })
    }

    /// Gives each use of std that Rust 1.`minor` lacks, or `None` if clippy cannot tell.
    pub fn newer_apis(&self, name: &str, source: Source, minor: u32) -> Option<Vec<NewerApi>> {
        let lint = |folder: &Path| clippy::lint(source, minor, folder).map(Ok);
        let key = digest((source.key(), minor));
        let file = self.program(&format!("{name}.clippy"), key, lint);
        let said = fs::read_to_string(file.ok()?.ok()?).ok()?;
        Some(clippy::newer_apis(&said))
    }

    /// Calls `compile` with an empty folder, unless the program for this key is cached.
    pub fn program(
        &self,
        name: &str,
        key: u64,
        compile: impl FnOnce(&Path) -> Result<Compiled>,
    ) -> Result<Compiled> {
        let shelf = self.shelves.join(name);
        let own = self.scratch.join(format!("{name}-{key}"));
        if link_or_copy(&shelf.join(key.to_string()), &own).is_ok() {
            return Ok(Ok(own));
        }
        let folder = Scratch::inside(&self.scratch)?;
        let program = match compile(&folder)? {
            Ok(program) => program,
            errors => return Ok(errors),
        };
        link_or_copy(&program, &own).cannot("keep the program of", name)?;
        // A race with another run can only cause a cache miss later.
        let _ = fs::remove_dir_all(&shelf);
        let _ = fs::create_dir_all(&shelf)
            .and_then(|()| fs::rename(&program, shelf.join(key.to_string())));
        Ok(Ok(own))
    }
}
