//! One module for each command.

mod add_case;
mod bench;
mod bundle;
mod check;
mod new;
mod stress;

use crate::cli::Call;
use crate::error::{Result, Status};
use std::ops::RangeInclusive;

pub struct Command {
    pub name: &'static str,
    pub summary: &'static str,
    pub synopsis: &'static str,
    pub help: &'static str,
    pub operands: RangeInclusive<usize>,
    /// The options that take a value, and those that take none.
    pub options: &'static [&'static str],
    pub switches: &'static [&'static str],
    pub run: fn(&Call) -> Result<Status>,
}

impl Command {
    pub fn usage(&self) -> String {
        format!("scripts/{}.sh {}", self.name, self.synopsis)
            .trim_end()
            .to_owned()
    }
}

pub static ALL: [Command; 6] = [
    check::COMMAND,
    bundle::COMMAND,
    new::COMMAND,
    add_case::COMMAND,
    stress::COMMAND,
    bench::COMMAND,
];
