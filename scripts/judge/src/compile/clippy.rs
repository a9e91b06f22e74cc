//! Asks clippy, which knows when each part of std came, for those that a judge lacks.

use super::compiler::Compiler;
use super::rustc::FILE_NAME;
use crate::base::error::{Context, Error, Result};
use crate::base::files::write_anew;
use crate::base::json::Json;
use crate::problem::judges::minor_version;
use crate::process::job::Abandoned;
use crate::process::tool;
use std::path::{Path, PathBuf};
use std::process::Command;

const LINT: &str = "clippy::incompatible_msrv";
/// An older clippy finds nothing, and does not say that it lacks the lint.
const FIRST_WITH_LINT: u32 = 78;

/// Works in `folder`, and gives a file with a line for each error.
pub fn newer_apis(
    source: &str,
    edition: &str,
    minor: u32,
    beside: &Compiler,
    folder: &Path,
    abandoned: Abandoned,
) -> Result<PathBuf> {
    let file = folder.join(FILE_NAME);
    write_anew(&file, source.as_bytes())?;
    // These settings are read in place of any `clippy.toml` of the user's.
    let settings = format!("msrv = \"1.{minor}\"\n");
    write_anew(&folder.join("clippy.toml"), settings.as_bytes())?;
    let mut clippy = Command::new("clippy-driver");
    clippy
        // Rustup picks the toolchain by the folder.
        .current_dir(&beside.rustc.workspace_root)
        .env("CLIPPY_CONF_DIR", folder)
        .env_remove("CARGO_PKG_RUST_VERSION")
        .args([
            "--edition",
            edition,
            "--emit=metadata",
            "--error-format=json",
        ])
        .args(["-O", "--cap-lints=allow", "--force-warn", LINT, "--out-dir"])
        .args([folder, &file]);
    let output = tool::output(&mut clippy, abandoned).cannot("run", "clippy-driver")?;
    if !output.status.success() || minor_version(&beside.version) < Some(FIRST_WITH_LINT) {
        return Err(Error::setup(
            "clippy is missing or too old, or refuses the file",
        ));
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let messages = said.lines().filter_map(Json::parse);
    let errors: String = messages
        .filter_map(|message| error(&message, minor))
        .collect();
    let list = folder.join("errors");
    write_anew(&list, errors.as_bytes()).map(|()| list)
}

/// Clippy's own text ends in: this item is stable since `1.84.0`.
fn error(message: &Json, minor: u32) -> Option<String> {
    if message["code"]["code"].text() != Some(LINT) {
        return None;
    }
    let needed = message["message"].text()?.rsplit('`').nth(1)?;
    let span = message["spans"].list().first()?;
    let (line, column) = (span["line_start"].number()?, span["column_start"].number()?);
    Some(format!(
        "{FILE_NAME}:{line}:{column}: error: this needs Rust {}, and the judge has 1.{minor}\n",
        needed.trim_end_matches(".0")
    ))
}
