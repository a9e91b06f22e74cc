//! Finds the uses of std that are newer than the judge's Rust. Clippy knows each item's version.

use super::compiler::Source;
use super::rustc::FILE_NAME;
use crate::base::error::{Context, Error, Result};
use crate::base::files::write_anew;
use crate::base::json::Json;
use crate::problem::judges::minor_version;
use crate::process::tool;
use std::path::{Path, PathBuf};
use std::process::Command;

const LINT: &str = "clippy::incompatible_msrv";
/// An older clippy finds nothing, and does not say that it lacks the lint.
const FIRST_WITH_LINT: u32 = 78;

/// A use of std that the judge lacks.
pub struct NewerApi {
    /// The method's name, or the path as it is written.
    pub path: String,
    /// This is `Main.rs:LINE:COLUMN`.
    pub place: String,
    /// The N of the Rust 1.N that brought it.
    pub since: u32,
}

/// Works in `folder`, and gives a file with what clippy says.
pub fn lint(source: Source, minor: u32, folder: &Path) -> Result<PathBuf> {
    if minor_version(&source.compiler.version) < Some(FIRST_WITH_LINT) {
        return Err(Error::setup("clippy is too old"));
    }
    let file = folder.join(FILE_NAME);
    write_anew(&file, source.text.as_bytes())?;
    // These settings are read in place of any `clippy.toml` of the user's.
    let settings = format!("msrv = \"1.{minor}\"\n");
    write_anew(&folder.join("clippy.toml"), settings.as_bytes())?;
    let mut clippy = Command::new("clippy-driver");
    clippy
        // Rustup picks the toolchain by the folder.
        .current_dir(&source.compiler.rustc.workspace_root)
        .env("CLIPPY_CONF_DIR", folder)
        .env_remove("CARGO_PKG_RUST_VERSION")
        .args(["--edition", source.edition])
        .args(["--emit=metadata", "--error-format=json"])
        .args(&source.compiler.flags)
        .args(["-O", "--cap-lints=allow", "--force-warn", LINT, "--out-dir"])
        .args([folder, &file]);
    let output = tool::output(&mut clippy).cannot("run", "clippy-driver")?;
    if !output.status.success() {
        return Err(Error::setup("clippy is missing, or refuses the file"));
    }
    let said = folder.join("said");
    write_anew(&said, output.stderr.as_bytes()).map(|()| said)
}

pub fn newer_apis(said: &str) -> Vec<NewerApi> {
    let messages = said.lines().filter_map(Json::parse);
    messages.filter_map(|message| newer_api(&message)).collect()
}

/// Clippy's own text ends in: this item is stable since `1.84.0`.
fn newer_api(message: &Json) -> Option<NewerApi> {
    if message["code"]["code"].text() != Some(LINT) {
        return None;
    }
    let since = minor_version(message["message"].text()?.rsplit('`').nth(1)?)?;
    let span = message["spans"].list().first()?;
    let (line, column) = (span["line_start"].number()?, span["column_start"].number()?);
    // Clippy marks a method's call from its name on, and a path as a whole.
    let source_line = span["text"].list().first()?["text"].text()?;
    let marked = source_line.chars().skip(column as usize - 1);
    let path = String::from_iter(marked.take_while(|&c| c.is_alphanumeric() || "_:".contains(c)));
    Some(NewerApi {
        path: path.trim_end_matches(':').to_owned(),
        place: format!("{FILE_NAME}:{line}:{column}"),
        since,
    })
}
