//! Decides which files of a folder are inputs, and which is the answer of each.

use crate::base::error::{Error, Result};
use crate::base::text::shown;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// The extensions of sources, notes and backups, whatever words come before them.
const NOT_DATA: [&str; 11] = [
    "download",
    "statement",
    "bak",
    "c",
    "cpp",
    "desc",
    "md",
    "orig",
    "py",
    "rs",
    "sh",
];
/// Folders of a Kattis package that hold its validators, and the files that test those.
const NOT_CASES: [&str; 6] = [
    "valid_output",
    "input_validators",
    "output_validators",
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
];

pub struct Pairing {
    /// Each case comes with its name.
    pub cases: Vec<(String, Candidates)>,
    /// These files belong to no case. Their paths are as they were given.
    pub strays: Vec<PathBuf>,
}

/// The files that claim to belong to one case.
#[derive(Default)]
pub struct Candidates {
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    /// If one of the two is missing, a file at this path would make the pair.
    pub expected: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Input,
    Answer,
}

impl Side {
    fn of(word: &str) -> Option<Self> {
        match &*word.to_lowercase() {
            "in" | "input" => Some(Self::Input),
            "out" | "output" | "ans" | "answer" => Some(Self::Answer),
            _ => None,
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Input => Self::Answer,
            Self::Answer => Self::Input,
        }
    }
}

/// Takes paths under `folder`.
pub fn pair(folder: &Path, files: &[PathBuf]) -> Result<Pairing> {
    let is_usual = files
        .iter()
        .any(|file| matches!(&*extension_of(file), "in" | "inp"));
    let all: HashSet<&Path> = files.iter().map(PathBuf::as_path).collect();
    let mut cases: BTreeMap<String, (String, Candidates)> = BTreeMap::new();
    let split: HashSet<_> = files
        .iter()
        .filter_map(|file| split_folder(file, &all))
        .collect();
    let in_folders: HashSet<_> = files.iter().filter_map(|file| by_folder(file)).collect();
    let mut strays = Vec::new();
    for file in files {
        let mut stem = file.with_extension("");
        let twin = by_folder(file).filter(|(key, name, side)| {
            in_folders.contains(&(key.clone(), name.clone(), side.other()))
        });
        let parent = file.parent().unwrap_or(file);
        if let Some(above) = parent.parent().filter(|above| split.contains(above)) {
            if parent.ends_with("gen") {
                continue;
            } else if parent.ends_with("in") || parent.ends_with("out") {
                stem = above.join(stem.file_name().unwrap_or_default());
            }
        }
        let stem = stem.to_string_lossy().into_owned();
        let extension = extension_of(file);
        let is_by_extension = stem == file.with_extension("").to_string_lossy();
        let sibling = |extension| is_by_extension.then(|| file.with_extension(extension));
        let ((key, name, side), partner) = if is_never_data(file) {
            strays.push(file.clone());
            continue;
        } else if matches!(&*extension, "in" | "inp") {
            ((stem.clone(), stem, Side::Input), sibling("out"))
        } else if extension == "a" || is_usual && matches!(&*extension, "out" | "ans") {
            (
                (stem.clone(), stem, Side::Answer),
                sibling(if extension == "a" { "" } else { "in" }),
            )
        } else if all.contains(Path::new(&format!("{}.a", file.display()))) {
            let name = file.display().to_string();
            ((name.clone(), name, Side::Input), None)
        } else if let Some(found) = twin.or_else(|| by_words(&file.to_string_lossy())) {
            (found, None)
        } else {
            strays.push(file.clone());
            continue;
        };
        let (_, found) = cases.entry(key).or_insert((name, Candidates::default()));
        found.expected = folder.join(partner.unwrap_or_else(|| with_other_side(file)));
        let place = match side {
            Side::Input => &mut found.input,
            Side::Answer => &mut found.answer,
        };
        if let Some(first) = place.replace(folder.join(file)) {
            let both = format!("{} and {}", shown(first), shown(folder.join(file)));
            return Err(Error::setup(both + " are for the same case; keep one"));
        }
    }
    // Beside usual cases, a lone file such as `input-notes.txt` is no half of one.
    cases.retain(|_, (name, files)| match (&files.input, &files.answer) {
        (Some(lone), None) | (None, Some(lone)) if is_usual && !is_half_a_case(lone, name) => {
            strays.extend(lone.strip_prefix(folder).map(Path::to_owned));
            false
        }
        _ => true,
    });
    let mut names = HashSet::new();
    let is_distinct = cases
        .values()
        .all(|(name, _)| !name.is_empty() && names.insert(name.clone()));
    let named = |(key, (name, files))| (if is_distinct { name } else { key }, files);
    let cases = cases.into_iter().map(named).collect();
    Ok(Pairing { cases, strays })
}

fn extension_of(file: &Path) -> String {
    file.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn is_never_data(file: &Path) -> bool {
    let extension = extension_of(file);
    let mut parts = file
        .iter()
        .map(|part| part.to_string_lossy().to_lowercase());
    extension.ends_with('~')
        || NOT_DATA.contains(&&*extension)
        || parts.any(|part| NOT_CASES.contains(&&*part))
}

/// Says whether a file that lacks its partner is an error. If in doubt, it is only mentioned.
fn is_half_a_case(file: &Path, name: &str) -> bool {
    let is_numbered = name.contains(|c: char| c.is_ascii_digit());
    match &*extension_of(file) {
        "in" | "out" | "ans" => true,
        "txt" | "dat" | "a" => is_numbered,
        other => is_numbered && other.bytes().all(|byte| byte.is_ascii_digit()),
    }
}

/// Gives the folder that has this file as `in/X.in`, and its answer as `out/X.out`. That is Library
/// Checker's layout, in which `gen/` holds sources, some of them named like inputs.
fn split_folder<'a>(file: &'a Path, all: &HashSet<&Path>) -> Option<&'a Path> {
    let above = file
        .parent()
        .filter(|parent| parent.ends_with("in"))?
        .parent()?;
    let answer = above
        .join("out")
        .join(file.file_name()?)
        .with_extension("out");
    let is_split = file.extension()? == "in"
        && all.contains(&*answer)
        && !all.contains(&*answer.with_extension("in"));
    is_split.then_some(above)
}

/// Two paths are a pair if they differ only in that "in" or "input" became a word for the answer.
///
/// Gives the path with all such words as "in", a short name, and the side. A folder that is named
/// by such a word decides the side. Otherwise any word for the answer makes it one, since `in` may
/// also be a part of a problem's name.
fn by_words(path: &str) -> Option<(String, String, Side)> {
    let (mut key, mut name, mut side) = (String::new(), String::new(), None);
    for (word, after) in words(path) {
        match Side::of(word) {
            Some(Side::Answer) => side = Some(Side::Answer),
            Some(Side::Input) => side = side.or(Some(Side::Input)),
            None => {
                key.extend([word, after]);
                name.extend([word, after]);
                continue;
            }
        }
        key.extend(["in", after]);
        name += after.trim_matches(SEPARATORS);
    }
    let name = name
        .trim_end_matches(".txt")
        .trim_matches(SEPARATORS)
        .to_owned();
    let of_folder = path.rsplit('/').skip(1).find_map(Side::of);
    Some((key, name, of_folder.or(side)?))
}

/// Does the same with only the folders' words, for `in/no_answer.txt` beside `out/no_answer.txt`.
fn by_folder(file: &Path) -> Option<(String, String, Side)> {
    let (folder, file) = file.to_str()?.rsplit_once('/')?;
    let (key, name, side) = by_words(&format!("{folder}/"))?;
    let name = Path::new(&name).join(file.trim_end_matches(".txt"));
    Some((key + file, name.display().to_string(), side))
}

/// Turns the path's first word for a side into one for the other: `in/02.in` gives `out/02.out`.
fn with_other_side(file: &Path) -> PathBuf {
    let path = file.to_string_lossy();
    let first = words(&path).find(|(word, _)| Side::of(word).is_some());
    let first = first.map_or("", |(word, _)| word);
    let other = match &*first.to_lowercase() {
        "in" => "out",
        "input" => "output",
        "output" | "answer" => "input",
        _ => "in",
    };
    let swapped =
        words(&path).flat_map(|(word, after)| [if word == first { other } else { word }, after]);
    String::from_iter(swapped).into()
}

/// Gives each run of letters, with the character that ends it.
fn words(path: &str) -> impl Iterator<Item = (&str, &str)> {
    let pieces = path.split_inclusive(|c: char| !c.is_alphabetic());
    pieces.map(|piece| piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphabetic()).len()))
}

const SEPARATORS: &[char] = &['/', '.', '-', '_', ' '];

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(files: &str) -> Result<Vec<String>> {
        let files: Vec<_> = files.split(' ').map(PathBuf::from).collect();
        let describe = |(name, files): (String, Candidates)| {
            let files = files.input.iter().chain(&files.answer);
            files.fold(name + ":", |text, file| {
                format!("{text} {}", file.display())
            })
        };
        Ok(pair(Path::new(""), &files)?
            .cases
            .into_iter()
            .map(describe)
            .collect())
    }

    #[test]
    fn official_namings_pair_up() {
        for (files, name) in [
            ("1.in 1.ans", "1"),
            ("in/01.txt out/01.txt", "01"),
            ("in/a_00.in out/a_00.out", "a_00"),
            ("input/input00.txt output/output00.txt", "00"),
            ("in1.txt ans1.txt", "1"),
            ("task.in.1 task.out.1", "task.1"),
            ("input.1 output.1", "1"),
            ("1.in.txt 1.out.txt", "1"),
            ("01 01.a", "01"),
            ("min-in-range/Input_3 min-in-range/Answer_3", "min-range/3"),
            ("input output", "in"),
            ("01/ADD.INP 01/ADD.OUT", "01/ADD"),
            ("in/no_answer.txt out/no_answer.txt", "no_answer"),
            ("a/test_in/input.txt a/test_out/input.txt", "a/test/input"),
        ] {
            assert_eq!(
                pairs(&format!("README.md {files}")).unwrap(),
                [format!("{name}: {files}")]
            );
        }
    }

    #[test]
    fn other_namings_count_beside_a_usual_case() {
        for (files, found) in [
            ("2.in.txt 2.out.txt", "2: 2.in.txt 2.out.txt"),
            ("02 02.a", "02: 02 02.a"),
            ("input2.txt", "2: input2.txt"),
            ("task.in.1a task.out.1a", "task.1a: task.in.1a task.out.1a"),
            ("2.input 2.output", "2: 2.input 2.output"),
        ] {
            let all = pairs(&format!("1.in 1.out {files}")).unwrap();
            assert!(all.len() == 2 && all.contains(&found.to_owned()), "{all:?}");
        }
    }

    #[test]
    fn notes_sources_backups_and_unknown_namings_are_strays() {
        let strays = "1.ans.statement 1.in.bak 1.in.statement 1.in~ 1.out~ I.1 O.1 input-notes.txt input2.py \
                      invalid_input/1.in valid_output/1.in";
        let files = Vec::from_iter(
            strays
                .split(' ')
                .chain(["1.in", "1.out"])
                .map(PathBuf::from),
        );
        let mut found = pair(Path::new("data"), &files).unwrap();
        found.strays.sort();
        assert_eq!((found.cases.len(), &found.strays[..]), (1, &files[..11]));
    }

    #[test]
    fn library_checkers_sources_are_neither_cases_nor_strays() {
        let files = ["gen/a.in", "gen/b.cpp", "in/a.in", "out/a.out"].map(PathBuf::from);
        let found = pair(Path::new(""), &files).unwrap();
        assert_eq!((found.cases.len(), found.strays.len()), (1, 0));
    }

    #[test]
    fn an_ambiguous_pair_names_its_files() {
        let error = pairs("in1.txt out1.txt ans1.txt").unwrap_err();
        assert_eq!(
            error.message,
            "out1.txt and ans1.txt are for the same case; keep one"
        );
    }
}
