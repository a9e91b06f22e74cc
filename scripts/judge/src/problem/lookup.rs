//! Finding a problem, and the folder of its cases.

use super::cases::{self, Answers, Case, Found, DIALOGUES};
use super::judges::Judge;
use super::settings::{self, Settings};
use super::workspace::Workspace;
use crate::base::error::{Error, Result};
use crate::base::files::folder_of;
use crate::base::json::Json;
use crate::base::package::{Package, Target};
use crate::base::text::{listed, natural_key, quoted, shell_word, shown};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Problem {
    pub workspace: Arc<Workspace>,
    pub package: Arc<Package>,
    /// The name of the binary that is meant, if that is not the crate's main one.
    pub other_binary: Option<String>,
    /// The absolute path of a program that is judged in place of the crate's.
    pub solution_file: Option<PathBuf>,
}

impl Problem {
    /// Takes `boj-2579` or `2579` from `home`, or a path into a crate of any workspace.
    pub fn find(home: &Result<Arc<Workspace>>, wanted: &Path) -> Result<Self> {
        Self::look_for(home, wanted)?.ok_or_else(|| Self::unknown(home, wanted))
    }

    /// Gives `None` if nothing has that name, and it is no path into a crate either.
    fn look_for(home: &Result<Arc<Workspace>>, wanted: &Path) -> Result<Option<Self>> {
        let name = wanted.to_string_lossy();
        let lower = name.to_ascii_lowercase();
        let names = [name.to_string(), format!("boj-{name}"), lower.clone()];
        let real = wanted.canonicalize().unwrap_or_default();
        let is_crate = |folder: &&Path| folder.is_absolute() && folder.join("Cargo.toml").is_file();
        let folder = real.ancestors().find(is_crate);
        if let Ok(workspace) = home {
            let in_folder = |name: &String| workspace.package_in(&workspace.root.join(name));
            let of_case = || {
                let in_testdata = real.strip_prefix(workspace.root.join("testdata")).ok()?;
                workspace.named(in_testdata.iter().next()?.to_str()?)
            };
            let may_be_folder = !name.is_empty() && !wanted.exists();
            let package = (names.iter().find_map(|name| workspace.named(name)))
                .or_else(|| workspace.package_in(folder?))
                .or_else(of_case)
                .or_else(|| names.iter().filter(|_| may_be_folder).find_map(in_folder));
            if let Some(package) = package {
                return Ok(Some(Self::new(workspace, &package).at(&real)));
            }
            let mut fitting = Self::all(workspace);
            fitting.retain(|problem| is_named(problem.name(), &lower));
            if fitting.len() > 1 {
                let names = Vec::from_iter(fitting.iter().map(Self::name)).join(", ");
                return Err(Error::setup(format!(
                    "several problems fit \"{name}\", so name one in full: {names}"
                )));
            } else if let Some(problem) = fitting.pop() {
                return Ok(Some(problem));
            }
            workspace.rule_out_archive(|folder, name| {
                is_named(name, &lower) || real.starts_with(folder)
            })?;
        }
        let Some(folder) = folder else {
            return Ok(None);
        };
        let workspace = Workspace::around(folder)?;
        let no_crate = || match folder == real {
            true => Error::setup(format!("{} is a workspace, not a crate", shown(folder))),
            false => unknown_problem(
                wanted,
                "that path is in no crate; to judge a program, name a problem and add --solution",
            ),
        };
        let package = workspace.package_in(folder).ok_or_else(no_crate)?;
        Ok(Some(Self::new(&workspace, &package).at(&real)))
    }

    fn unknown(home: &Result<Arc<Workspace>>, wanted: &Path) -> Error {
        let workspace = match home {
            Ok(workspace) => workspace,
            Err(error) => return error.clone(),
        };
        let (all, part) = (
            Self::all(workspace),
            wanted.to_string_lossy().to_ascii_lowercase(),
        );
        let similar = all
            .iter()
            .map(Self::name)
            .filter(|name| name.contains(&part));
        let reason = match listed(similar.map(str::to_owned), 8) {
            none if none.is_empty() => format!(
                "no crate of the workspace at {} has that name or path",
                shown(&workspace.root)
            ),
            names => format!("it is only a part of {names}"),
        };
        unknown_problem(wanted, &reason)
    }

    /// Gives the problem whose crate or cases the current folder is among. It fails in the folder of a
    /// solution that cannot be judged, since the user would take the other problems' verdict for that
    /// solution's.
    pub fn here(workspace: &Arc<Workspace>) -> Result<Option<Self>> {
        let (root, here) = (&workspace.root, std::env::current_dir().unwrap_or_default());
        let is_inside = |folder: &&Path| folder.starts_with(root) && folder != root;
        let is_problem = |package: &Arc<Package>| settings::entries(package).is_ok();
        for folder in here.ancestors().take_while(is_inside) {
            let package = if folder_of(folder) == root.join("testdata") {
                workspace.named(&folder.file_name().unwrap_or_default().to_string_lossy())
            } else {
                let package = workspace.package_in(folder);
                let is_solution = folder.join("src/main.rs").is_file()
                    && !folder.starts_with(root.join("scripts"));
                if !is_solution && !package.as_ref().is_some_and(is_problem) {
                    continue;
                }
                package
            };
            let Some(package) = package else {
                let [folder, root] = [folder.strip_prefix(root).unwrap_or(folder), root].map(shown);
                return Err(Error::setup(format!(
                    "{folder} belongs to no crate of the workspace; move its crate into {root}, or name a problem"
                )));
            };
            return Ok(Some(Self::new(workspace, &package)));
        }
        Ok(None)
    }

    /// Gives the problem of this name, or else the problems of the contest of this name or id:
    /// `cf-1807` and `1807` have `cf-1807a` and `cf-1807-1`, and not `cf-18070a`.
    pub fn find_all(home: &Result<Arc<Workspace>>, wanted: &Path) -> Result<Vec<Self>> {
        if let Some(problem) = Self::look_for(home, wanted)? {
            return Ok(vec![problem]);
        }
        let id = wanted.to_string_lossy().to_ascii_lowercase();
        let mut contests: BTreeMap<String, Vec<Self>> = BTreeMap::new();
        for problem in home.iter().flat_map(Self::all) {
            if let Some(contest) = contest_of(problem.name(), &id) {
                contests.entry(contest).or_default().push(problem);
            }
        }
        if contests.len() > 1 {
            let names = Vec::from_iter(contests.into_keys()).join(", ");
            return Err(Error::setup(format!(
                "several contests fit {}, so name one in full: {names}",
                quoted(wanted)
            )));
        }
        let problems = contests.into_values().next();
        problems.ok_or_else(|| Self::unknown(home, wanted))
    }

    /// A crate that lacks the table is listed if it has cases, or is a program with a judge's name.
    /// So it is reported, and not skipped.
    pub fn all(workspace: &Arc<Workspace>) -> Vec<Self> {
        let is_problem = |package: &&Arc<Package>| {
            *package.judge_table() != Json::Null
                || workspace
                    .root
                    .join("testdata")
                    .join(package.name())
                    .is_dir()
                || Judge::of(package.name()).is_some() && package.binary().is_ok()
        };
        let members = workspace.packages.iter().filter(is_problem);
        let mut problems = Vec::from_iter(members.map(|package| Self::new(workspace, package)));
        problems.sort_by_cached_key(|problem| natural_key(problem.name()));
        problems
    }

    fn new(workspace: &Arc<Workspace>, package: &Arc<Package>) -> Self {
        Self {
            workspace: Arc::clone(workspace),
            package: Arc::clone(package),
            other_binary: None,
            solution_file: None,
        }
    }

    /// Takes the binary that this file belongs to. A binary whose root is a `main.rs` owns all files in
    /// that folder.
    fn at(mut self, file: &Path) -> Self {
        let claims = self.package.targets(&["bin"]).filter_map(|binary| {
            let source = binary.source.canonicalize().ok()?;
            let is_main = source.ends_with("main.rs");
            let place = if is_main { folder_of(&source) } else { &source };
            file.starts_with(place)
                .then(|| (place.to_owned(), binary.name))
        });
        let main = self.package.binary().map(|binary| binary.name).ok();
        let meant = claims.max().map(|(_, name)| name);
        self.other_binary = meant.filter(|_| meant != main).map(str::to_owned);
        self
    }

    pub fn binary(&self) -> Result<Target<'_>> {
        let mut binaries = self.package.targets(&["bin"]);
        let other = binaries.find(|binary| Some(binary.name) == self.other_binary.as_deref());
        other.map_or_else(|| self.package.binary(), Ok)
    }

    /// Says whether the crate's main binary is meant, and no other program.
    pub fn is_main(&self) -> bool {
        self.other_binary.is_none() && self.solution_file.is_none()
    }

    /// Gives the main file of the program that is meant.
    pub fn source(&self) -> Result<&Path> {
        match &self.solution_file {
            Some(file) => Ok(file),
            None => Ok(self.binary()?.source),
        }
    }

    /// Gives `boj-1000`, or `boj-1000.brute` for another binary, or `boj-1000.mine.py` for a file.
    pub fn label(&self) -> String {
        let file = self.solution_file.as_deref().and_then(Path::file_name);
        match file.map(shown).or(self.other_binary.clone()) {
            Some(program) => format!("{}.{program}", self.name()),
            None => self.name().to_owned(),
        }
    }

    /// Says how to name it in a command.
    pub fn as_argument(&self) -> String {
        match (&self.solution_file, &self.other_binary, self.binary()) {
            (Some(file), ..) => format!("{} --solution {}", self.name(), shell_word(&shown(file))),
            (_, Some(_), Ok(binary)) => shell_word(&shown(binary.source)),
            _ => self.name().to_owned(),
        }
    }

    pub fn name(&self) -> &str {
        self.package.name()
    }

    pub fn settings(&self) -> Result<Settings> {
        Settings::of(&self.package)
    }

    /// Says whether a setting is given, even if its file is not written yet.
    pub fn sets(&self, key: &str) -> bool {
        self.package.judge_table()[key] != Json::Null
    }

    /// A checker or an interactor can judge a case that has no answer.
    pub fn needs_answers(&self) -> bool {
        !self.sets("checker") && !self.sets("interactor")
    }

    /// Gives its saved cases of these names, or all, with or without an answer.
    pub fn inputs(&self, names: &[&Path]) -> Result<Vec<Case>> {
        Ok(cases::find(&self.testdata()?, names, Answers::Optional)?.cases)
    }

    /// Gives the cases to judge, from `folder` if one is given, and only those named if any are.
    pub fn cases(&self, folder: Option<&Path>, names: &[&Path]) -> Result<Found> {
        let folder = folder.map_or_else(|| self.testdata(), |folder| Ok(folder.to_owned()))?;
        let need = match self.needs_answers() {
            true => Answers::Required,
            false => Answers::Optional,
        };
        let found = cases::find(&folder, names, need);
        let is_interactive = self.package.folder().join(DIALOGUES).is_dir();
        if found.is_err() && is_interactive && !self.sets("interactor") {
            let name = self.name();
            return Err(Error::setup(format!(
                "it is interactive, so set `interactor` in its Cargo.toml and add a case; to submit it unjudged: scripts/bundle.sh {name} --copy"
            )));
        }
        found
    }

    /// Gives the folder of its cases. It fails if cases under the crate's folder name would go
    /// unread.
    pub fn testdata(&self) -> Result<PathBuf> {
        let (all, folder) = (self.workspace.root.join("testdata"), self.folder_name());
        match self.workspace.named(folder).is_none() && all.join(folder).is_dir() {
            true => Err(self.misnamed(&format!("testdata/{folder} would not be read"))),
            false => Ok(all.join(self.name())),
        }
    }

    pub fn testdata_for_saving(&self) -> Result<PathBuf> {
        settings::entries(&self.package)?;
        let folder = self.testdata()?;
        self.half_renamed().map_or(Ok(folder), Err)
    }

    /// Says so if the folder is named for one problem, and the package for another of that judge.
    pub fn half_renamed(&self) -> Option<Error> {
        let (judge, id) = self.name().split_once('-')?;
        let (other_judge, other_id) = self.folder_name().split_once('-')?;
        let consequence = format!("its cases are those in testdata/{}", self.name());
        (judge == other_judge && id != other_id).then(|| self.misnamed(&consequence))
    }

    fn folder_name(&self) -> &str {
        let name = self.package.folder().file_name();
        name.and_then(|name| name.to_str()).unwrap_or(self.name())
    }

    fn misnamed(&self, consequence: &str) -> Error {
        let (folder, name) = (self.folder_name(), self.name());
        let reason = format!(
            "the package in the folder {folder} is named {name}, so {consequence}; \
             set name = \"{folder}\" here, and keep the cases in testdata/{folder}"
        );
        self.package.fault("name", reason)
    }
}

/// Says whether `wanted` is the name, or its id alone. AtCoder spells `abc168-c` as `abc168_c`.
fn is_named(name: &str, wanted: &str) -> bool {
    let fits = |name: &str| name.replace('_', "-") == wanted.replace('_', "-");
    fits(name) || name.split_once('-').is_some_and(|(_, id)| fits(id))
}

/// Gives the full name of the problem's contest, if `wanted` is that name or its id alone.
fn contest_of(problem: &str, wanted: &str) -> Option<String> {
    let is_numbered = wanted.ends_with(char::is_numeric);
    let starts_index = |c: char| c == '-' || c == '_' || is_numbered && c.is_alphabetic();
    let has_problem = |contest: &String| {
        let index = problem.strip_prefix(contest);
        contest.contains('-') && index.is_some_and(|index| index.starts_with(starts_index))
    };
    let (judge, _) = problem.split_once('-')?;
    [wanted.to_owned(), format!("{judge}-{wanted}")]
        .into_iter()
        .find(has_problem)
}

fn unknown_problem(wanted: &Path, reason: &str) -> Error {
    Error::setup(format!("unknown problem {}: {reason}", quoted(wanted)))
}
