//! Finds the tool for a hunt under plain `cargo test`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::SystemTime;
use std::{env, fs};

const SCRIPTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

pub fn program() -> &'static Path {
    static PROGRAM: OnceLock<PathBuf> = OnceLock::new();
    PROGRAM.get_or_init(|| built_by_cargo().unwrap_or_else(built_by_script))
}

/// `cargo test --workspace` has built the tool already, in the folder above this test's.
fn built_by_cargo() -> Option<PathBuf> {
    let program = env::current_exe().ok()?.parent()?.with_file_name("judge");
    let built_at = program.metadata().ok()?.modified().ok()?;
    let mut sources = ["judge/src", "kit/src"].into_iter();
    let is_current = sources.all(|folder| is_older(&Path::new(SCRIPTS).join(folder), built_at));
    is_current.then_some(program)
}

/// Says whether a file, or each file in a folder, was last changed by this time.
fn is_older(path: &Path, time: SystemTime) -> bool {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().all(|entry| is_older(&entry.path(), time)),
        Err(_) => {
            (path.metadata().and_then(|file| file.modified())).is_ok_and(|changed| changed <= time)
        }
    }
}

/// The script builds the tool at its first call, so that call is made once for all tests.
fn built_by_script() -> PathBuf {
    let script = Path::new(SCRIPTS).join("judge.sh");
    let _ = Command::new(&script).arg("--version").output();
    script
}
