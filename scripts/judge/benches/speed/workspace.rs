//! Temporary workspaces with the real scripts.

use crate::bench::{succeed, Bench};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const TEMPLATE: &str = include_str!("../../templates/main.rs");

/// Copies of the template, with the scripts. `boj-1` gets the cases, and a first check that builds everything.
pub fn workspace(bench: &mut Bench, problems: usize, cases: usize) -> PathBuf {
    let root = bench.folder();
    for part in ["Cargo.toml", "scripts", "shared-io"] {
        succeed(
            Command::new("cp")
                .arg("-R")
                .arg(repository().join(part))
                .arg(&root),
        );
    }
    // The tool that has just started this benchmark is built from the same sources.
    if repository().join("target/tool").is_dir() {
        fs::create_dir(root.join("target")).expect("cannot create a folder");
        succeed(
            Command::new("cp")
                .arg("-R")
                .arg(repository().join("target/tool"))
                .arg(root.join("target")),
        );
    }
    for name in (1..=problems).map(|number| format!("boj-{number}")) {
        add_problem(&root, &name, "", TEMPLATE);
    }
    for score in 1..=cases {
        write(
            &root,
            &format!("testdata/boj-1/{score}.in"),
            &format!("1\n{score}\n"),
        );
        write(
            &root,
            &format!("testdata/boj-1/{score}.out"),
            &format!("{score} {score}\n"),
        );
    }
    check(&root);
    root
}

pub fn check(root: &Path) {
    succeed(script(root, "check").arg("1"));
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn package(name: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n")
}

pub fn write(root: &Path, file: &str, text: &str) {
    let path = root.join(file);
    fs::create_dir_all(path.parent().unwrap())
        .and_then(|()| fs::write(path, text))
        .expect("cannot write a file");
}

pub fn script(root: &Path, name: &str) -> Command {
    let mut command = Command::new(root.join(format!("scripts/{name}.sh")));
    command.current_dir(root).stderr(Stdio::null());
    command
}

pub fn add_problem(root: &Path, name: &str, settings: &str, source: &str) {
    let tables = format!(
        "[package.metadata.judge]\n{settings}\n[dependencies]\nshared-io.workspace = true\n"
    );
    write(
        root,
        &format!("{name}/Cargo.toml"),
        &(package(name) + &tables),
    );
    write(root, &format!("{name}/src/main.rs"), source);
}
