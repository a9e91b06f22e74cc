//! Cargo's optimised build with overflow checks and debug assertions.

use super::submission::Submission;
use crate::base::error::{Context, Error, Result};
use crate::base::files::{create_folder, link_or_copy};
use crate::base::json::Json;
use crate::compile::rustc::errors_in;
use crate::problem::lookup::Problem;
use crate::problem::workspace::{cargo, Workspace};
use crate::process::sys;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Builds problems of one workspace, and links each program into `scratch`.
pub fn programs(
    problems: &[(&Problem, &Submission)],
    scratch: &Path,
) -> HashMap<String, Result<PathBuf>> {
    // One cargo call merges its crates' features, and lets binaries of one name overwrite each other.
    let mut batches: BTreeMap<_, Vec<&Problem>> = BTreeMap::new();
    for (problem, submission) in problems {
        let is_renamed = problem
            .package
            .binary()
            .is_ok_and(|binary| binary.name != problem.name());
        let key = (
            &submission.bundle.features,
            is_renamed.then_some(problem.name()),
        );
        batches.entry(key).or_default().push(problem);
    }
    let mut programs = HashMap::new();
    for batch in batches.into_values() {
        let together = build(&batch, scratch);
        for (index, problem) in batch.iter().enumerate() {
            let program = match &together {
                Ok(built) => Ok(built[index].clone()),
                Err(error) if batch.len() == 1 => Err(error.clone()),
                Err(_) => build(&[problem], scratch).map(|mut built| built.remove(0)),
            };
            programs.insert(problem.name().to_owned(), program);
        }
    }
    programs
}

fn build(problems: &[&Problem], scratch: &Path) -> Result<Vec<PathBuf>> {
    crate::process::interrupt::check()?;
    let workspace = &problems[0].workspace;
    // Cargo's own lock ends with cargo, and the programs have to be linked before it runs again.
    let lock_path = workspace.judge_folder().join("checked.lock");
    create_folder(&workspace.judge_folder())?;
    let lock = File::create(&lock_path).cannot("create", &lock_path)?;
    sys::lock(&lock).cannot("lock", &lock_path)?;
    let mut command = checked_cargo(workspace);
    for problem in problems {
        command.args([
            "--package",
            problem.name(),
            "--bin",
            problem.package.binary()?.name,
        ]);
    }
    let executables = executables(command)?;
    let link = |problem: &&Problem| {
        let built = executables.get(problem.package.binary()?.source);
        let built = built.ok_or_else(|| {
            Error::setup(format!("cargo built no program for {}", problem.name()))
        })?;
        let own = scratch.join(format!("{}-checked", problem.name()));
        link_or_copy(built, &own)
            .cannot("read", built)
            .map(|()| own)
    };
    problems.iter().map(link).collect()
}

/// Builds `tests/stress.rs`, and the solution with it.
pub fn stress_test(problem: &Problem, source: &Path) -> Result<PathBuf> {
    let mut command = checked_cargo(&problem.workspace);
    command.args(["--package", problem.name(), "--test", "stress"]);
    let missing = || Error::setup("cargo built no stress test");
    executables(command)?.remove(source).ok_or_else(missing)
}

fn checked_cargo(workspace: &Workspace) -> Command {
    let mut command = cargo(&workspace.root);
    command
        .args([
            "build",
            "--quiet",
            "--release",
            "--message-format=json-diagnostic-short",
        ])
        .arg("--target-dir")
        .arg(workspace.judge_folder().join("checked"))
        .env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true")
        .env("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", "true");
    command
}

/// Runs cargo, and returns each program by its main source file.
fn executables(mut command: Command) -> Result<HashMap<PathBuf, PathBuf>> {
    let output = command.output().cannot("run", "cargo")?;
    let (mut executables, mut diagnostics, mut in_test) = (HashMap::new(), String::new(), false);
    for message in String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(Json::parse)
    {
        if let (Some(source), Some(program)) = (
            message["target"]["src_path"].text(),
            message["executable"].text(),
        ) {
            executables.insert(source.into(), program.into());
        } else if message["message"]["level"].text() == Some("error") {
            diagnostics += message["message"]["rendered"].text().unwrap_or_default();
            in_test |= message["target"]["kind"].texts().any(|kind| kind == "test");
        }
    }
    if output.status.success() {
        Ok(executables)
    } else if diagnostics.is_empty() {
        Err(Error::setup(
            String::from_utf8_lossy(&output.stderr)
                .trim()
                .trim_start_matches("error: "),
        ))
    } else if in_test {
        Err(Error::setup(errors_in(&diagnostics)))
    } else {
        Err(Error::solution(errors_in(&diagnostics)))
    }
}
