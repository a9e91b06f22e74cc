//! Finds the command that is asked for, and runs it.

use super::call::{Call, Command};
use super::{add_case, bench, bundle, check, new, run, stress};
use crate::base::error::{Error, Result, Status};
use crate::base::text::escape;
use crate::report::terminal::{note_error, say};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

static COMMANDS: [Command; 7] = [
    check::COMMAND,
    run::COMMAND,
    bundle::COMMAND,
    new::COMMAND,
    add_case::COMMAND,
    stress::COMMAND,
    bench::COMMAND,
];

/// The `judge` program.
pub fn main() -> ExitCode {
    crate::process::launcher::serve_if_asked();
    let status = dispatch(std::env::args_os().skip(1).collect()).unwrap_or_else(|error| {
        note_error("", &error);
        error.status
    });
    ExitCode::from(status as u8)
}

fn dispatch(words: Vec<OsString>) -> Result<Status> {
    let (home, words) = match &words[..] {
        [flag, folder, rest @ ..] if flag == "--workspace" => (Path::new(folder), rest),
        all => (Path::new("."), all),
    };
    let name = words
        .first()
        .map(|word| word.to_string_lossy())
        .unwrap_or_default();
    let Some(command) = COMMANDS.iter().find(|command| command.name == name) else {
        match &*name {
            "--help" | "-h" | "help" => say(overview()),
            "--version" | "-V" => say(concat!("judge ", env!("CARGO_PKG_VERSION"))),
            "" => return Err(Error::setup("expected a command; see `judge --help`")),
            _ => {
                return Err(Error::setup(format!(
                    "unknown command \"{}\"; see `judge --help`",
                    escape(&name)
                )))
            }
        }
        return Ok(Status::Passed);
    };
    let mut own_words = words.iter().take_while(|&word| word != "--");
    if own_words.any(|word| word == "--help" || word == "-h") {
        say(format!(
            "{}\n\nUsage: {}\n\n{}",
            command.summary,
            command.usage(),
            command.help
        ));
        return Ok(Status::Passed);
    }
    (command.run)(&Call::parse(command, home, &words[1..])?)
}

fn overview() -> String {
    let rows: String = COMMANDS
        .iter()
        .map(|command| format!("  {:<10}{}\n", command.name, command.summary))
        .collect();
    format!(
        "Usage: judge [--workspace DIR] COMMAND [--help]\n\n{rows}\n\
         It works on the workspace around the current folder, or around DIR.\n\
         Exit status: 0 all is well, 1 the solution failed, 2 the call or the set-up is wrong."
    )
}
