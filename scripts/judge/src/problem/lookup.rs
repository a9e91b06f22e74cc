//! Finding a problem, and the folder of its cases.

use super::settings::{self, Settings};
use super::workspace::{Package, Workspace};
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::text::{escape, natural_key, shown};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Problem {
    pub workspace: Arc<Workspace>,
    pub package: Arc<Package>,
}

impl Problem {
    /// Takes `2579` or `boj-2579` from `home`, or a path into a crate of any workspace.
    pub fn find(home: &Result<Arc<Workspace>>, wanted: &Path) -> Result<Self> {
        let name = wanted.to_string_lossy();
        let names = [
            name.to_string(),
            format!("boj-{name}"),
            name.to_ascii_lowercase(),
        ];
        let real = wanted.canonicalize().unwrap_or_default();
        let is_crate = |folder: &&Path| folder.is_absolute() && folder.join("Cargo.toml").is_file();
        let folder = real.ancestors().find(is_crate);
        if let Ok(workspace) = home {
            let in_folder = |name: &String| workspace.package_in(&workspace.root.join(name));
            let of_case = || {
                workspace.named(
                    real.strip_prefix(workspace.root.join("testdata"))
                        .ok()?
                        .iter()
                        .next()?
                        .to_str()?,
                )
            };
            let package = (names.iter().find_map(|name| workspace.named(name)))
                .or_else(|| workspace.package_in(folder?))
                .or_else(of_case)
                .or_else(|| {
                    names
                        .iter()
                        .filter(|_| !name.is_empty() && !wanted.exists())
                        .find_map(in_folder)
                });
            if let Some(package) = package {
                return Ok(Self::new(workspace, &package));
            }
        }
        let Some(folder) = folder else {
            let root = shown(&home.clone()?.root);
            return Err(Error::setup(format!(
                "unknown problem \"{}\": no crate of the workspace at {root} has that name or path",
                escape(&name)
            )));
        };
        let workspace = Workspace::around(folder)?;
        let no_crate = || match folder == real {
            true => Error::setup(format!("{} is a workspace, not a crate", shown(folder))),
            false => Error::setup(format!(
                "unknown problem \"{}\": that path is in no crate",
                escape(&name)
            )),
        };
        let package = workspace.package_in(folder).ok_or_else(no_crate)?;
        Ok(Self::new(&workspace, &package))
    }

    /// A `boj-*` crate without the table is listed too, so that it is reported and not skipped.
    pub fn all(workspace: &Arc<Workspace>) -> Vec<Self> {
        let members = workspace
            .packages
            .iter()
            .map(|package| Self::new(workspace, package));
        let mut problems: Vec<_> = members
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

    pub fn settings(&self) -> Result<Settings> {
        Settings::of(&self.package)
    }

    /// Whether a setting is given, even if its file is not written yet.
    pub fn sets(&self, key: &str) -> bool {
        self.table()[key] != Json::Null
    }

    fn table(&self) -> &Json {
        &self.package.field("metadata")["judge"]
    }

    /// The folder of its cases. It fails if cases under the crate's folder name would go unread.
    pub fn testdata(&self) -> Result<PathBuf> {
        let (all, folder) = (self.workspace.root.join("testdata"), self.folder_name());
        match self.workspace.named(folder).is_none() && all.join(folder).is_dir() {
            true => Err(self.misnamed(&format!("testdata/{folder} would not be read"))),
            false => Ok(all.join(self.name())),
        }
    }

    /// The folder to save a case in.
    pub fn testdata_for_saving(&self) -> Result<PathBuf> {
        settings::entries(&self.package)?;
        let folder = self.testdata()?;
        self.half_renamed().map_or(Ok(folder), Err)
    }

    /// Says so if the folder is named for one problem, and the package for another of that judge.
    pub fn half_renamed(&self) -> Option<Error> {
        let ((judge, id), (other_judge, other_id)) = (
            self.name().split_once('-')?,
            self.folder_name().split_once('-')?,
        );
        let consequence = format!("its cases are those in testdata/{}", self.name());
        (judge == other_judge && id != other_id).then(|| self.misnamed(&consequence))
    }

    fn folder_name(&self) -> &str {
        self.package
            .folder()
            .file_name()
            .and_then(|name| name.to_str())
            .unwrap_or(self.name())
    }

    fn misnamed(&self, consequence: &str) -> Error {
        let (folder, name) = (self.folder_name(), self.name());
        let remedy =
            format!("set name = \"{folder}\" here, and keep the cases in testdata/{folder}");
        self.package.fault(
            "name",
            format!(
                "the package in the folder {folder} is named {name}, so {consequence}; {remedy}"
            ),
        )
    }
}
