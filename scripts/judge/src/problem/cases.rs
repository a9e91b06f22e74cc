//! Finding and saving test cases.

use crate::base::error::{Context, Error, Result};
use crate::base::files::create_folder;
use crate::base::text::natural_key;
use crate::base::text::shown;
use crate::process::interrupt::Deferral;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

const MAX_DEPTH: usize = 16;
/// Folders of a Kattis package that hold what a validator must refuse.
const NOT_CASES: [&str; 3] = ["invalid_input", "invalid_inputs", "invalid_output"];

pub struct Case {
    /// The path under the folder of cases, without the extension.
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
}

/// The inputs and the answers that have one name.
type Files = BTreeMap<PathBuf, [Vec<PathBuf>; 2]>;

/// Pairs `NAME.in` with `NAME.out` or `NAME.ans`, in natural order.
pub fn find(folder: &Path) -> Result<Vec<Case>> {
    let mut files = Files::new();
    let folder = std::env::current_dir().cannot("read", ".")?.join(folder);
    if folder.exists() {
        collect(&folder, &mut Vec::new(), &mut files)?;
    }
    let pair =
        |(stem, [inputs, answers]): (PathBuf, [Vec<PathBuf>; 2])| match (&inputs[..], &answers[..])
        {
            ([input], [answer]) => Ok(Case {
                name: stem
                    .strip_prefix(&folder)
                    .unwrap_or(&stem)
                    .to_string_lossy()
                    .into_owned(),
                input: input.clone(),
                answer: answer.clone(),
            }),
            ([first, second, ..], _) | (_, [first, second, ..]) => Err(Error::setup(format!(
                "{} and {} are for the same case; keep one",
                shown(first),
                shown(second)
            ))),
            ([input], _) => Err(Error::setup(format!(
                "{} has no answer: expected a .out or .ans beside it",
                shown(input)
            ))),
            _ => Err(Error::setup(format!(
                "{} has no input: expected a .in beside it",
                shown(&answers[0])
            ))),
        };
    let mut cases = files.into_iter().map(pair).collect::<Result<Vec<_>>>()?;
    if cases.is_empty() {
        let folder = shown(folder);
        return Err(Error::setup(format!(
            "no cases in {folder}: expected NAME.in and NAME.out, as scripts/add-case.sh saves them"
        )));
    }
    cases.sort_by_cached_key(|case| natural_key(&case.name));
    Ok(cases)
}

fn collect(folder: &Path, open: &mut Vec<PathBuf>, files: &mut Files) -> Result<()> {
    let real = folder.canonicalize().cannot("read", folder)?;
    if open.contains(&real) || open.len() > MAX_DEPTH {
        return Err(Error::setup(format!(
            "{}: folders loop, or nest more than {MAX_DEPTH} deep",
            shown(folder)
        )));
    }
    open.push(real);
    for entry in fs::read_dir(folder).cannot("read", folder)? {
        let entry = entry.cannot("read", folder)?;
        let (path, name) = (
            entry.path(),
            entry.file_name().to_string_lossy().to_lowercase(),
        );
        let side = match name.rsplit_once('.') {
            _ if name.starts_with('.') || NOT_CASES.contains(&name.as_str()) => continue,
            _ if path.is_dir() => {
                collect(&path, open, files)?;
                continue;
            }
            Some((_, "in")) => 0,
            Some((_, "out" | "ans")) => 1,
            _ => continue,
        };
        if !path.is_file() {
            return Err(Error::setup(format!("{} is no regular file", shown(path))));
        }
        files.entry(path.with_extension("")).or_default()[side].push(path);
    }
    open.pop();
    Ok(())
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
        if let Err(error) = written {
            created.iter().for_each(|path| drop(fs::remove_file(path)));
            let was_taken = error.kind() == std::io::ErrorKind::AlreadyExists;
            return if was_taken {
                Ok(false)
            } else {
                Err(error).cannot("write", path)
            };
        }
    }
    Ok(true)
}
