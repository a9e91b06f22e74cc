//! How the tool calls a test's generator or reference. The tool and the test both use this file.
//!
//! The tool starts the test once for each call, with an argument that names a folder. The test reads
//! the request from that folder, and writes its reply there. So the test may print whatever it likes.

use crate::choice::{self, Choice};
use crate::dice::Dice;
use std::path::Path;
use std::{fs, io};

/// The argument is this text, and then the folder.
pub const ARGUMENT: &str = "judge-call=";
pub const INPUT_FILE: &str = "call.input";
pub const REPLY_FILE: &str = "call.reply";
pub const HAS_REFERENCE: &str = "with a reference";
const CHOICES_FILE: &str = "call.choices";
const REQUEST_FILE: &str = "call.request";

/// How large an input is to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    /// Numbers are at most this far from the simplest value of their range.
    Small(u64),
    /// Some numbers are small, and others are large.
    Mixed,
    /// All numbers are next to a power of two or of ten.
    NearPowers,
    /// Every value of a range is equally likely.
    Uniform,
    /// Counts are at their largest. The number goes up by one each time, and picks the lists' shape.
    Largest(u64),
}

/// Where a generator's choices come from.
#[derive(Clone)]
pub enum Source {
    Fresh { seed: u64, scope: Scope },
    Replay(Vec<Choice>),
}

impl Source {
    /// Gives each run its own seed, so that hunts with nearby seeds share no input.
    pub fn for_run(hunt_seed: u64, run: u64, scope: Scope) -> Self {
        let seed = Dice::after(hunt_seed, run).next();
        Self::Fresh { seed, scope }
    }
}

pub enum Request {
    /// Runs the whole test. Each `stress!` adds a line to the reply, which may be [`HAS_REFERENCE`].
    List,
    /// The reply is an input.
    Generate(Source),
    /// The same, and [`read_choices`] then gives the choices behind that input.
    Record(Source),
    /// The reply is the reference's answer to [`INPUT_FILE`].
    Answer,
}

pub struct Call {
    /// Which of the test's `stress!` calls is meant, counted from 0.
    pub hunt: usize,
    pub request: Request,
}

impl Call {
    /// The request is a line such as `0 generate small 12345 8`.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let words = match &self.request {
            Request::List => "list".to_owned(),
            Request::Generate(source) => format!("generate {}", write_source(source, folder)?),
            Request::Record(source) => format!("record {}", write_source(source, folder)?),
            Request::Answer => "answer".to_owned(),
        };
        // A reply that an earlier call has left must not be taken for this call's.
        let _ = fs::remove_file(folder.join(REPLY_FILE));
        if let Request::List = self.request {
            // A test with no `stress!` has an empty list.
            fs::write(folder.join(REPLY_FILE), "")?;
        }
        let line = format!("{} {words}", self.hunt);
        write_anew(&folder.join(REQUEST_FILE), line.as_bytes())
    }

    pub fn read(folder: &Path) -> Option<Self> {
        let line = fs::read_to_string(folder.join(REQUEST_FILE)).ok()?;
        let words = Vec::from_iter(line.split(' '));
        let request = match &words[1..] {
            ["list"] => Request::List,
            ["generate", source @ ..] => Request::Generate(read_source(source, folder)?),
            ["record", source @ ..] => Request::Record(read_source(source, folder)?),
            ["answer"] => Request::Answer,
            _ => return None,
        };
        let hunt = words[0].parse().ok()?;
        Some(Self { hunt, request })
    }
}

fn write_source(source: &Source, folder: &Path) -> io::Result<String> {
    Ok(match source {
        Source::Fresh { seed, scope } => match scope {
            Scope::Small(reach) => format!("small {seed} {reach}"),
            Scope::Mixed => format!("mixed {seed}"),
            Scope::NearPowers => format!("powers {seed}"),
            Scope::Uniform => format!("uniform {seed}"),
            Scope::Largest(round) => format!("largest {seed} {round}"),
        },
        Source::Replay(choices) => {
            write_choices(choices, folder)?;
            "replay".to_owned()
        }
    })
}

fn read_source(words: &[&str], folder: &Path) -> Option<Source> {
    let scope = match words {
        ["small", _, reach] => Scope::Small(reach.parse().ok()?),
        ["mixed", _] => Scope::Mixed,
        ["powers", _] => Scope::NearPowers,
        ["uniform", _] => Scope::Uniform,
        ["largest", _, round] => Scope::Largest(round.parse().ok()?),
        _ => return read_choices(folder).ok().map(Source::Replay),
    };
    let seed = words[1].parse().ok()?;
    Some(Source::Fresh { seed, scope })
}

pub fn write_choices(choices: &[Choice], folder: &Path) -> io::Result<()> {
    write_anew(&folder.join(CHOICES_FILE), &choice::encode(choices))
}

pub fn read_choices(folder: &Path) -> io::Result<Vec<Choice>> {
    fs::read(folder.join(CHOICES_FILE)).map(|bytes| choice::decode(&bytes))
}

/// Some file systems write a file to disk at once when it is truncated and filled again.
fn write_anew(file: &Path, content: &[u8]) -> io::Result<()> {
    let _ = fs::remove_file(file);
    fs::write(file, content)
}
