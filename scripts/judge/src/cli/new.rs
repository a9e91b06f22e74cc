use super::call::{Call, Command};
use crate::base::error::{Result, Status};
use crate::base::terminal::{note, say};
use crate::base::text::{counted, shown};
use crate::problem::companion::Clicked;
use crate::problem::create::Creator;
use crate::problem::listener::Listener;
use crate::problem::name::Name;
use crate::problem::settings::{MEMORY_MB, TIME_MS};
use crate::problem::template::Description;
use crate::process::parallel::lock;
use std::sync::Mutex;

pub const COMMAND: Command = Command {
    name: "new",
    summary: "Start problems: for each a crate, and a folder for its cases",
    synopsis: "NUMBER|NAME|URL... [--time-limit-ms N] [--memory-limit-mb N] | --listen [--port N]",
    help: "  NUMBER               a BOJ problem's number, such as 1000
  NAME                 JUDGE-ID, such as cf-1900a
  URL                  the problem's page, from which only the name is taken
  --time-limit-ms N    its time limit
  --memory-limit-mb N  its memory limit
  --listen             start each problem that Competitive Companion sends, until Ctrl-C
  --port N             listen here (default: the first of the extension's ports that is free)

A main.rs or a Cargo.toml in scripts/template/ replaces the usual one.",
    max_operands: usize::MAX,
    options: &["--time-limit-ms", "--memory-limit-mb", "--port"],
    switches: &["--listen"],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let has_limits = call.has("--time-limit-ms") || call.has("--memory-limit-mb");
    match (call.operands.first(), call.has("--listen")) {
        (Some(_), false) if !call.has("--port") => start(call),
        (None, true) if !has_limits => listen(call),
        (None, false) => Err(call.misuse("an argument is missing")),
        _ => Err(call.misuse(
            "--listen takes the names and limits from the browser, and --port goes with it",
        )),
    }
}

fn describe(call: &Call, operand: &str) -> Result<Description> {
    let mut settings = Vec::new();
    for (key, range) in [("time-limit-ms", TIME_MS), ("memory-limit-mb", MEMORY_MB)] {
        let limit = call.number(&format!("--{key}"), range)?;
        settings.extend(limit.map(|limit| (key, limit.to_string())));
    }
    Ok(Description {
        name: Name::parse(operand)?,
        title: None,
        settings,
        url: operand
            .starts_with("http")
            .then(|| operand.to_owned())
            .filter(|url| url.contains("://")),
    })
}

fn start(call: &Call) -> Result<Status> {
    let operands = call.operands.iter();
    let problems = operands.map(|operand| describe(call, &operand.to_string_lossy()));
    let problems = problems.collect::<Result<Vec<_>>>()?;
    let all = Creator::new(call.workspace()?)?.start_all(&problems)?;
    for started in &all {
        let (folder, testdata) = (shown(&started.folder), shown(&started.testdata));
        say(format!("Created {folder} and {testdata}."));
        started.warning.iter().for_each(note);
    }
    let name = problems[0].name.short();
    say(format!(
        "Next:\n  \
         1. write the solution in {}\n  \
         2. scripts/add-case.sh {name}\n  \
         3. scripts/check.sh {name}",
        shown(all[0].folder.join("src/main.rs")),
    ));
    Ok(Status::Passed)
}

fn listen(call: &Call) -> Result<Status> {
    let port = call
        .number("--port", 0..=u16::MAX.into())?
        .map(|port| port as u16);
    let workspace = call.workspace()?;
    let creator = Mutex::new(Creator::new(workspace.clone())?);
    let listener = Listener::open(port)?;
    say(format!(
        "Listening on port {}. Click Competitive Companion on a problem's page; Ctrl-C ends this.",
        listener.port
    ));
    let take = |body: &[u8]| {
        // Problems are taken one at a time, so that two clicks do not save a sample twice.
        let creator = lock(&creator);
        let clicked = Clicked::parse(body, &workspace.root)?;
        let started = creator.start(&clicked.description)?;
        let added = started.add_samples(&clicked)?;
        let (what, changes) = match started.is_new {
            true => (format!("new, {}", counted(added, "sample")), Vec::new()),
            false => (
                format!("there already, {}", counted(added, "new sample")),
                started.complete(&clicked.description)?,
            ),
        };
        say(format!(
            "{}  {what}",
            shown(started.folder.join("src/main.rs"))
        ));
        started.warning.iter().for_each(note);
        for line in changes.iter().chain(&clicked.to_do) {
            say(format!("  {line}"));
        }
        Ok(())
    };
    listener.serve(take, |reason| note(format!("refused a request: {reason}")));
    Ok(Status::Passed)
}
