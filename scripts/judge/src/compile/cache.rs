//! Remembers compiled programs by a digest of all that went into them.

use super::rustc::{Compiled, Rustc, FLAGS};
use crate::base::error::{Context, Error, Result};
use crate::base::files::{create_folder, link_or_copy, Scratch};
use crate::base::stamps::digest;
use crate::problem::workspace::Workspace;
use crate::process::job::Abandoned;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Keeps one program for each name.
///
/// Each run gets its own links to them, so runs need no lock and cannot disturb each other.
pub struct Builds {
    rustc: Rustc,
    version: OnceLock<Result<String>>,
    cache: PathBuf,
    pub scratch: Scratch,
    /// Tells the user why the next seconds pass.
    pub announce: fn(String),
}

impl Builds {
    pub fn new(rustc: Rustc, judge_folder: &Path, announce: fn(String)) -> Result<Self> {
        create_folder(judge_folder)?;
        let (cache, scratch) = (judge_folder.join("builds"), Scratch::inside(judge_folder)?);
        Ok(Self {
            rustc,
            version: OnceLock::new(),
            cache,
            scratch,
            announce,
        })
    }

    /// With the workspace's own toolchain and folder.
    pub fn of(workspace: &Workspace, announce: fn(String)) -> Result<Self> {
        Self::new(
            Rustc::of(&workspace.root),
            &workspace.judge_folder(),
            announce,
        )
    }

    pub fn has_any(&self, name: &str) -> bool {
        self.cache.join(name).exists()
    }

    pub fn cached_rust(&self, name: &str, source: &str, edition: &str) -> Result<Option<PathBuf>> {
        Ok(self.cached(name, self.rust_key(source, edition)?))
    }

    pub fn rust(
        &self,
        name: &str,
        source: &str,
        edition: &str,
        abandoned: Abandoned,
    ) -> Result<Compiled> {
        let compile = |folder: &Path| self.rustc.compile(source, edition, folder, abandoned);
        self.program(name, self.rust_key(source, edition)?, compile)
    }

    /// Calls `compile` with an empty folder, unless the program for this key is cached.
    pub fn program(
        &self,
        name: &str,
        key: u64,
        compile: impl FnOnce(&Path) -> Result<Compiled>,
    ) -> Result<Compiled> {
        if let Some(program) = self.cached(name, key) {
            return Ok(Ok(program));
        }
        let folder = Scratch::inside(&self.scratch)?;
        let program = match compile(&folder)? {
            Ok(program) => program,
            errors => return Ok(errors),
        };
        let (shelf, own) = (self.cache.join(name), self.own_link(name, key));
        link_or_copy(&program, &own).cannot("keep the program of", name)?;
        // If another run gets in the way here, the only loss is a later compilation.
        let _ = fs::remove_dir_all(&shelf);
        let _ = fs::create_dir_all(&shelf)
            .and_then(|()| fs::rename(&program, shelf.join(key.to_string())));
        Ok(Ok(own))
    }

    fn cached(&self, name: &str, key: u64) -> Option<PathBuf> {
        let own = self.own_link(name, key);
        link_or_copy(&self.cache.join(name).join(key.to_string()), &own)
            .ok()
            .map(|()| own)
    }

    fn own_link(&self, name: &str, key: u64) -> PathBuf {
        self.scratch.join(format!("{name}-{key}"))
    }

    fn rust_key(&self, source: &str, edition: &str) -> Result<u64> {
        let version = self.version.get_or_init(|| self.rustc.ask("-vV"));
        Ok(digest((
            source,
            edition,
            FLAGS,
            &self.rustc,
            version.as_ref().map_err(Error::clone)?,
        )))
    }
}
