//! Finding and saving test cases.

use super::pairing::pair;
use crate::base::error::{Context, Error, Result};
use crate::base::files::{absolute, create_folder, Scratch};
use crate::base::line_ends::Normalised;
use crate::base::text::{counted, escape, listed, natural_key, shown};
use crate::process::{interrupt, leftovers, sys};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The most that a saved input or answer may be.
pub const MAX_BYTES: u64 = 256 << 20;
/// An input in this folder of a problem's cases needs no answer.
pub const UNANSWERED: &str = "unanswered";
/// This folder of a crate has an interactive problem's samples.
pub const DIALOGUES: &str = "dialogues";
const MAX_DEPTH: usize = 16;

#[derive(Clone)]
pub struct Case {
    /// The path under the folder of cases, without what marks it as an input.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// This is set if it has no answer on purpose, and is run for crashes and limits.
    pub is_unanswered: bool,
}

impl Case {
    /// A name may be the input's path, and may leave out `unanswered/`.
    fn is_named(&self, name: &Path) -> bool {
        [name, &Path::new(UNANSWERED).join(name)].contains(&Path::new(&self.name))
            || name.extension().is_some() && self.input.ends_with(name)
    }

    /// With no names, every case is wanted.
    fn is_wanted(&self, names: &[&Path]) -> bool {
        names.is_empty() || names.iter().any(|name| self.is_named(name))
    }

    pub fn input_bytes(&self) -> u64 {
        self.input.metadata().map_or(u64::MAX, |file| file.len())
    }

    /// An empty file is no answer: that is how a case is saved for a checker or an interactor.
    pub fn has_answer(&self) -> bool {
        let is_filled = |answer: &PathBuf| answer.metadata().is_ok_and(|file| file.len() > 0);
        self.answer.as_ref().is_some_and(is_filled)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answers {
    Required,
    Optional,
}

pub struct Found {
    /// The cases are in natural order.
    pub cases: Vec<Case>,
    /// One line on the files that are no cases, if there are any.
    pub strays: Option<String>,
    /// If no case has an answer, this says that they prove nothing.
    pub shortfall: Option<Error>,
}

/// Gives the cases of these names in a folder, or all if there are no names.
pub fn find(folder: &Path, names: &[&Path], need: Answers) -> Result<Found> {
    let (folder, mut files) = (absolute(folder)?, Vec::new());
    let fault = |file: &Path, what: &str| Err(Error::setup(format!("{} {what}", shown(file))));
    if folder.is_dir() {
        collect(&folder, Path::new(""), &mut Vec::new(), &mut files)?;
    } else if folder.exists() {
        return fault(
            &folder,
            "is no folder, and cases are taken only from one; if it is an archive, unpack it",
        );
    }
    files.sort();
    let (pairing, mut cases) = (pair(&folder, &files)?, Vec::new());
    let unanswered = folder.join(UNANSWERED);
    for (name, files) in pairing.cases {
        let lacks = |half| format!("has no {half}: expected {}", shown(&files.expected));
        let mut halves = files.input.iter().chain(&files.answer);
        if let Some(odd) = halves.find(|file| !file.is_file()) {
            return fault(odd, "is no regular file");
        }
        let case = match (files.input, files.answer) {
            (Some(input), answer) => Case {
                is_unanswered: answer.is_none() && input.starts_with(&unanswered),
                name,
                input,
                answer,
            },
            (None, Some(lone)) if names.is_empty() => return fault(&lone, &lacks("input")),
            (None, _) => continue,
        };
        let lacks_answer = case.answer.is_none() && !case.is_unanswered;
        if need == Answers::Required && lacks_answer && case.is_wanted(names) {
            let remedy = format!("; to run it with none, move it into {}", shown(unanswered));
            return fault(&case.input, &(lacks("answer") + &remedy));
        }
        cases.push(case);
    }
    let strays = describe_strays(pairing.strays);
    let lacks = |what| {
        Error::setup(format!(
            "no {what} in {}: expected NAME.in and NAME.out, as scripts/add-case.sh saves them",
            shown(&folder)
        ))
    };
    if cases.is_empty() {
        return Err(lacks("cases").with_notes(strays));
    }
    let proves_nothing = names.is_empty() && cases.iter().all(|case| case.is_unanswered);
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    Ok(Found {
        cases: select(cases, names)?,
        strays,
        shortfall: proves_nothing.then(|| lacks("cases with an answer")),
    })
}

fn describe_strays(mut files: Vec<PathBuf>) -> Option<String> {
    files.sort();
    let names = listed(files.iter().map(shown), 4);
    let count = counted(files.len(), "file");
    (!files.is_empty())
        .then(|| format!("{count} not judged, since no case is named like that: {names}"))
}

fn select(mut cases: Vec<Case>, names: &[&Path]) -> Result<Vec<Case>> {
    let is_known = |name| cases.iter().any(|case| case.is_named(name));
    if let Some(unknown) = names.iter().find(|name| !is_known(name)) {
        return Err(Error::setup(format!(
            "unknown case \"{}\"; the cases are {}",
            shown(unknown),
            listed(cases.iter().map(|case| escape(&case.name)), 40)
        )));
    }
    cases.retain(|case| case.is_wanted(names));
    Ok(cases)
}

/// Lists the files under `root.join(inner)`, relative to `root`.
fn collect(
    root: &Path,
    inner: &Path,
    open: &mut Vec<PathBuf>,
    files: &mut Vec<PathBuf>,
) -> Result<()> {
    let folder = root.join(inner);
    let real = folder.canonicalize().cannot("read", &folder)?;
    if open.contains(&real) || open.len() > MAX_DEPTH {
        return Err(Error::setup(format!(
            "{}: folders loop, or nest more than {MAX_DEPTH} deep",
            shown(folder)
        )));
    }
    open.push(real);
    for entry in fs::read_dir(&folder).cannot("read", &folder)? {
        let entry = entry.cannot("read", &folder)?;
        let path = inner.join(entry.file_name());
        if entry.file_name().to_string_lossy().starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            collect(root, &path, open, files)?;
        } else {
            files.push(path);
        }
    }
    open.pop();
    Ok(())
}

/// Gives text as a case holds it: with plain spaces and LF line ends, and one at its end.
pub fn read_text(source: impl Read) -> io::Result<Vec<u8>> {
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
    // Web pages have non-breaking spaces where the judge's files have plain ones.
    Ok(match std::str::from_utf8(&text) {
        Ok(pasted) if pasted.contains('\u{a0}') => pasted.replace('\u{a0}', " ").into(),
        _ => text,
    })
}

pub fn read_file(file: &Path) -> Result<Vec<u8>> {
    File::open(file).and_then(read_text).cannot("read", file)
}

/// Gives the name of a `PREFIX-N` with this input, and with this answer if one is given.
pub fn holding(folder: &Path, prefix: &str, input: &[u8], answer: Option<&[u8]>) -> Option<String> {
    let holds = |file: &Path, content: &[u8]| {
        let is_as_long = fs::metadata(file).is_ok_and(|file| file.len() == content.len() as u64);
        is_as_long && fs::read(file).is_ok_and(|old| old == content)
    };
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| {
        let file = entry.path();
        let name = file.file_name()?.to_str()?.strip_suffix(".in")?;
        let has_answer =
            || answer.map_or(true, |answer| holds(&file.with_extension("out"), answer));
        (name.starts_with(prefix) && holds(&file, input) && has_answer()).then(|| name.to_owned())
    })
}

/// Says whether a file in `folder` already belongs to the case `name`.
pub fn is_taken(folder: &Path, name: &str) -> bool {
    let files = ["in", "out", "ans"].map(|extension| folder.join(format!("{name}.{extension}")));
    files.iter().any(|file| file.symlink_metadata().is_ok())
}

/// Saves a case as the first free `PREFIX-N`, and returns that name.
pub fn save_numbered(
    folder: &Path,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<String> {
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("{prefix}-{number}");
        if save(folder, &name, input, answer)? {
            return Ok(name);
        }
    }
}

/// Saves all of a case's files whole, or none. Returns false if the name is taken.
pub fn save(folder: &Path, name: &str, input: &[u8], answer: Option<&[u8]>) -> Result<bool> {
    create_folder(folder)?;
    // A rename would replace a case that another process saves just now.
    let lock = File::open(folder).cannot("read", folder)?;
    sys::lock(&lock).cannot("lock", folder)?;
    if is_taken(folder, name) {
        return Ok(false);
    }
    leftovers::sweep_folder(folder);
    let _uninterrupted = interrupt::postpone();
    let drafts = Scratch::inside(folder)?;
    let [input_file, answer_file] = ["in", "out"].map(|end| folder.join(format!("{name}.{end}")));
    fs::write(drafts.join("in"), input).cannot("write", &input_file)?;
    // The input comes last, since without it there is no case.
    if let Some(answer) = answer {
        fs::write(drafts.join("out"), answer).cannot("write", &answer_file)?;
        fs::rename(drafts.join("out"), &answer_file).cannot("write", &answer_file)?;
    }
    let moved = fs::rename(drafts.join("in"), &input_file);
    if moved.is_err() {
        let _ = fs::remove_file(answer_file);
    }
    moved.cannot("write", input_file).map(|()| true)
}
