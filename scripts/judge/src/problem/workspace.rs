//! A workspace as `cargo metadata` describes it.

use crate::base::error::{Context, Error, Result};
use crate::base::json::Json;
use crate::base::package::{place_of, sets_key, Package};
use crate::base::text::{escape, shell_word, shown};
use crate::process::tool;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

pub fn cargo(folder: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(folder).stdin(Stdio::null());
    command.env("CARGO_TERM_COLOR", "never");
    command
}

pub struct Workspace {
    pub root: PathBuf,
    pub packages: Vec<Arc<Package>>,
}

impl Workspace {
    /// Loads the workspace that `folder` lies in.
    pub fn around(folder: &Path) -> Result<Arc<Self>> {
        Self::load(cargo(folder).arg("metadata"), folder)
    }

    /// Loads a dependency's own workspace. As in a build, this one's toolchain and settings apply.
    pub fn of_dependency(&self, folder: &Path) -> Result<Arc<Self>> {
        let mut metadata = cargo(&self.root);
        metadata.args(["metadata", "--manifest-path"]);
        Self::load(metadata.arg(folder.join("Cargo.toml")), folder)
    }

    fn load(metadata: &mut Command, folder: &Path) -> Result<Arc<Self>> {
        metadata.args(["--no-deps", "--offline", "--format-version=1"]);
        let output = tool::output(metadata).cannot("run cargo in", folder)?;
        if !output.status.success() {
            let complaint = output.stderr.trim().trim_start_matches("error: ");
            return Err(explained(complaint, folder));
        }
        let Some(Json::Table(entries)) = Json::parse(&output.stdout) else {
            return Err(Error::setup("cannot read the output of `cargo metadata`"));
        };
        let (mut root, mut packages) = (PathBuf::new(), Vec::new());
        for (key, value) in entries {
            match (key.as_str(), value) {
                ("workspace_root", Json::Text(path)) => root = path.into(),
                ("packages", Json::List(list)) => packages = list,
                _ => {}
            }
        }
        let packages = packages.into_iter().map(Package).map(Arc::new).collect();
        Ok(Arc::new(Self { root, packages }))
    }

    pub fn named(&self, name: &str) -> Option<Arc<Package>> {
        self.packages.iter().find(|p| p.name() == name).cloned()
    }

    pub fn package_in(&self, folder: &Path) -> Option<Arc<Package>> {
        let spelled_alike = self.packages.iter().find(|p| p.folder() == folder);
        let found = spelled_alike.or_else(|| {
            let real = folder.canonicalize().ok()?;
            let is_real = |p: &&Arc<Package>| p.folder().canonicalize().is_ok_and(|f| f == real);
            self.packages.iter().find(is_real)
        });
        found.cloned()
    }

    /// Fails if `archive/` has a crate whose real path and name fit, and says how to bring it back.
    pub fn rule_out_archive(&self, fits: impl Fn(&Path, &str) -> bool) -> Result<()> {
        let archive = self.root.join("archive").canonicalize();
        for entry in archive
            .and_then(std::fs::read_dir)
            .into_iter()
            .flatten()
            .flatten()
        {
            let (folder, name) = (entry.path(), escape(&entry.file_name().to_string_lossy()));
            if fits(&folder, &name) && folder.join("Cargo.toml").is_file() {
                let [folder, root] = [&folder, &self.root].map(|path| shell_word(&shown(path)));
                return Err(Error::setup(format!(
                    "{name} is in the archive; to bring it back, type: mv {folder} {root}"
                )));
            }
        }
        Ok(())
    }

    /// Says whether cargo uses resolver 1 here, which its metadata does not say.
    pub fn has_first_resolver(&self) -> bool {
        let manifest = std::fs::read_to_string(self.root.join("Cargo.toml")).unwrap_or_default();
        if let Some(line) = manifest.lines().find(|line| sets_key(line, "resolver")) {
            return line.split(['"', '\'']).nth(1) == Some("1");
        }
        let root = self.packages.iter().find(|p| p.folder() == self.root);
        root.map_or(true, |root| root.field("edition").text() < Some("2021"))
    }

    /// Gives where the tool keeps its builds and outputs.
    pub fn judge_folder(&self) -> PathBuf {
        self.root.join("target/judge")
    }
}

/// Cargo refuses a whole workspace for one broken member, so this adds which one, and what to do.
fn explained(complaint: &str, folder: &Path) -> Error {
    const RULE: &str = "cargo loads no problem while one is broken";
    let real = folder.canonicalize().unwrap_or_default();
    let has_bracket = |part: &&Path| {
        part.file_name()
            .is_some_and(|name| name.to_string_lossy().contains(['[', ']']))
    };
    if let (Some(part), true) = (real.ancestors().find(has_bracket), complaint.contains('*')) {
        return Error::setup(format!(
            "cargo takes the brackets in {} for a pattern, and so finds no problem: rename that folder, or move the workspace",
            escape(&part.to_string_lossy())
        ));
    }
    if let Some(advice) = edition_advice(complaint) {
        return Error::setup(format!("{advice}; {RULE}"));
    }
    let member = complaint
        .split_once("workspace member `")
        .and_then(|(_, rest)| rest.lines().next()?.strip_suffix('`'));
    let twins: Vec<_> = complaint
        .lines()
        .filter_map(|line| line.strip_prefix("- ")?.strip_suffix("/Cargo.toml"))
        .map(shown)
        .collect();
    Error::setup(match (member.map(Path::new), &twins[..]) {
        (Some(folder), _) if !folder.join("Cargo.toml").exists() => {
            format!("{} has no Cargo.toml, and {RULE}: remove that folder, or move it out of the workspace", shown(folder))
        }
        (Some(folder), _) => {
            let folder = shown(folder);
            format!("{complaint}\n{RULE}: fix {folder}/Cargo.toml, or move {folder} out of the workspace")
        }
        (None, [first, second]) => format!(
            "{first} and {second} have the same package name, and {RULE}: \
             set `name` in the copy's Cargo.toml to its folder's name, or remove the copy"
        ),
        _ => complaint.to_owned(),
    })
}

/// Takes a complaint such as: rust-version 1.70 is older than first version (1.85.0) required by the
/// specified edition (2024).
fn edition_advice(complaint: &str) -> Option<String> {
    let (before, after) = complaint.split_once(") required by the specified edition (")?;
    let (version, edition) = (before.rsplit('(').next()?, after.split(')').next()?);
    let manifest = before.rsplit_once("manifest at `")?.1.lines().next()?;
    Some(format!(
        "{}: edition {edition} needs a later Rust, so make this line rust-version = \"{}\", or later",
        place_of(Path::new(manifest.strip_suffix('`')?), "rust-version"),
        version.trim_end_matches(".0")
    ))
}
