//! What `stress.sh` and a stress test tell each other: variables go in, and files come out.

use crate::base::error::{Context, Result};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

const SEED: &str = "JUDGE_STRESS_SEED";
const RUNS: &str = "JUDGE_STRESS_RUNS";
const FOLDER: &str = "JUDGE_STRESS_FOLDER";

pub struct Request {
    pub seed: u64,
    pub runs: u64,
    pub folder: PathBuf,
}

pub struct Finding {
    pub input: String,
    pub answer: String,
    pub description: String,
}

impl Request {
    pub fn pass_to(&self, test: &mut Command) {
        test.env(SEED, self.seed.to_string())
            .env(RUNS, self.runs.to_string())
            .env(FOLDER, &self.folder);
    }

    pub fn received() -> Option<Self> {
        let number = |name| env::var(name).ok()?.parse().ok();
        Some(Self {
            seed: number(SEED)?,
            runs: number(RUNS)?,
            folder: env::var_os(FOLDER)?.into(),
        })
    }

    pub fn reply(&self, result: Result<Option<Finding>>) -> Result<()> {
        let write = |name, text: &str| {
            fs::write(self.folder.join(name), text).cannot("write in", &self.folder)
        };
        match result {
            Ok(None) => write("clean", &(self.clean_hunts() + 1).to_string()),
            Ok(Some(finding)) => {
                write("input", &finding.input)?;
                write("answer", &finding.answer)?;
                write("description", &finding.description)
            }
            Err(error) => write("error", &error.message),
        }
    }

    pub fn clean_hunts(&self) -> u64 {
        self.read("clean")
            .and_then(|count| count.parse().ok())
            .unwrap_or(0)
    }

    pub fn finding(&self) -> Option<Finding> {
        Some(Finding {
            input: self.read("input")?,
            answer: self.read("answer")?,
            description: self.read("description")?,
        })
    }

    pub fn error(&self) -> Option<String> {
        self.read("error")
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.join(name)).ok()
    }
}
