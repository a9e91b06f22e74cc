//! Compiles one Rust file as the judge does.

use super::messages::{rule_out_the_disk, Level, Message};
use crate::base::error::{Context, Error, Result, CLEANED};
use crate::base::files::absolute;
use crate::base::json::Json;
use crate::base::text::{shell_word, shown};
use crate::process::limits::ending;
use crate::process::tool;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The name that a bundle is compiled under, as on the judge.
pub const FILE_NAME: &str = "Main.rs";
/// BOJ's flags, after the edition.
pub const FLAGS: [&str; 4] = ["-O", "-o", "Main", FILE_NAME];

/// The program, or else the compiler's errors.
pub type Compiled = Result<PathBuf, Vec<String>>;

#[derive(Clone, Hash, PartialEq, Eq)]
pub struct Rustc {
    program: PathBuf,
    toolchain: Option<String>,
    /// Rustup picks the toolchain by the folder that it runs in.
    pub workspace_root: PathBuf,
}

impl Rustc {
    pub fn of(workspace_root: &Path) -> Self {
        Self {
            program: "rustc".into(),
            toolchain: None,
            workspace_root: workspace_root.to_owned(),
        }
    }

    /// A bare name is looked up in `PATH`.
    pub fn replaced_by(self, path: &Path) -> Result<Self> {
        let is_bare = path.components().count() == 1;
        let program = if is_bare {
            path.into()
        } else {
            absolute(path)?
        };
        Ok(Self { program, ..self })
    }

    pub fn in_toolchain(&self, toolchain: &str) -> Self {
        Self {
            program: "rustup".into(),
            toolchain: Some(toolchain.to_owned()),
            ..self.clone()
        }
    }

    /// With its version, this tells one compiler from another, wherever the workspace is moved.
    pub fn identity(&self) -> (&Path, &Option<String>) {
        (&self.program, &self.toolchain)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        if let Some(toolchain) = &self.toolchain {
            // Unlike `rustc +TOOLCHAIN`, this never starts a download.
            command.args(["run", toolchain, "rustc"]);
        }
        command
    }

    pub fn version(&self) -> Result<String> {
        self.ask("-vV").map_err(|error| match &self.toolchain {
            Some(name) => Error::setup(format!(
                "the toolchain {name} is not installed, or does not run; type: rustup toolchain install {}",
                shell_word(name)
            )),
            None => error,
        })
    }

    pub fn ask(&self, flag: &str) -> Result<String> {
        let mut command = self.command();
        command.arg(flag).current_dir(&self.workspace_root);
        let output = tool::output(&mut command).cannot("run", &self.program)?;
        if !output.status.success() {
            let program = shown(&self.program);
            let reason = output
                .stderr
                .lines()
                .next()
                .unwrap_or("it is no working rustc");
            return Err(Error::setup(format!("`{program} {flag}` fails: {reason}")));
        }
        Ok(output.stdout)
    }

    /// Compiles in `folder`, which has to be empty, and in the workspace if its toolchain is to apply.
    pub fn compile(
        &self,
        source: &str,
        edition: &str,
        more_flags: &[String],
        folder: &Path,
    ) -> Result<Compiled> {
        fs::write(folder.join(FILE_NAME), source).cannot("write in", folder)?;
        let mut command = self.command();
        command
            .current_dir(folder)
            .args(["--edition", edition])
            .args(FLAGS)
            .args(more_flags)
            .arg("--error-format=json");
        let output = tool::output(&mut command).cannot("run", &self.program)?;
        match output.status.code() {
            Some(0) => Ok(Ok(folder.join("Main"))),
            Some(_) if !folder.join(FILE_NAME).exists() => Err(Error::setup(CLEANED)),
            Some(_) => errors_in(&output.stderr, folder).map(Err),
            None => Err(Error::setup(format!(
                "{} was killed by {}",
                shown(&self.program),
                ending(output.status)
            ))),
        }
    }
}

/// Gives one line for each error, or all that was said if it is not rustc's JSON.
fn errors_in(stderr: &str, folder: &Path) -> Result<Vec<String>> {
    let messages = stderr
        .lines()
        .filter_map(|line| Message::from_json(&Json::parse(line)?));
    let errors = Vec::from_iter(messages.filter(|message| message.level == Level::Error));
    rule_out_the_disk(&errors, folder)?;
    Ok(match errors.is_empty() {
        true => vec![stderr.trim_end().to_owned()],
        false => errors.into_iter().map(|error| error.brief).collect(),
    })
}
