//! A crate as `cargo metadata` describes it, and the lines of its manifest.

use super::error::{Error, Result};
use super::files::folder_of;
use super::json::Json;
use super::text::{escape, shown};
use std::path::Path;

pub struct Package(pub Json);

pub struct Target<'a> {
    pub name: &'a str,
    pub source: &'a Path,
    pub edition: &'a str,
}

impl Package {
    pub fn field(&self, key: &str) -> &Json {
        &self.0[key]
    }

    /// Gives `[package.metadata.judge]`, or `Null` if the crate has none.
    pub fn judge_table(&self) -> &Json {
        &self.0["metadata"]["judge"]
    }

    pub fn name(&self) -> &str {
        self.0["name"].text().unwrap_or_default()
    }

    pub fn manifest(&self) -> &Path {
        Path::new(self.0["manifest_path"].text().unwrap_or_default())
    }

    pub fn folder(&self) -> &Path {
        folder_of(self.manifest())
    }

    /// Gives the targets of any of these kinds, such as `bin` or `custom-build`.
    pub fn targets<'a>(&'a self, kinds: &'a [&str]) -> impl Iterator<Item = Target<'a>> {
        let targets = self.0["targets"].list().iter();
        targets
            .filter(|target| target["kind"].texts().any(|kind| kinds.contains(&kind)))
            .map(|target| Target {
                name: target["name"].text().unwrap_or_default(),
                source: Path::new(target["src_path"].text().unwrap_or_default()),
                edition: target["edition"].text().unwrap_or_default(),
            })
    }

    pub fn library(&self) -> Option<Target<'_>> {
        self.targets(&["lib", "rlib", "dylib"]).next()
    }

    /// Gives the solution: the only binary, or else the `default-run` one, or else `src/main.rs`.
    pub fn binary(&self) -> Result<Target<'_>> {
        let mut binaries: Vec<_> = self.targets(&["bin"]).collect();
        if binaries.len() > 1 {
            binaries.retain(|binary| match self.0["default_run"].text() {
                Some(name) => binary.name == name,
                None => binary.source.ends_with("src/main.rs"),
            });
        }
        let missing = || self.fault("[package]", "expected one binary, such as src/main.rs");
        binaries.pop().ok_or_else(missing)
    }

    /// Gives the `rust-version` that this manifest states itself. A workspace's is no fact about a
    /// judge.
    pub fn own_rust_version(&self) -> Option<&str> {
        let manifest = std::fs::read_to_string(self.manifest()).ok()?;
        let mut settings = manifest.lines().filter_map(|line| line.split('#').next());
        let inherits = |line: &str| sets_key(line, "rust-version") && line.contains("workspace");
        (self.0["rust_version"].text()).filter(|_| !settings.any(inherits))
    }

    /// Gives an error at the manifest's line that sets `key`.
    pub fn fault(&self, key: &str, reason: impl std::fmt::Display) -> Error {
        let reason = escape(&reason.to_string());
        Error::setup(format!("{}: {reason}", self.place_of(key)))
    }

    pub fn place_of(&self, key: &str) -> String {
        place_of(self.manifest(), key)
    }
}

/// Gives `FILE:LINE` of the line that sets `key`. Cargo's JSON has no line numbers.
pub fn place_of(manifest: &Path, key: &str) -> String {
    let text = std::fs::read_to_string(manifest).unwrap_or_default();
    let index = text.lines().position(|line| sets_key(line, key));
    format!("{}:{}", shown(manifest), index.unwrap_or(0) + 1)
}

pub fn sets_key(line: &str, key: &str) -> bool {
    let name = line.split(['=', '#']).next().unwrap_or_default().trim();
    let mut parts = name.split('.');
    name == key || parts.any(|part| part.trim_matches([' ', '"', '\'', ']'].as_slice()) == key)
}
