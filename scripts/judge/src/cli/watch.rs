//! Runs `check --watch`. Each check is a process of its own, so that a save can end it at once.

use super::call::Call;
use crate::base::error::{Context, Result, Status};
use crate::base::files::{create_folder, folder_of, read};
use crate::base::poller::{Poller, Watched};
use crate::base::stamps::Stamps;
use crate::base::terminal::{clear_screen, note};
use crate::bundle::graph::Graph;
use crate::bundle::steps::{Bundle, Unused};
use crate::compile::native::with_headers;
use crate::problem::lookup::Problem;
use crate::problem::settings;
use crate::problem::workspace::Workspace;
use crate::process::launcher::this_program;
use crate::process::{interrupt, sys};
use std::collections::HashMap;
use std::fs;
use std::mem::take;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

/// This switch tells a check that it is not the first of a watch.
pub const AGAIN: &str = "--again";
const INTERVAL: Duration = Duration::from_millis(40);

pub fn watch(call: &Call) -> Result<Status> {
    let program = this_program()?;
    let program_bytes = read(&program)?;
    let mut home = call.workspace();
    // A manifest may be broken just now, but a name that is wrong stays wrong.
    for name in call.operands.iter().filter(|_| home.is_ok()) {
        call.find_all(&home, name)?;
    }
    let root = home
        .as_ref()
        .map_or(&call.home, |workspace| &workspace.root)
        .clone();
    let mut names = call.operands.clone();
    if names.is_empty() && call.has("--solution") {
        names.push(call.problem()?.name().into());
    }
    let follows_saves = names.is_empty();
    // The whole workspace has a poller of its own, so that its size does not slow the polling of the
    // judged problems' files.
    let all = [
        Watched::Sources(root.clone()),
        Watched::All(root.join("testdata")),
    ];
    let (mut everything, mut saved) =
        Poller::new(all.into_iter().filter(|_| follows_saves).collect());
    if let (Ok(workspace), true) = (&home, follows_saves) {
        // The current folder's problem comes first, as if it had just been saved.
        if let Some(problem) = Problem::here(workspace)? {
            settings::entries(&problem.package)?;
            saved = vec![problem.package.manifest().to_owned()];
        }
    }
    let (mut places, mut is_first) = (Vec::new(), true);
    loop {
        if follows_saves {
            names = problem_among(&home, &saved).map_or(names, |name| vec![name]);
        }
        match places_of(call, &home, &names) {
            Some(known) => places = known,
            // The broken manifest may be any member's.
            None => places.push(Watched::Sources(root.clone())),
        }
        let (mut own, _) = Poller::new(places.clone());
        clear_screen();
        restore(&program, &program_bytes)?;
        let mut check = Some(start_check(&program, call, &names, take(&mut is_first))?);
        saved = loop {
            std::thread::sleep(INTERVAL);
            let mut changed = own.changes();
            let mut elsewhere = everything.changes();
            elsewhere.retain(|file| !places.iter().any(|place| file.starts_with(place.path())));
            // Cargo takes long to read a thousand manifests, so it is asked only when one has changed.
            let mut files = changed.iter().chain(&elsewhere);
            if files.any(|file| home.is_err() || file.ends_with("Cargo.toml")) {
                home = call.workspace();
            }
            if problem_among(&home, &elsewhere).is_some() {
                changed = elsewhere;
            }
            if !changed.is_empty() {
                break changed;
            }
            let has_ended = |check: &mut Child| !matches!(check.try_wait(), Ok(None));
            if check.as_mut().is_some_and(has_ended) {
                interrupt::forget(check.take().expect("it has just ended").id());
                note("watching for a save; Ctrl-C ends it");
            }
        };
        if let Some(mut check) = check {
            sys::send(check.id(), sys::SIGTERM);
            let _ = check.wait();
            interrupt::forget(check.id());
        }
    }
}

/// Gives the name of the first problem that one of these files belongs to.
fn problem_among(home: &Result<Arc<Workspace>>, files: &[PathBuf]) -> Option<PathBuf> {
    let workspace = home.as_ref().ok().filter(|_| !files.is_empty())?;
    let problems = Problem::all(workspace);
    let mut owners = HashMap::new();
    for problem in &problems {
        let cases = workspace.root.join("testdata").join(problem.name());
        owners.insert(problem.package.folder().to_owned(), problem.name());
        owners.insert(cases, problem.name());
    }
    let mut folders = files.iter().flat_map(|file| file.ancestors());
    folders.find_map(|folder| Some(owners.get(folder)?.into()))
}

/// Gives the places that these problems' verdicts depend on, or `None` while a manifest is broken.
fn places_of(
    call: &Call,
    home: &Result<Arc<Workspace>>,
    names: &[PathBuf],
) -> Option<Vec<Watched>> {
    let cases = call.path("--cases").map(PathBuf::from);
    let mut places = Vec::from_iter(cases.map(Watched::All));
    let problems = names.iter().map(|name| call.find_all(home, name).ok());
    for problem in problems.collect::<Option<Vec<_>>>()?.concat() {
        places.push(Watched::Sources(problem.package.folder().to_owned()));
        let mut files = vec![problem.workspace.root.join("Cargo.toml")];
        files.extend(problem.testdata());
        if let Ok(settings) = problem.settings() {
            files.extend(settings.checker.into_iter().chain(settings.interactor));
        }
        if let Some(file) = &problem.solution_file {
            files.push(file.clone());
            files.extend(with_headers(file).iter().flat_map(Stamps::files).cloned());
        }
        if let Ok(mut graph) = Graph::of(&problem) {
            if let Some(file) = &problem.solution_file {
                graph = graph.with_main(file);
            }
            let folders = graph.crates.iter().map(|part| part.package.folder().into());
            places.extend(folders.map(Watched::Sources));
            // Included files can lie anywhere, and have any name.
            if let Ok(bundle) = Bundle::of(&graph, Unused::Drop) {
                files.extend(bundle.inputs.files().cloned());
            }
        }
        places.extend(files.into_iter().map(Watched::All));
    }
    Some(places).filter(|places| !places.is_empty())
}

/// Writes the tool's program again if `cargo clean` has removed it with `target/`.
fn restore(program: &Path, bytes: &[u8]) -> Result<()> {
    if program.exists() {
        return Ok(());
    }
    create_folder(folder_of(program))?;
    fs::write(program, bytes)
        .and_then(|()| fs::set_permissions(program, fs::Permissions::from_mode(0o755)))
        .cannot("write", program)
}

fn start_check(program: &Path, call: &Call, names: &[PathBuf], is_first: bool) -> Result<Child> {
    let mut command = Command::new(program);
    command
        .arg("--workspace")
        .arg(&call.home)
        .arg("check")
        .stdin(Stdio::null());
    for option in ["--case", "--cases", "--rustc", "--solution"] {
        for value in call.values(option) {
            command.arg(option).arg(value);
        }
    }
    command
        .args(call.has("--copy").then_some("--copy"))
        .args((!is_first).then_some(AGAIN))
        .arg("--")
        .args(names);
    // SIGKILL would leave the check no time to end its compilers.
    interrupt::spawn(&mut command, sys::SIGTERM).cannot("run", "this program")
}
