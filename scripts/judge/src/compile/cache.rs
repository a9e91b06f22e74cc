//! Remembers compiled programs by a digest of all that went into them.

use super::clippy::{self, NewerApi};
use super::compiler::{Compiler, Compilers};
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

    pub fn rust(
        &self,
        name: &str,
        source: &str,
        edition: &str,
        compiler: &Compiler,
    ) -> Result<Compiled> {
        let (rustc, cfg_flag) = (&compiler.rustc, compiler.cfg_flag.as_deref());
        let key = digest((
            source,
            edition,
            FLAGS,
            cfg_flag,
            rustc.identity(),
            &compiler.version,
        ));
        self.program(name, key, |folder| {
            rustc.compile(source, edition, cfg_flag, folder)
        })
    }

    /// Gives each use of std that Rust 1.`minor` lacks, or `None` if clippy cannot tell.
    pub fn newer_apis(
        &self,
        name: &str,
        source: &str,
        edition: &str,
        (compiler, minor): (&Compiler, u32),
    ) -> Option<Vec<NewerApi>> {
        let key = digest((
            source,
            edition,
            minor,
            &compiler.cfg_flag,
            &compiler.version,
        ));
        let lint = |folder: &Path| clippy::lint(source, edition, minor, compiler, folder).map(Ok);
        let file = self.program(&format!("{name}.clippy"), key, lint).ok()?;
        Some(clippy::newer_apis(&fs::read_to_string(file.ok()?).ok()?))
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
        // If another run gets in the way here, the only loss is a later compilation.
        let _ = fs::remove_dir_all(&shelf);
        let _ = fs::create_dir_all(&shelf)
            .and_then(|()| fs::rename(&program, shelf.join(key.to_string())));
        Ok(Ok(own))
    }
}
