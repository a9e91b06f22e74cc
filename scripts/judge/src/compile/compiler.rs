//! Which rustc builds a problem's bundle, and how near that is to the judge's.

use super::rustc::Rustc;
use crate::base::error::{Error, Result};
use crate::base::package::Package;
use crate::base::stamps::digest;
use crate::problem::judges::{minor_version, Judge};
use crate::problem::settings;
use crate::process::parallel::lock;
use crate::process::tool;
use std::collections::HashMap;
use std::process::Command;
use std::sync::{Mutex, OnceLock};

/// One file of Rust, with all that decides what it compiles to.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub edition: &'a str,
    pub compiler: &'a Compiler,
}

impl Source<'_> {
    pub fn key(&self) -> u64 {
        let compiler = (self.compiler.rustc.identity(), &self.compiler.version);
        digest((self.text, self.edition, &self.compiler.flags, compiler))
    }
}

pub struct Compiler {
    pub rustc: Rustc,
    /// All that `rustc -vV` prints.
    pub version: String,
    pub fit: Fit,
    /// Flags beyond BOJ's, such as a judge's `--cfg`.
    pub flags: Vec<String>,
    /// The judge's name, if it will compile the same code on Windows.
    pub windows_judge: Option<&'static str>,
}

/// A number here is the N of Rust 1.N, as the problem's `rust-version` gives it.
pub enum Fit {
    /// The user has named the compiler with `--rustc`, or it builds what no judge will see.
    Given,
    /// The setting `toolchain` names the compiler.
    Toolchain(String),
    SameAsJudge(u32),
    OlderThanJudge(u32),
    /// The compiler takes code that the judge refuses, so clippy has to look for that.
    NewerThanJudge(u32),
    JudgeUnknown,
}

impl Compiler {
    /// Gives a name such as `rustc 1.88.0`.
    pub fn name(&self) -> String {
        Vec::from_iter(self.version.split_whitespace().take(2)).join(" ")
    }

    pub fn host(&self) -> Result<&str> {
        let mut lines = self.version.lines();
        let host = lines.find_map(|line| line.strip_prefix("host: "));
        host.ok_or_else(|| Error::setup("`rustc -vV` names no host"))
    }
}

/// The compilers of this machine. Each is asked for its version once.
pub struct Compilers {
    usual: Rustc,
    /// If the user has named a compiler, that builds every bundle.
    named: Option<Rustc>,
    toolchains: OnceLock<String>,
    versions: Mutex<HashMap<Rustc, Result<String>>>,
}

impl Compilers {
    pub fn new(usual: Rustc, named: Option<Rustc>) -> Self {
        Self {
            usual,
            named,
            toolchains: OnceLock::new(),
            versions: Mutex::default(),
        }
    }

    /// Gives the compiler that cargo uses.
    pub fn usual(&self) -> Result<Compiler> {
        self.compiler(self.usual.clone(), Fit::Given)
    }

    /// Gives the compiler that the user has named, or else the usual one, with the judge's `cfg`.
    pub fn for_helper(&self, package: &Package) -> Result<Compiler> {
        let rustc = self.named.as_ref().unwrap_or(&self.usual);
        let cfg = Judge::cfg_of(package.name()).map(|name| format!("--cfg={name}"));
        Ok(Compiler {
            flags: Vec::from_iter(cfg),
            ..self.compiler(rustc.clone(), Fit::Given)?
        })
    }

    /// Gives the compiler that is nearest to the judge's.
    pub fn for_problem(&self, package: &Package) -> Result<Compiler> {
        let (setting, usual) = (settings::toolchain(package)?, self.for_helper(package)?);
        let judge = package.own_rust_version().and_then(minor_version);
        let own = minor_version(&usual.version);
        let (toolchain, fit) = match (setting, judge) {
            _ if self.named.is_some() => (None, Fit::Given),
            (Some(name), _) => (Some(name.clone()), Fit::Toolchain(name)),
            (None, None) => (None, Fit::JudgeUnknown),
            (None, Some(judge)) if own == Some(judge) => (None, Fit::SameAsJudge(judge)),
            (None, Some(judge)) => match self.toolchain(judge, usual.host()?) {
                Some(name) => (Some(name.to_owned()), Fit::SameAsJudge(judge)),
                None if own.is_some_and(|own| own < judge) => (None, Fit::OlderThanJudge(judge)),
                None => (None, Fit::NewerThanJudge(judge)),
            },
        };
        let rustc = toolchain.map_or(usual.rustc, |name| self.usual.in_toolchain(&name));
        Ok(Compiler {
            flags: usual.flags,
            windows_judge: Judge::of(package.name())
                .filter(|judge| judge.runs_on_windows)
                .map(|judge| judge.name),
            ..self.compiler(rustc, fit)?
        })
    }

    fn compiler(&self, rustc: Rustc, fit: Fit) -> Result<Compiler> {
        let mut versions = lock(&self.versions);
        let version = versions.entry(rustc.clone());
        Ok(Compiler {
            version: version.or_insert_with(|| rustc.version()).clone()?,
            rustc,
            fit,
            flags: Vec::new(),
            windows_judge: None,
        })
    }

    /// Gives the name of a toolchain of Rust 1.N that rustup has installed for this machine.
    fn toolchain(&self, minor: u32, host: &str) -> Option<&str> {
        let listed = self.toolchains.get_or_init(|| {
            let mut rustup = Command::new("rustup");
            rustup.args(["toolchain", "list"]);
            let output = tool::output(rustup.env("RUSTUP_TERM_COLOR", "never"));
            output.map(|output| output.stdout).unwrap_or_default()
        });
        let mut names = listed
            .split_whitespace()
            .filter(|name| name.ends_with(host));
        names.find(|name| name.starts_with("1.") && minor_version(name) == Some(minor))
    }
}
