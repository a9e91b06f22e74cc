//! A problem's `[package.metadata.judge]`.

use crate::base::error::Result;
use crate::base::json::Json;
use crate::base::package::Package;
use crate::base::text::shown;
use crate::compare::leniency::{Leniency, Tolerance};
use crate::process::limits::{Limits, MB};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_TIME_MS: u64 = 1000;
const DEFAULT_MEMORY_MB: u64 = 128;
pub const TIME_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const MEMORY_MB: RangeInclusive<u64> = 1..=65_536;
const KEYS: &str = "time-limit-ms, memory-limit-mb, stack-limit-mb, tolerance, absolute-tolerance, \
    compare, ignore-case, checker, interactor, generator, reference, input-file, output-file and toolchain";

/// The files that a problem has in place of stdin and stdout.
#[derive(Clone, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    pub fn has_any(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }
}

/// Says whether it is a file's name and no path, and needs no escaping anywhere.
pub fn is_plain_name(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || "._-+ ".contains(c);
    name.chars().all(is_plain)
        && !name.trim_matches(['.', ' '].as_slice()).is_empty()
        && name.len() < 256
}

#[derive(Default)]
pub struct Settings {
    pub time: Duration,
    pub memory_mb: u64,
    /// Without this setting, the stack may take all the memory.
    pub stack_mb: Option<u64>,
    pub leniency: Leniency,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
    pub generator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    pub files: NamedFiles,
}

/// Gives the table's keys and values. It fails if the crate is no problem.
pub fn entries(package: &Package) -> Result<&[(String, Json)]> {
    match package.judge_table() {
        Json::Table(entries) => Ok(entries),
        _ => Err(package.fault(
            "[package]",
            "this crate is no problem: it has no [package.metadata.judge] table",
        )),
    }
}

/// Gives the rustup toolchain that builds the bundle. This is not a part of `Settings`, since a crate
/// with no judge table can be bundled too.
pub fn toolchain(package: &Package) -> Result<Option<String>> {
    match &package.judge_table()["toolchain"] {
        Json::Null => Ok(None),
        Json::Text(name) if is_plain_name(name) && name.starts_with(char::is_alphanumeric) => {
            Ok(Some(name.clone()))
        }
        _ => Err(package.fault(
            "toolchain",
            "toolchain must be a rustup toolchain's name in quotes, such as \"1.88\"",
        )),
    }
}

impl Settings {
    /// There is no limit on output among these, since that depends on the case.
    pub fn limits(&self) -> Limits {
        Limits {
            cpu: self.time,
            stack_bytes: self.stack_mb.unwrap_or(self.memory_mb) * MB,
            ..Limits::of_memory_only(self.memory_mb * MB)
        }
    }

    pub fn of(package: &Package) -> Result<Self> {
        let mut settings = Self {
            time: Duration::from_millis(DEFAULT_TIME_MS),
            memory_mb: DEFAULT_MEMORY_MB,
            ..Self::default()
        };
        for (key, value) in entries(package)? {
            let fault = |reason: &str| package.fault(key, reason);
            let must_be = |what: &str| fault(&format!("{key} must be {what}"));
            let whole = |range: RangeInclusive<u64>| {
                let fits = |n: &f64| n.fract() == 0.0 && range.contains(&(*n as u64));
                let number = value.number().filter(fits).map(|n| n as u64);
                number.ok_or_else(|| must_be(&format!("a whole number from 1 to {}", range.end())))
            };
            let path = || match value.text() {
                Some(path) => Ok(package.folder().join(path)),
                None => Err(must_be("the path of a file, relative to the crate")),
            };
            let file = || match path()? {
                file if file.is_file() => Ok(Some(file)),
                file => Err(fault(&format!("there is no {key} at {}", shown(file)))),
            };
            let name = || match value.text() {
                Some(name) if is_plain_name(name) => Ok(Some(name.to_owned())),
                _ => Err(must_be("a plain file name such as \"sum.in\", and no path")),
            };
            let leniency = &mut settings.leniency;
            match (key.as_str(), value) {
                ("time-limit-ms", _) => settings.time = Duration::from_millis(whole(TIME_MS)?),
                ("memory-limit-mb", _) => settings.memory_mb = whole(MEMORY_MB)?,
                ("stack-limit-mb", _) => settings.stack_mb = Some(whole(MEMORY_MB)?),
                ("tolerance" | "absolute-tolerance", _) if leniency.tolerance.is_some() => {
                    return Err(fault("set tolerance or absolute-tolerance, and not both"));
                }
                ("tolerance", &Json::Number(n)) if (0.0..1.0).contains(&n) => {
                    leniency.tolerance = Some(Tolerance::AbsoluteOrRelative(n))
                }
                ("tolerance", _) => return Err(must_be(
                    "a number from 0 to below 1, such as 1e-6, since it is a relative error too; for an absolute error, set absolute-tolerance",
                )),
                ("absolute-tolerance", &Json::Number(n)) if n >= 0.0 => {
                    leniency.tolerance = Some(Tolerance::Absolute(n))
                }
                ("absolute-tolerance", _) => {
                    return Err(must_be("a number of at least 0, such as 1e-2"))
                }
                ("compare", Json::Text(unit)) if unit == "lines" || unit == "tokens" => {
                    leniency.by_tokens = unit == "tokens"
                }
                ("compare", _) => return Err(must_be("\"lines\" or \"tokens\"")),
                ("ignore-case", &Json::Bool(is_on)) => leniency.ignore_case = is_on,
                ("ignore-case", _) => return Err(must_be("true or false")),
                ("checker", _) => settings.checker = file()?,
                ("interactor", _) => settings.interactor = file()?,
                // Only a hunt needs these two, so they may be written later.
                ("generator", _) => settings.generator = Some(path()?),
                ("reference", _) => settings.reference = Some(path()?),
                ("input-file", _) => settings.files.input = name()?,
                ("output-file", _) => settings.files.output = name()?,
                ("toolchain", _) => drop(toolchain(package)?),
                _ => return Err(fault(&format!("unknown key \"{key}\": the keys are {KEYS}"))),
            }
        }
        if settings.interactor.is_some() && settings.files.has_any() {
            let reason =
                "an interactor talks over stdin and stdout, so remove input-file and output-file";
            return Err(package.fault("interactor", reason));
        }
        Ok(settings)
    }
}
