use super::call::{Call, Command};
use crate::base::error::{Context, Error, Result, Status};
use crate::base::line_ends::Normalised;
use crate::base::text::shown;
use crate::base::text::{escape, shell_word};
use crate::problem::cases;
use crate::problem::lookup::Problem;
use crate::report::terminal::{note, say};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "add-case",
    summary: "Save an input and its answer as a case",
    synopsis: "PROBLEM [NAME] [--input FILE --output FILE]",
    help: "  PROBLEM        2579, boj-2579, or a path to the crate
  NAME           the case's name (default: the next free sample-N)
  --input FILE   take the input from FILE
  --output FILE  take the answer from FILE

Without the files, it asks you to paste both.",
    operands: 1..=2,
    options: &["--input", "--output"],
    switches: &[],
    run,
};

const MAX_BYTES: u64 = 256 << 20;
/// A terminal drops what a pasted line has beyond this length.
const MAX_PASTED_LINE: usize = if cfg!(target_os = "macos") {
    1023
} else {
    4095
};

fn run(call: &Call) -> Result<Status> {
    let problem = Problem::find(&call.workspace(), &call.operands[0])?;
    problem.entries()?;
    let folder = problem.testdata();
    let name = call
        .operands
        .get(1)
        .map(|name| checked_name(name))
        .transpose()?;
    let taken = |name: &str| {
        Error::setup(format!(
            "the case {} already exists; choose another name",
            shown(folder.join(name))
        ))
    };
    if let Some(name) = name.filter(|name| cases::existing_file(&folder, name).is_some()) {
        return Err(taken(name));
    }
    let from_file = |path: &Path| File::open(path).and_then(read_text).cannot("read", path);
    let (input, answer) = match (call.path("--input"), call.path("--output")) {
        (Some(input), Some(answer)) => (from_file(input)?, from_file(answer)?),
        (None, None) if io::stdin().is_terminal() => pasted_pair()?,
        (None, None) => {
            return Err(call.misuse("pasting needs a terminal, so give --input and --output"))
        }
        _ => return Err(call.misuse("--input and --output go together")),
    };
    let name = match name {
        Some(name) if cases::save(&folder, name, &input, &answer)? => name.to_owned(),
        Some(name) => return Err(taken(name)),
        None => cases::save_numbered(&folder, "sample", &input, &answer)?,
    };
    let problem = shell_word(&call.operands[0].to_string_lossy());
    say(format!(
        "Saved {}.in and .out. Next: scripts/check.sh {problem}",
        shown(folder.join(name))
    ));
    Ok(Status::Passed)
}

/// A name is one path component, and not a hidden one, which `check` would skip.
fn checked_name(name: &Path) -> Result<&str> {
    let is_forbidden = |c: char| c.is_control() || c == '/' || c == '\\';
    let plain = name.to_str().filter(|name| {
        !name.trim().is_empty() && !name.starts_with('.') && !name.contains(is_forbidden)
    });
    plain.ok_or_else(|| {
        let name = escape(&name.to_string_lossy());
        Error::setup(format!("\"{name}\" is no name for a case: expected a file name without slashes or a leading dot"))
    })
}

fn pasted_pair() -> Result<(Vec<u8>, Vec<u8>)> {
    let (input, answer) = (pasted("input")?, pasted("answer")?);
    if answer.iter().all(u8::is_ascii_whitespace) {
        return Err(Error::setup(
            "the answer is empty, so nothing was saved; if that is right, use --input and --output",
        ));
    }
    Ok((input, answer))
}

fn pasted(what: &str) -> Result<Vec<u8>> {
    note(format!(
        "Paste the {what}, then press Ctrl-D on an empty line:"
    ));
    // One Ctrl-D ends one read, so the text is taken whole before anything else looks at it.
    let mut raw = Vec::new();
    io::stdin()
        .take(MAX_BYTES + 1)
        .read_to_end(&mut raw)
        .cannot("read", "the terminal")?;
    if raw.last().is_some_and(|&byte| byte != b'\n') {
        note("");
    }
    if let Some(index) = raw
        .split(|&byte| byte == b'\n')
        .position(|line| line.len() >= MAX_PASTED_LINE)
    {
        let line = index + 1;
        return Err(Error::setup(format!(
            "line {line} of the {what} is too long for a terminal; use --input and --output"
        )));
    }
    read_text(&raw[..]).cannot("read", "the terminal")
}

fn read_text(source: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    Normalised::new(source)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut text)?;
    if text.len() as u64 > MAX_BYTES {
        return Err(io::Error::new(
            io::ErrorKind::InvalidData,
            format!("it is over {} MiB", MAX_BYTES >> 20),
        ));
    }
    if text.last().is_some_and(|&byte| byte != b'\n') {
        text.push(b'\n');
    }
    Ok(text)
}
