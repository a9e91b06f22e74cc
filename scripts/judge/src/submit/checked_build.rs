//! Cargo's optimised build with overflow checks and debug assertions.

use super::freshness::Artifact;
use crate::base::error::{Context, Error, Result, CLEANED};
use crate::base::files::{create_folder, link_or_copy};
use crate::base::json::Json;
use crate::base::text::shown;
use crate::bundle::graph::Graph;
use crate::compile::cache::BuildCache;
use crate::compile::messages::{rule_out_the_disk, Level, Message};
use crate::problem::judges::{minor_version, Judge, FIRST_TO_CHECK_CFG, JUDGE_CFGS};
use crate::problem::lookup::Problem;
use crate::problem::workspace::{cargo, Workspace};
use crate::process::{sys, tool};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

pub struct CheckedProgram {
    pub path: PathBuf,
    /// These are the solution's own warnings, and none of a library.
    pub warnings: Vec<Message>,
}

/// While this lives, no other process uses the workspace's folders of checked builds.
pub struct Cargo<'a> {
    workspace: &'a Workspace,
    /// Each program is linked into here, where no later build can replace it.
    scratch: &'a Path,
    host: String,
    flags: Vec<String>,
    /// The name that the next build sets with `--cfg`, as a judge does.
    judge_cfg: Option<&'static str>,
    /// Each file that was compiled under this lock is here with the time when that began.
    compiled: HashMap<PathBuf, SystemTime>,
    _lock: File,
}

struct Build {
    /// Each program is listed under its main source file.
    executables: HashMap<PathBuf, PathBuf>,
    /// Each message comes with the manifest of the crate that it is about.
    messages: Vec<(Message, PathBuf)>,
    failure: Option<String>,
}

impl<'a> Cargo<'a> {
    pub fn new(workspace: &'a Workspace, cache: &'a BuildCache) -> Result<Self> {
        create_folder(&workspace.judge_folder())?;
        let lock_path = workspace.judge_folder().join("checked.lock");
        let lock = File::create(&lock_path).cannot("create", &lock_path)?;
        sys::lock(&lock).cannot("lock", &lock_path)?;
        let compiler = cache.compilers.usual()?;
        let checks = ["-Coverflow-checks=on", "-Cdebug-assertions=on"];
        let mut flags = Vec::from(checks.map(str::to_owned));
        // A judge knows nothing of the lints that a workspace denies.
        flags.push("--cap-lints=warn".to_owned());
        if minor_version(&compiler.version) >= Some(FIRST_TO_CHECK_CFG) {
            flags.push(format!("--check-cfg=cfg({})", JUDGE_CFGS.join(",")));
        }
        Ok(Self {
            workspace,
            scratch: &cache.scratch,
            host: compiler.host()?.to_owned(),
            flags,
            judge_cfg: None,
            compiled: HashMap::new(),
            _lock: lock,
        })
    }

    /// Builds the program without its judge's `cfg`, as plain cargo does.
    pub fn local_program(mut self, problem: &Problem) -> Result<CheckedProgram> {
        let build = self.build_binaries(&[problem])?;
        self.program_in(&build, problem)
    }

    /// Builds many problems in few calls of cargo, each with its judge's `cfg`, and gives each
    /// program by its problem's label.
    pub fn programs(
        &mut self,
        problems: &[(&Problem, &Graph)],
    ) -> HashMap<String, Result<CheckedProgram>> {
        // One cargo call merges its crates' features, and lets binaries of one name overwrite each other.
        let mut batches: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(problem, graph) in problems {
            let (name, binary) = (problem.name(), problem.binary());
            let is_renamed = binary.is_ok_and(|binary| binary.name != name);
            let alone = is_renamed.then(|| problem.label());
            let kind = (Judge::cfg_of(name), graph.features(), alone);
            batches.entry(kind).or_default().push(problem);
        }
        let mut batches = Vec::from_iter(batches.into_values());
        let mut programs = HashMap::new();
        while let Some(batch) = batches.pop() {
            self.judge_cfg = Judge::cfg_of(batch[0].name());
            let build = self.build_binaries(&batch);
            if batch.len() > 1 && build.as_ref().is_ok_and(|build| build.failure.is_some()) {
                // Halving finds the problems that are at fault, and lets the others be built.
                batches.extend(batch.chunks((batch.len() + 1) / 2).map(<[_]>::to_vec));
                continue;
            }
            for problem in batch {
                let build = build.as_ref().map_err(Error::clone);
                let program = build.and_then(|build| self.program_in(build, problem));
                programs.insert(problem.label(), program);
            }
        }
        programs
    }

    /// Builds the test of this name and source file.
    pub fn test(&mut self, problem: &Problem, name: &str, source: &Path) -> Result<PathBuf> {
        // Cargo builds the solution too, and with the same `cfg` that is up to date.
        self.judge_cfg = Judge::cfg_of(problem.name());
        let build = self.build(&["--package", problem.name(), "--test", name])?;
        // The solution has been built before, so an error here is the test's.
        let program = build.executable(source).map_err(Error::in_setup)?;
        self.link(program, &format!("{}-{name}", problem.name()))
    }

    fn build_binaries(&mut self, problems: &[&Problem]) -> Result<Build> {
        let mut targets = Vec::new();
        for problem in problems {
            targets.extend(["--package", problem.name(), "--bin", problem.binary()?.name]);
        }
        self.build(&targets)
    }

    fn program_in(&self, build: &Build, problem: &Problem) -> Result<CheckedProgram> {
        let program = build.executable(problem.binary()?.source)?;
        let manifest = problem.package.manifest();
        let own = build.messages.iter().filter(|(_, from)| from == manifest);
        Ok(CheckedProgram {
            path: self.link(program, &format!("{}-checked", problem.label()))?,
            warnings: own.map(|(warning, _)| warning.clone()).collect(),
        })
    }

    fn link(&self, program: &Path, name: &str) -> Result<PathBuf> {
        let own = self.scratch.join(name);
        link_or_copy(program, &own).cannot("read", program)?;
        Ok(own)
    }

    /// Builds, and builds again whatever cargo has wrongly taken to be up to date.
    fn build(&mut self, targets: &[&str]) -> Result<Build> {
        let (build, stale) = self.call_build(targets)?;
        if stale.is_empty() {
            return Ok(build);
        }
        let mut clean = self.command("clean");
        clean.args(stale.iter().flat_map(|package| ["--package", package]));
        tool::output(&mut clean).cannot("run", "cargo")?;
        match self.call_build(targets)? {
            (build, stale) if stale.is_empty() => Ok(build),
            _ => Err(Error::setup(
                "cargo keeps a build of other sources; remove target/judge",
            )),
        }
    }

    /// Builds once, and also gives the packages whose artifacts are stale.
    fn call_build(&mut self, targets: &[&str]) -> Result<(Build, BTreeSet<String>)> {
        let start = SystemTime::now();
        let mut command = self.command("build");
        command
            .args(targets)
            // A problem's `rust-version` is its judge's, and an older Rust may build it all the same.
            .arg("--ignore-rust-version")
            .arg("--message-format=json-diagnostic-rendered-ansi");
        let output = tool::output(&mut command).cannot("run", "cargo")?;
        let mut build = Build {
            executables: HashMap::new(),
            messages: Vec::new(),
            failure: (!output.status.success()).then_some(output.stderr),
        };
        let (mut stale, mut has_lost_files) = (BTreeSet::new(), !self.scratch.exists());
        for line in output.stdout.lines().filter_map(Json::parse) {
            if let Some(message) = Message::from_json(&line["message"]) {
                has_lost_files |= !message.has_place && message.brief.contains("No such file");
                let manifest = line["manifest_path"].text().unwrap_or_default();
                build.messages.push((message, manifest.into()));
                continue;
            }
            let package = line["package_id"].text().unwrap_or_default();
            let executable = line["executable"].text();
            let file = executable.or(line["filenames"].texts().next());
            let Some(file) = file.map(Path::new) else {
                continue;
            };
            has_lost_files |= !file.exists();
            if let (Some(source), Some(_)) = (line["target"]["src_path"].text(), executable) {
                build.executables.insert(source.into(), file.to_owned());
            }
            if !line["fresh"].is_true() {
                self.compiled.insert(file.to_owned(), start);
            }
            let artifact = Artifact {
                file,
                workspace_root: &self.workspace.root,
            };
            match self.compiled.get(file) {
                // Cargo lists a program's sources only when the whole call succeeds.
                _ if executable.is_some() && build.failure.is_some() => {}
                Some(&start) => artifact.vouch_for(start),
                // An older cargo's id is `NAME VERSION (SOURCE)`.
                None if package.contains("path+") && !artifact.is_current() => {
                    stale.extend(package.split(' ').next().map(str::to_owned))
                }
                None => {}
            }
        }
        if build.failure.is_some() {
            if has_lost_files {
                return Err(Error::setup(CLEANED));
            }
            let messages = build.messages.iter().map(|(message, _)| message);
            rule_out_the_disk(messages, self.scratch)?;
        }
        Ok((build, stale))
    }

    /// Overrules every setting that would move the build, wrap it, or turn its checks off.
    fn command(&self, action: &str) -> Command {
        let (mut name, mut flags) = ("checked".to_owned(), self.flags.clone());
        if let Some(cfg) = self.judge_cfg {
            // In one folder, the problems of two judges would rebuild each other's libraries.
            name += &format!("-{cfg}");
            flags.push(format!("--cfg={cfg}"));
        }
        let mut command = cargo(&self.workspace.root);
        // The files and lines of a backtrace slow each build, so only those who ask for one get them.
        if std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0") {
            name += "-with-lines";
            command.env("CARGO_PROFILE_RELEASE_DEBUG", "1");
            command.env("CARGO_PROFILE_RELEASE_STRIP", "none");
        }
        let folder = self.workspace.judge_folder().join(name);
        command
            .args([action, "--quiet", "--release", "--target", &self.host])
            .arg("--target-dir")
            .arg(&folder)
            .env("CARGO_BUILD_BUILD_DIR", &folder)
            .env("CARGO_BUILD_DEP_INFO_BASEDIR", &self.workspace.root)
            // `env` only hands over. An empty value would do too, but cargo then keeps no record
            // of rustc's version and targets, and asks for them four times in every build.
            .env("RUSTC_WRAPPER", "env")
            .env("RUSTC_WORKSPACE_WRAPPER", "env")
            // These replace the user's flags, and come after those of any profile.
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
        command
    }
}

impl Build {
    fn executable(&self, source: &Path) -> Result<&PathBuf> {
        let Some(complaint) = &self.failure else {
            let program = self.executables.get(source);
            return program.ok_or_else(|| Error::setup("cargo built no program"));
        };
        let messages = self.messages.iter().map(|(message, _)| message);
        let errors = messages.filter(|message| message.level == Level::Error);
        let errors = Vec::from_iter(errors.map(|error| error.rendered.clone()));
        Err(match errors.is_empty() {
            true => Error::setup(complaint.trim().trim_start_matches("error: ")),
            false => Error::of_compiler(shown(source), errors),
        })
    }
}
