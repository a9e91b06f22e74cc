//! `check --watch`. Each check is a process of its own, so that a save can end it at once.

use super::call::Call;
use crate::base::error::{Context, Result, Status};
use crate::base::poller::{Poller, Watched};
use crate::bundle::load::graph::Graph;
use crate::bundle::steps::{Bundle, Unused};
use crate::problem::lookup::Problem;
use crate::process::interrupt::{self, Deferral};
use crate::process::launcher::this_program;
use crate::process::sys;
use crate::report::terminal::{clear_screen, note};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(40);

pub fn watch(call: &Call) -> Result<Status> {
    let home = call.workspace();
    // A manifest may be broken just now, but a name that is wrong stays wrong.
    if home.is_ok() {
        call.operands
            .iter()
            .try_for_each(|name| Problem::find(&home, name).map(drop))?;
    }
    let root = home.map_or_else(|_| call.home.clone(), |workspace| workspace.root.clone());
    let (follows_saves, mut names) = (call.operands.is_empty(), call.operands.clone());
    // All is looked at as often as its size allows, and so the judged problems' files more often.
    let mut everything = Poller::new(vec![
        Watched::Sources(root.clone()),
        Watched::All(root.join("testdata")),
    ]);
    let (mut saved, mut places) = (everything.newest_first(), Vec::new());
    let _deferral = Deferral::new();
    loop {
        if follows_saves {
            names = problem_among(call, &saved).map_or(names, |name| vec![name]);
        }
        match places_of(call, &names) {
            Some(known) => places = known,
            // The broken manifest may be any member's.
            None => places.push(Watched::Sources(root.clone())),
        }
        let mut own = Poller::new(places.clone());
        clear_screen();
        let mut check = Some(start_check(call, &names)?);
        saved = loop {
            std::thread::sleep(INTERVAL);
            let mut changed = own.changes();
            if follows_saves {
                let is_own = |file: &PathBuf| {
                    places
                        .iter()
                        .any(|(Watched::All(place) | Watched::Sources(place))| {
                            file.starts_with(place)
                        })
                };
                let elsewhere: Vec<_> = everything
                    .changes()
                    .into_iter()
                    .filter(|file| !is_own(file))
                    .collect();
                if !elsewhere.is_empty() && problem_among(call, &elsewhere).is_some() {
                    changed = elsewhere;
                }
            }
            if !changed.is_empty() || interrupt::is_pending() {
                break changed;
            }
            if check
                .as_mut()
                .is_some_and(|check| !matches!(check.try_wait(), Ok(None)))
            {
                check = None;
                note("watching for a save; Ctrl-C ends it");
            }
        };
        if let Some(mut check) = check {
            sys::send(check.id(), sys::SIGTERM);
            let _ = check.wait();
        }
        interrupt::check()?;
    }
}

/// The name of the first problem that one of these files belongs to.
fn problem_among(call: &Call, files: &[PathBuf]) -> Option<PathBuf> {
    let problems = Problem::all(&call.workspace().ok()?);
    let places: Vec<_> = problems
        .iter()
        .map(|problem| (problem, problem.testdata().ok()))
        .collect();
    files.iter().find_map(|file| {
        let (problem, _) = places.iter().find(|(problem, testdata)| {
            file.starts_with(problem.package.folder())
                || testdata
                    .as_ref()
                    .is_some_and(|folder| file.starts_with(folder))
        })?;
        Some(problem.name().into())
    })
}

/// What these problems' verdicts depend on. `None` while a manifest is broken.
fn places_of(call: &Call, names: &[PathBuf]) -> Option<Vec<Watched>> {
    let (home, mut places) = (
        call.workspace(),
        Vec::from_iter(
            call.path("--cases")
                .map(|folder| Watched::All(folder.into())),
        ),
    );
    for name in names {
        let problem = Problem::find(&home, name).ok()?;
        places.push(Watched::Sources(problem.package.folder().to_owned()));
        let mut files = vec![problem.workspace.root.join("Cargo.toml")];
        files.extend(problem.testdata());
        files.extend(
            problem
                .settings()
                .into_iter()
                .flat_map(|settings| [settings.checker, settings.interactor])
                .flatten(),
        );
        if let Ok(graph) = Graph::of(&problem) {
            places.extend(
                graph
                    .crates
                    .iter()
                    .map(|part| Watched::Sources(part.package.folder().to_owned())),
            );
            // Included files can lie anywhere, and have any name.
            let inputs = Bundle::of(&graph, Unused::Drop)
                .into_iter()
                .flat_map(|bundle| bundle.inputs);
            files.extend(inputs.map(|input| input.path));
        }
        places.extend(files.into_iter().map(Watched::All));
    }
    Some(places).filter(|places| !places.is_empty())
}

fn start_check(call: &Call, names: &[PathBuf]) -> Result<Child> {
    let mut command = Command::new(this_program()?);
    command
        .arg("--workspace")
        .arg(&call.home)
        .arg("check")
        .stdin(Stdio::null());
    for option in ["--case", "--cases", "--rustc"] {
        for value in call.paths(option) {
            command.arg(option).arg(value);
        }
    }
    command
        .arg("--")
        .args(names)
        .spawn()
        .cannot("run", "this program")
}
