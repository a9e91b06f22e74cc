//! Finds the command that is asked for, and runs it.

use super::call::{Call, Command};
use super::{add_case, bench, bundle, check, hunt_for_test, new, run, stress};
use crate::base::error::{Error, Result, Status};
use crate::base::terminal::say;
use crate::base::text::quoted;
use std::ffi::OsString;
use std::path::Path;

static COMMANDS: [Command; 8] = [
    check::COMMAND,
    run::COMMAND,
    bundle::COMMAND,
    new::COMMAND,
    add_case::COMMAND,
    stress::COMMAND,
    bench::COMMAND,
    hunt_for_test::COMMAND,
];

pub fn dispatch(words: Vec<OsString>) -> Result<Status> {
    let (home, words) = match &words[..] {
        [flag, folder, rest @ ..] if flag == "--workspace" => (Path::new(folder), rest),
        all => (Path::new("."), all),
    };
    let name = words.first().cloned().unwrap_or_default();
    let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
        let refuse = |reason: &str| Err(Error::setup(format!("{reason}; see `judge --help`")));
        match &*name.to_string_lossy() {
            "--help" | "-h" | "help" => say(overview()),
            "--version" | "-V" => say(concat!("judge ", env!("CARGO_PKG_VERSION"))),
            "" => return refuse("expected a command"),
            _ => return refuse(&format!("unknown command {}", quoted(&name))),
        }
        return Ok(Status::Passed);
    };
    let mut own_words = words.iter().take_while(|&word| word != "--");
    if own_words.any(|word| word == "--help" || word == "-h") {
        let Command { summary, help, .. } = command;
        say(format!("{summary}\n\nUsage: {}\n\n{help}", command.usage()));
        return Ok(Status::Passed);
    }
    (command.run)(&Call::parse(command, home, &words[1..])?)
}

fn overview() -> String {
    let rows: String = COMMANDS
        .iter()
        .filter(|command| !command.summary.is_empty())
        .map(|command| format!("  {:<10}{}\n", command.name, command.summary))
        .collect();
    format!(
        "Usage: judge [--workspace DIR] COMMAND [--help]\n\n{rows}\n\
         It works on the workspace around the current folder, or around DIR.\n\
         Exit status: 0 all is well, 1 the solution failed, 2 the call or the set-up is wrong."
    )
}
