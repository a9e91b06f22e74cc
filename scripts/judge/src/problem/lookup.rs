//! Finding a problem, and reading its `[package.metadata.judge]`.

use super::workspace::{Package, Workspace};
use crate::base::error::{Error, Result};
use crate::base::files::folder_of;
use crate::base::json::Json;
use crate::base::text::shown;
use crate::base::text::{escape, natural_key};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub const DEFAULT_TIME_MS: u64 = 1000;
pub const DEFAULT_MEMORY_MB: u64 = 128;
pub const TIME_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const MEMORY_MB: RangeInclusive<u64> = 1..=65_536;

#[derive(Clone)]
pub struct Problem {
    pub workspace: Arc<Workspace>,
    pub package: Arc<Package>,
}

pub struct Settings {
    pub time: Duration,
    pub memory_mb: u64,
    pub tolerance: Option<f64>,
    pub checker: Option<PathBuf>,
}

impl Problem {
    /// Takes `2579` or `boj-2579` from `home`, or a path to a crate of any workspace.
    pub fn find(home: &Result<Arc<Workspace>>, wanted: &Path) -> Result<Self> {
        let name = wanted.to_string_lossy();
        let folder = match wanted.file_name() {
            Some(file) if file == "Cargo.toml" => folder_of(wanted),
            _ => wanted,
        };
        if let Ok(workspace) = home {
            let package = (workspace.named(&name))
                .or_else(|| workspace.named(&format!("boj-{name}")))
                .or_else(|| workspace.package_in(folder));
            if let Some(package) = package {
                return Ok(Self::new(workspace, &package));
            }
        }
        if name.is_empty() || !folder.join("Cargo.toml").is_file() {
            let root = shown(&home.clone()?.root);
            return Err(Error::setup(format!(
                "unknown problem \"{}\": no crate of the workspace at {root} has that name or path",
                escape(&name)
            )));
        }
        let workspace = Workspace::around(folder)?;
        let no_crate = || Error::setup(format!("{} is a workspace, not a crate", shown(folder)));
        let package = workspace.package_in(folder).ok_or_else(no_crate)?;
        Ok(Self::new(&workspace, &package))
    }

    /// A `boj-*` crate without the table is listed too, so that it is reported and not skipped.
    pub fn all(workspace: &Arc<Workspace>) -> Vec<Self> {
        let members = workspace.packages.iter();
        let mut problems: Vec<_> = members
            .map(|package| Self::new(workspace, package))
            .filter(|problem| *problem.table() != Json::Null || problem.name().starts_with("boj-"))
            .collect();
        problems.sort_by_cached_key(|problem| natural_key(problem.name()));
        problems
    }

    fn new(workspace: &Arc<Workspace>, package: &Arc<Package>) -> Self {
        Self {
            workspace: Arc::clone(workspace),
            package: Arc::clone(package),
        }
    }

    pub fn name(&self) -> &str {
        self.package.name()
    }

    pub fn testdata(&self) -> PathBuf {
        self.workspace.root.join("testdata").join(self.name())
    }

    fn table(&self) -> &Json {
        &self.package.field("metadata")["judge"]
    }

    /// Fails if the crate is no problem.
    pub fn entries(&self) -> Result<&[(String, Json)]> {
        match self.table() {
            Json::Table(entries) => Ok(entries),
            _ => Err(self.package.fault(
                "[package]",
                "this crate is no problem: it has no [package.metadata.judge] table",
            )),
        }
    }

    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings {
            time: Duration::from_millis(DEFAULT_TIME_MS),
            memory_mb: DEFAULT_MEMORY_MB,
            tolerance: None,
            checker: None,
        };
        for (key, value) in self.entries()? {
            let must_be = |what: &str| self.package.fault(key, format!("{key} must be {what}"));
            let whole = |range: RangeInclusive<u64>| match *value {
                Json::Number(n) if n.fract() == 0.0 && range.contains(&(n as u64)) => Ok(n as u64),
                _ => Err(must_be(&format!(
                    "a whole number from 1 to {}",
                    range.end()
                ))),
            };
            match (key.as_str(), value) {
                ("time-limit-ms", _) => settings.time = Duration::from_millis(whole(TIME_MS)?),
                ("memory-limit-mb", _) => settings.memory_mb = whole(MEMORY_MB)?,
                ("tolerance", &Json::Number(n)) if n >= 0.0 => settings.tolerance = Some(n),
                ("tolerance", _) => return Err(must_be("a number of at least 0, such as 1e-6")),
                ("checker", Json::Text(path)) => match self.package.folder().join(path) {
                    file if file.is_file() => settings.checker = Some(file),
                    file => {
                        return Err(self
                            .package
                            .fault(key, format!("there is no checker at {}", shown(file))))
                    }
                },
                ("checker", _) => return Err(must_be("the path of a file, relative to the crate")),
                _ => {
                    let known = "time-limit-ms, memory-limit-mb, tolerance and checker";
                    let reason = format!("unknown key \"{key}\": the keys are {known}");
                    return Err(self.package.fault(key, reason));
                }
            }
        }
        Ok(settings)
    }
}
