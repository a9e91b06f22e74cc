//! Compiles one file as the judge does, and remembers the result.

use crate::base::error::{Context, Error, Result};
use crate::base::files::{create_folder, link_or_copy, Scratch};
use crate::base::text::shown;
use crate::base::text::{escape, shorten};
use std::collections::hash_map::DefaultHasher;
use std::fs;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

/// The name that a bundle is compiled under, as on the judge.
pub const FILE_NAME: &str = "Main.rs";

/// BOJ's flags, after the edition.
const FLAGS: [&str; 4] = ["-O", "-o", "Main", FILE_NAME];
const MAX_ERRORS: usize = 10;

/// The program, or else the compiler's errors, one to a line.
pub type Compiled = Result<PathBuf, String>;

pub struct Rustc(PathBuf);

impl Default for Rustc {
    fn default() -> Self {
        Self("rustc".into())
    }
}

impl Rustc {
    /// A bare name is looked up in `PATH`. Anything else is made absolute, as it runs elsewhere.
    pub fn at(path: &Path) -> Result<Self> {
        let here = std::env::current_dir().cannot("read", ".")?;
        Ok(Self(if path.components().count() > 1 {
            here.join(path)
        } else {
            path.to_owned()
        }))
    }

    /// Rustup picks the toolchain by `folder`.
    pub fn ask(&self, flag: &str, folder: &Path) -> Result<String> {
        let output = self
            .command(folder)
            .arg(flag)
            .output()
            .cannot("run", &self.0)?;
        if !output.status.success() {
            return Err(Error::setup(format!(
                "`{} {flag}` fails, so it is no working rustc",
                shown(&self.0)
            )));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Compiles in `folder`, which has to be empty.
    pub fn compile(&self, source: &str, edition: &str, folder: &Path) -> Result<Compiled> {
        fs::write(folder.join(FILE_NAME), source).cannot("write in", folder)?;
        let mut command = self.command(folder);
        command
            .args(["--edition", edition])
            .args(FLAGS)
            .arg("--error-format=short");
        let output = command.output().cannot("run", &self.0)?;
        match output.status.code() {
            Some(0) => Ok(Ok(folder.join("Main"))),
            Some(_) => Ok(Err(errors_in(&String::from_utf8_lossy(&output.stderr)))),
            None => Err(Error::setup(format!("{} was killed", shown(&self.0)))),
        }
    }

    fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.0);
        command.current_dir(folder).stdin(Stdio::null());
        command
    }
}

/// Picks the errors out of rustc's short format.
pub fn errors_in(diagnostics: &str) -> String {
    let is_error = |line: &&str| {
        (line.starts_with("error") || line.contains(": error"))
            && !line.starts_with("error: aborting")
    };
    let mut errors: Vec<_> = diagnostics.lines().filter(is_error).collect();
    if errors.is_empty() {
        errors = diagnostics.lines().collect();
    }
    let mut lines: Vec<_> = errors
        .iter()
        .take(MAX_ERRORS)
        .map(|line| shorten(&escape(line), 400))
        .collect();
    if errors.len() > MAX_ERRORS {
        lines.push(format!("... and {} more", errors.len() - MAX_ERRORS));
    }
    lines.join("\n")
}

/// A cache of programs, named by a hash of their source, compiler and flags.
///
/// Each run gets its own links to them, so runs need no lock and cannot disturb each other.
pub struct Builds {
    rustc: Rustc,
    version: OnceLock<Result<String>>,
    cache: PathBuf,
    pub scratch: Scratch,
}

impl Builds {
    pub fn new(rustc: Rustc, judge_folder: &Path) -> Result<Self> {
        create_folder(judge_folder)?;
        Ok(Self {
            rustc,
            version: OnceLock::new(),
            cache: judge_folder.join("builds"),
            scratch: Scratch::inside(judge_folder)?,
        })
    }

    pub fn version(&self) -> Result<&str> {
        let version = self
            .version
            .get_or_init(|| self.rustc.ask("-vV", &self.scratch));
        version.as_deref().map_err(Error::clone)
    }

    pub fn has_any(&self, name: &str) -> bool {
        self.cache.join(name).exists()
    }

    pub fn cached(&self, name: &str, source: &str, edition: &str) -> Result<Option<PathBuf>> {
        let (entry, own) = self.paths(name, source, edition)?;
        Ok(link_or_copy(&entry, &own).ok().map(|()| own))
    }

    /// Compiles unless it is cached. The cache keeps one program for each `name`.
    pub fn program(&self, name: &str, source: &str, edition: &str) -> Result<Compiled> {
        if let Some(program) = self.cached(name, source, edition)? {
            return Ok(Ok(program));
        }
        let (entry, own) = self.paths(name, source, edition)?;
        let folder = Scratch::inside(&self.scratch)?;
        let program = match self.rustc.compile(source, edition, &folder)? {
            Ok(program) => program,
            errors => return Ok(errors),
        };
        link_or_copy(&program, &own).cannot("keep the program of", name)?;
        // If another run gets in the way here, the only loss is a later compilation.
        let _ = fs::remove_dir_all(self.cache.join(name));
        let _ =
            fs::create_dir_all(self.cache.join(name)).and_then(|()| fs::rename(&program, entry));
        Ok(Ok(own))
    }

    fn paths(&self, name: &str, source: &str, edition: &str) -> Result<(PathBuf, PathBuf)> {
        let mut hasher = DefaultHasher::new();
        (source, edition, FLAGS, &self.rustc.0, self.version()?).hash(&mut hasher);
        let key = format!("{:016x}", hasher.finish());
        Ok((
            self.cache.join(name).join(&key),
            self.scratch.join(format!("{name}-{key}")),
        ))
    }
}
