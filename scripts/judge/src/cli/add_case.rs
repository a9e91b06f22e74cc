use super::call::{Call, Command};
use super::prompt::Prompt;
use crate::base::error::{Context, Error, Result, Status};
use crate::base::terminal::say;
use crate::base::text::{is_blank, quoted, shell_word, shown};
use crate::compile::cache::BuildCache;
use crate::judging::grader::Grader;
use crate::problem::cases::{self, read_file, read_text, UNANSWERED};
use crate::problem::lookup::Problem;
use crate::process::launcher::Worker;
use crate::report::hunt::note_long_wait;
use crate::stress::processes::{announced, Wait};
use crate::stress::reference::{self, answer_for_case};
use std::io::{self, IsTerminal};
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "add-case",
    summary: "Save an input and its answer as a case",
    synopsis: "[PROBLEM] [NAME] [--input FILE [--output FILE | --reference FILE]]",
    help: "  PROBLEM           2579, 1903a, cf-1903a, or a path into the crate (default: the current folder)
  NAME              the case's name (default: the next free sample-N)
  --input FILE      take the input from FILE, or from stdin if that is -
  --output FILE     take the answer from FILE, or from stdin if that is -
  --reference FILE  take the answer from this program: .rs, .cpp, .cc, .c, .py or an executable

Without the files, it asks you to paste both. With --input alone, the case is only run for crashes and
limits, unless a checker or an interactor can judge it with no answer.",
    max_operands: 2,
    options: &["--input", "--output", "--reference"],
    switches: &[],
    run,
};

fn run(call: &Call) -> Result<Status> {
    // A word that starts with a digit is more likely a mistyped problem than a case's name.
    let (problem, name) =
        call.problem_and_case(|_, name| name.to_string_lossy().starts_with(char::is_alphabetic))?;
    let mut folder = problem.testdata_for_saving()?;
    let is_alone = call.has("--input") && !call.has("--output") && !call.has("--reference");
    let is_unanswered =
        is_alone && (problem.needs_answers() || checker_needs_answer(&problem) == Some(true));
    if is_unanswered {
        folder.push(UNANSWERED);
    }
    let name = name.map(checked_name).transpose()?;
    let taken = |name: &str| {
        let case = shown(folder.join(name));
        Error::setup(format!(
            "the case {case} already exists; choose another name"
        ))
    };
    if let Some(name) = name.filter(|name| cases::is_taken(&folder, name)) {
        return Err(taken(name));
    }
    let files = ["--input", "--output", "--reference"].map(|option| call.path(option));
    let (input, answer) = match files {
        [Some(input), Some(answer), None] if input == answer && input == Path::new("-") => {
            return Err(call.misuse("stdin can give the input or the answer, and not both"))
        }
        [Some(input), Some(answer), None] => (read(input)?, read(answer)?),
        [Some(input), None, Some(reference)] => {
            let input = read(input)?;
            let answer = answer_of(reference, &problem, &input)?;
            (input, answer)
        }
        [Some(input), None, None] => (read(input)?, Vec::new()),
        [None, None, None] if io::stdin().is_terminal() => pasted_pair(problem.needs_answers())?,
        [None, None, None] => {
            return Err(call.misuse("pasting needs a terminal, so give --input and --output"))
        }
        _ => return Err(call.misuse("give --input, with at most one of --output and --reference")),
    };
    let answer = (!is_unanswered).then_some(&answer[..]);
    let name = match name {
        Some(name) if cases::save(&folder, name, &input, answer)? => name.to_owned(),
        Some(name) => return Err(taken(name)),
        None => cases::save_numbered(&folder, "sample", &input, answer)?,
    };
    let problem = shell_word(problem.name().trim_start_matches("boj-"));
    let rest = match answer {
        Some(_) => " and .out",
        None => ", with no answer: it is run only for crashes and limits",
    };
    let case = shown(folder.join(name));
    say(format!(
        "Saved {case}.in{rest}. Next: scripts/check.sh {problem}"
    ));
    Ok(Status::Passed)
}

fn read(file: &Path) -> Result<Vec<u8>> {
    match file == Path::new("-") {
        true => read_text(io::stdin()).cannot("read", "stdin"),
        false => read_file(file),
    }
}

fn answer_of(source: &Path, problem: &Problem, input: &[u8]) -> Result<Vec<u8>> {
    let cache = BuildCache::of(&problem.workspace)?;
    let reference = reference::prepare(source, problem, &cache)?;
    let worker = &mut Worker::new(&cache.scratch)?;
    let call = || answer_for_case(&reference, problem, input, worker);
    announced(Wait::Reference(&reference, input), note_long_wait, call)
}

/// Gives `None` if that cannot be told, as when the checker is not written yet.
fn checker_needs_answer(problem: &Problem) -> Option<bool> {
    let cache = BuildCache::of(&problem.workspace).ok()?;
    let grader = Grader::new(problem, &cache).ok()?;
    let mut worker = Worker::new(&cache.scratch).ok()?;
    grader.checker_needs_answer(&mut worker)
}

/// A name is one path component, and not a hidden one, which `check` would skip.
fn checked_name(name: &Path) -> Result<&str> {
    let is_forbidden = |c: char| c.is_control() || c == '/' || c == '\\';
    let plain = name.to_str().filter(|name| {
        !name.trim().is_empty() && !name.starts_with('.') && !name.contains(is_forbidden)
    });
    plain.ok_or_else(|| {
        let name = quoted(name);
        Error::setup(format!(
            "{name} is no name for a case: expected a file name without slashes or a leading dot"
        ))
    })
}

fn pasted_pair(needs_answer: bool) -> Result<(Vec<u8>, Vec<u8>)> {
    let prompt = Prompt::begin()?;
    let (input, answer) = (prompt.ask_for("input")?, prompt.ask_for("answer")?);
    if needs_answer && is_blank(&answer) {
        return Err(Error::setup(
            "the answer is empty, so nothing was saved; if that is right, use --input and --output",
        ));
    }
    Ok((input, answer))
}
