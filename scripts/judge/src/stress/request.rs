//! What `stress.sh` and a stress test tell each other: variables go in, and files come out.

use super::finding::{Ending, Example, Finding, Records};
use crate::base::error::{Context, Error, Result};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

const PREFIX: &str = "JUDGE_STRESS_";

pub struct Request {
    pub test: String,
    pub seed: u64,
    pub runs: u64,
    /// Takes the reply and all scratch files, so that none is left if the test is killed.
    pub folder: PathBuf,
    pub launcher: PathBuf,
    pub bundle: PathBuf,
    pub checked: PathBuf,
    /// Replaces the test's own.
    pub reference: Option<PathBuf>,
}

impl Request {
    pub fn pass_to(&self, test: &mut Command) {
        let mut set = |name: &str, value: &dyn AsRef<OsStr>| {
            test.env(format!("{PREFIX}{name}"), value);
        };
        set("TEST", &self.test);
        set("SEED", &self.seed.to_string());
        set("RUNS", &self.runs.to_string());
        set("FOLDER", &self.folder);
        set("LAUNCHER", &self.launcher);
        set("BUNDLE", &self.bundle);
        set("CHECKED", &self.checked);
        set("REFERENCE", &self.reference.clone().unwrap_or_default());
    }

    pub fn received() -> Option<Self> {
        let path = |name| {
            env::var_os(format!("{PREFIX}{name}"))
                .filter(|value| !value.is_empty())
                .map(PathBuf::from)
        };
        let text = |name| path(name)?.to_str().map(str::to_owned);
        Some(Self {
            test: text("TEST")?,
            seed: text("SEED")?.parse().ok()?,
            runs: text("RUNS")?.parse().ok()?,
            folder: path("FOLDER")?,
            launcher: path("LAUNCHER")?,
            bundle: path("BUNDLE")?,
            checked: path("CHECKED")?,
            reference: path("REFERENCE"),
        })
    }

    /// A test may hunt several times. The records of its clean hunts add up.
    pub fn send_reply(&self, result: Result<Ending>) -> Result<()> {
        let write = |name, content: &[u8]| {
            fs::write(self.folder.join(name), content).cannot("write in", &self.folder)
        };
        match result {
            Ok(Ending::Clean(mut records)) => {
                records.add(self.records().unwrap_or_default());
                let Records {
                    runs,
                    largest_input,
                    slowest,
                    peak_bytes,
                } = records;
                write(
                    "records",
                    format!(
                        "{runs} {largest_input} {} {peak_bytes}",
                        slowest.as_micros()
                    )
                    .as_bytes(),
                )
            }
            Ok(Ending::Found(Finding {
                description,
                example,
            })) => {
                if let Some(Example { input, answer }) = example {
                    write("input", &input)?;
                    answer.map_or(Ok(()), |answer| write("answer", &answer))?;
                }
                write("description", description.as_bytes())
            }
            Err(error) => write("error", error.message.as_bytes()),
        }
    }

    /// `None` if the test has made no hunt.
    pub fn reply(&self) -> Option<Result<Ending>> {
        let bytes = |name| fs::read(self.folder.join(name)).ok();
        if let Some(error) = self.text("error") {
            return Some(Err(Error::setup(error)));
        }
        let example = bytes("input").map(|input| Example {
            input,
            answer: bytes("answer"),
        });
        let found = self.text("description").map(|description| {
            Ending::Found(Finding {
                description,
                example,
            })
        });
        found.or_else(|| self.records().map(Ending::Clean)).map(Ok)
    }

    fn records(&self) -> Option<Records> {
        let numbers: Vec<u64> = self
            .text("records")?
            .split(' ')
            .flat_map(str::parse)
            .collect();
        let [runs, largest_input, slowest, peak_bytes] = numbers.try_into().ok()?;
        Some(Records {
            runs,
            largest_input,
            slowest: Duration::from_micros(slowest),
            peak_bytes,
        })
    }

    fn text(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.join(name)).ok()
    }
}
