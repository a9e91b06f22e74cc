//! Finding and saving test cases.

use super::pairing::{pair, Candidates};
use crate::base::error::{Context, Error, Result};
use crate::base::files::{absolute, create_folder};
use crate::base::line_ends::Normalised;
use crate::base::text::{escape, natural_key, shown};
use crate::process::interrupt::Deferral;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The most that a saved input or answer may be.
pub const MAX_BYTES: u64 = 256 << 20;
const MAX_DEPTH: usize = 16;
/// Folders of a Kattis package that hold what a validator must refuse.
const NOT_CASES: [&str; 3] = ["invalid_input", "invalid_inputs", "invalid_output"];

#[derive(Clone)]
pub struct Case {
    /// The path under the folder of cases, without what marks it as an input.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answers {
    Required,
    Optional,
}

/// The cases in a folder, in natural order.
pub fn find(folder: &Path, need: Answers) -> Result<Vec<Case>> {
    let (folder, mut files) = (absolute(folder)?, Vec::new());
    if folder.exists() {
        collect(&folder, Path::new(""), &mut Vec::new(), &mut files)?;
    }
    files.sort();
    let mut cases = Vec::new();
    for (name, Candidates { input, answer }) in pair(&folder, &files)? {
        let fault = |file: &PathBuf, what| Err(Error::setup(format!("{} {what}", shown(file))));
        if let Some(odd) = input.iter().chain(&answer).find(|file| !file.is_file()) {
            return fault(odd, "is no regular file");
        }
        match (input, answer) {
            (Some(input), None) if need == Answers::Required => {
                return fault(&input, "has no answer: expected a .out or .ans beside it")
            }
            (Some(input), answer) => cases.push(Case {
                name,
                input,
                answer,
            }),
            (None, answer) => {
                return fault(
                    &answer.unwrap_or_default(),
                    "has no input: expected a .in beside it",
                )
            }
        }
    }
    if cases.is_empty() {
        let folder = shown(folder);
        return Err(Error::setup(format!(
            "no cases in {folder}: expected NAME.in and NAME.out, as scripts/add-case.sh saves them"
        )));
    }
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    Ok(cases)
}

/// The cases of these names, or all if there are no names. A name may be the input's path.
pub fn select(mut cases: Vec<Case>, names: &[&Path]) -> Result<Vec<Case>> {
    const MAX_LISTED: usize = 40;
    let is_named = |case: &Case, name: &Path| {
        Path::new(&case.name) == name || name.extension().is_some() && case.input.ends_with(name)
    };
    if let Some(unknown) = names
        .iter()
        .find(|name| !cases.iter().any(|case| is_named(case, name)))
    {
        let mut known: Vec<_> = cases
            .iter()
            .take(MAX_LISTED)
            .map(|case| escape(&case.name))
            .collect();
        known.extend(
            (cases.len() > MAX_LISTED).then(|| format!("and {} more", cases.len() - MAX_LISTED)),
        );
        return Err(Error::setup(format!(
            "unknown case \"{}\"; the cases are {}",
            shown(unknown),
            known.join(", ")
        )));
    }
    cases.retain(|case| names.is_empty() || names.iter().any(|name| is_named(case, name)));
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
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.starts_with('.') || NOT_CASES.contains(&name.as_str()) {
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

/// Text as a case holds it: with LF line ends, and one at its end.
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
    Ok(text)
}

/// The name of a `PREFIX-N` with this input, and with this answer if one is given.
pub fn holding(folder: &Path, prefix: &str, input: &[u8], answer: Option<&[u8]>) -> Option<String> {
    let holds = |file: &Path, content: &[u8]| {
        file.metadata()
            .is_ok_and(|file| file.len() == content.len() as u64)
            && fs::read(file).is_ok_and(|old| old == content)
    };
    let mut files = fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    files.find_map(|file| {
        let name = file.file_name()?.to_str()?.strip_suffix(".in")?;
        let has_answer =
            || answer.map_or(true, |answer| holds(&file.with_extension("out"), answer));
        (name.starts_with(prefix) && holds(&file, input) && has_answer()).then(|| name.to_owned())
    })
}

/// A file in `folder` that already belongs to the case `name`.
pub fn existing_file(folder: &Path, name: &str) -> Option<PathBuf> {
    let files = ["in", "out", "ans"].map(|extension| folder.join(format!("{name}.{extension}")));
    files
        .into_iter()
        .find(|file| file.symlink_metadata().is_ok())
}

/// Saves a case as the first free `PREFIX-N`, and returns that name.
pub fn save_numbered(folder: &Path, prefix: &str, input: &[u8], answer: &[u8]) -> Result<String> {
    let mut number = 0;
    loop {
        number += 1;
        let name = format!("{prefix}-{number}");
        if save(folder, &name, input, answer)? {
            return Ok(name);
        }
    }
}

/// Saves both files or neither. Returns false if the name is taken.
pub fn save(folder: &Path, name: &str, input: &[u8], answer: &[u8]) -> Result<bool> {
    if existing_file(folder, name).is_some() {
        return Ok(false);
    }
    let _deferral = Deferral::new();
    create_folder(folder)?;
    let mut created = Vec::new();
    for (extension, content) in [("in", input), ("out", answer)] {
        let path = folder.join(format!("{name}.{extension}"));
        let written = File::options()
            .write(true)
            .create_new(true)
            .open(&path)
            .and_then(|mut file| {
                created.push(path.clone());
                file.write_all(content)
            });
        if written.is_err() {
            created.iter().for_each(|path| drop(fs::remove_file(path)));
        }
        match written {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
            written => written.cannot("write", path)?,
        }
    }
    Ok(true)
}
