//! Starts a problem: its crate, and the folder of its cases.

use super::cases::{self, DIALOGUES};
use super::companion::Clicked;
use super::judges::minor_version;
use super::manifest::{Manifest, JUDGE_TABLE};
use super::template::{self, Description, Draft};
use super::workspace::{cargo, Workspace};
use crate::base::error::{Context, Error, Result};
use crate::base::files::{create_folder, folder_of, replace, Scratch};
use crate::base::json::Json;
use crate::process::tool;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Creator {
    workspace: Arc<Workspace>,
    /// The N of this machine's Rust 1.N.
    installed: u32,
}

pub struct Started {
    pub folder: PathBuf,
    pub testdata: PathBuf,
    /// This is false if the crate was there before, and was left as it was.
    pub is_new: bool,
    pub warning: Option<String>,
}

impl Creator {
    pub fn new(workspace: Arc<Workspace>) -> Result<Self> {
        let said = tool::output(cargo(&workspace.root).arg("--version")).cannot("run", "cargo")?;
        let installed = minor_version(&said.stdout);
        Ok(Self {
            workspace,
            installed: installed
                .ok_or_else(|| Error::setup("`cargo --version` names no version"))?,
        })
    }

    /// Starts none of them if one exists already.
    pub fn start_all(&self, problems: &[Description]) -> Result<Vec<Started>> {
        for name in problems.iter().map(|problem| problem.name.as_str()) {
            if self.exists(name)? {
                return Err(Error::setup(format!("{name} already exists")));
            }
        }
        problems.iter().map(|problem| self.start(problem)).collect()
    }

    /// Fails if the problem is in the archive, since a new crate of that name would stop the user from
    /// moving it back.
    fn exists(&self, name: &str) -> Result<bool> {
        let exists = self.folder_of(name).symlink_metadata().is_ok();
        if !exists {
            self.workspace
                .rule_out_archive(|_, archived| archived == name)?;
        }
        Ok(exists)
    }

    fn folder_of(&self, name: &str) -> PathBuf {
        match self.workspace.named(name) {
            Some(package) => package.folder().to_owned(),
            None => self.workspace.root.join(name),
        }
    }

    /// Creates the crate and the folder of its cases. After an error, neither is left.
    pub fn start(&self, problem: &Description) -> Result<Started> {
        let (root, name) = (self.workspace.root.clone(), problem.name.as_str());
        let folder = self.folder_of(name);
        let mut started = Started {
            is_new: !self.exists(name)?,
            testdata: root.join("testdata").join(name),
            folder,
            warning: None,
        };
        if !started.is_new {
            return Ok(started);
        }
        // Cargo fails on a member without a manifest, so the crate is written elsewhere and then
        // renamed.
        let folder = &started.folder;
        let scratch = Scratch::inside(&root)?;
        let draft = scratch.join("crate");
        let Draft { files, warning } = template::draft(&root, problem, self.installed)?;
        started.warning = warning.map(|warning| format!("warning: {name}: {warning}"));
        for (path, text) in files {
            create_folder(folder_of(&draft.join(path)))?;
            fs::write(draft.join(path), text).cannot("write", folder.join(path))?;
        }
        fs::rename(&draft, folder).cannot("create", folder)?;
        let verified = self.verify_member(name);
        if let Err(error) = verified.and_then(|()| create_folder(&started.testdata)) {
            fs::rename(folder, &draft).cannot("remove", folder)?;
            return Err(error);
        }
        Ok(started)
    }

    fn verify_member(&self, name: &str) -> Result<()> {
        let refusal = |reason: &dyn std::fmt::Display| {
            Error::setup(format!("this workspace cannot take {name}: {reason}"))
        };
        let workspace = Workspace::around(&self.workspace.root).map_err(|error| refusal(&error))?;
        let member = workspace.named(name).map(drop);
        member.ok_or_else(|| refusal(&"its `members` lack \"[a-z]*-*\""))
    }
}

impl Started {
    /// Gives an older crate the title and the settings that it lacks, and changes none that it has.
    /// Returns a line for each setting that is new or differs.
    pub fn complete(&self, problem: &Description) -> Result<Vec<String>> {
        let Some(package) = Workspace::around(&self.folder)?.package_in(&self.folder) else {
            return Ok(Vec::new());
        };
        let file = package.manifest();
        let text = fs::read_to_string(file).cannot("read", file)?;
        let (mut manifest, mut lines) = (Manifest::parse(&text), Vec::new());
        let before = manifest.text();
        for (key, value) in problem.settings.iter().rev() {
            let known = match &package.judge_table()[*key] {
                Json::Null if manifest.header(JUDGE_TABLE).is_some() => {
                    manifest.set(JUDGE_TABLE, key, value);
                    lines.push(format!("set {key} = {value}"));
                    continue;
                }
                Json::Number(number) => number.to_string(),
                Json::Text(name) => format!("\"{name}\""),
                _ => "none".to_owned(),
            };
            if known != *value {
                lines.push(format!(
                    "the page has {key} = {value}, and its Cargo.toml has {known}, which stays"
                ));
            }
        }
        if problem.title.is_some() && template::title_in(&self.folder, &problem.name).is_none() {
            let untitled = format!("# {}", problem.name.label());
            manifest.lines.retain(|line| *line != untitled);
            manifest.lines.insert(0, format!("# {}", problem.heading()));
        }
        if manifest.text() != before {
            replace(file, manifest.text().as_bytes())?;
        }
        lines.reverse();
        Ok(lines)
    }

    /// Saves the samples whose input no case has yet, and returns how many those were.
    pub fn add_samples(&self, clicked: &Clicked) -> Result<usize> {
        // An interactive problem's samples are dialogues to read, and no cases to judge.
        let dialogues = self.folder.join(DIALOGUES);
        let folder = match clicked.is_interactive {
            true => &dialogues,
            false => &self.testdata,
        };
        create_folder(folder)?;
        let mut added = 0;
        for [input, answer] in &clicked.samples {
            if cases::holding(folder, "", input, None).is_none() {
                cases::save_numbered(folder, "sample", input, Some(answer))?;
                added += 1;
            }
        }
        Ok(added)
    }
}
