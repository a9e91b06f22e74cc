//! A problem's `[package.metadata.judge]`.

use super::workspace::Package;
use crate::base::error::Result;
use crate::base::json::Json;
use crate::base::text::shown;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

pub const DEFAULT_TIME_MS: u64 = 1000;
pub const DEFAULT_MEMORY_MB: u64 = 128;
pub const TIME_MS: RangeInclusive<u64> = 1..=3_600_000;
pub const MEMORY_MB: RangeInclusive<u64> = 1..=65_536;
const KEYS: &str =
    "time-limit-ms, memory-limit-mb, tolerance, compare, ignore-case, checker and interactor";

/// Which differences between two outputs do not count. The default is BOJ's rule.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Leniency {
    pub tolerance: Option<f64>,
    /// Whether any white space separates tokens.
    pub by_tokens: bool,
    pub ignore_case: bool,
}

pub struct Settings {
    pub time: Duration,
    pub memory_mb: u64,
    pub leniency: Leniency,
    pub checker: Option<PathBuf>,
    pub interactor: Option<PathBuf>,
}

/// The table's keys and values. It fails if the crate is no problem.
pub fn entries(package: &Package) -> Result<&[(String, Json)]> {
    match &package.field("metadata")["judge"] {
        Json::Table(entries) => Ok(entries),
        _ => Err(package.fault(
            "[package]",
            "this crate is no problem: it has no [package.metadata.judge] table",
        )),
    }
}

impl Settings {
    pub fn of(package: &Package) -> Result<Self> {
        let mut settings = Self {
            time: Duration::from_millis(DEFAULT_TIME_MS),
            memory_mb: DEFAULT_MEMORY_MB,
            leniency: Leniency::default(),
            checker: None,
            interactor: None,
        };
        for (key, value) in entries(package)? {
            let must_be = |what: &str| package.fault(key, format!("{key} must be {what}"));
            let whole = |range: RangeInclusive<u64>| match *value {
                Json::Number(n) if n.fract() == 0.0 && range.contains(&(n as u64)) => Ok(n as u64),
                _ => Err(must_be(&format!(
                    "a whole number from 1 to {}",
                    range.end()
                ))),
            };
            let file = || match value.text().map(|path| package.folder().join(path)) {
                Some(file) if file.is_file() => Ok(Some(file)),
                Some(file) => {
                    Err(package.fault(key, format!("there is no {key} at {}", shown(file))))
                }
                None => Err(must_be("the path of a file, relative to the crate")),
            };
            let leniency = &mut settings.leniency;
            match (key.as_str(), value) {
                ("time-limit-ms", _) => settings.time = Duration::from_millis(whole(TIME_MS)?),
                ("memory-limit-mb", _) => settings.memory_mb = whole(MEMORY_MB)?,
                ("tolerance", &Json::Number(n)) if n >= 0.0 => leniency.tolerance = Some(n),
                ("tolerance", _) => return Err(must_be("a number of at least 0, such as 1e-6")),
                ("compare", Json::Text(unit)) if unit == "lines" || unit == "tokens" => {
                    leniency.by_tokens = unit == "tokens"
                }
                ("compare", _) => return Err(must_be("\"lines\" or \"tokens\"")),
                ("ignore-case", &Json::Bool(is_on)) => leniency.ignore_case = is_on,
                ("ignore-case", _) => return Err(must_be("true or false")),
                ("checker", _) => settings.checker = file()?,
                ("interactor", _) => settings.interactor = file()?,
                _ => {
                    return Err(
                        package.fault(key, format!("unknown key \"{key}\": the keys are {KEYS}"))
                    )
                }
            }
        }
        Ok(settings)
    }
}
