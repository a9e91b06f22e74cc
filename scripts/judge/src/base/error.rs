//! What went wrong, and whose fault it is.

use super::text::shown;
use std::fmt::{self, Display};
use std::{io, path::Path};

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub const FILE_SIZE_LIMIT: &str = "`ulimit -f` allows no file as large as it needs";
pub const CLEANED: &str =
    "the build's files were removed meanwhile, as by `cargo clean`; try again";

/// How a command ended. The order is by severity, and the number is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    SolutionFailed = 1,
    SetupFailed = 2,
}

#[derive(Clone, Debug)]
pub struct Error {
    pub status: Status,
    pub message: String,
    /// Lines that stand under the message, such as evidence or a remedy.
    pub notes: Vec<String>,
    /// What a compiler said, one text for each error. They may hold colour codes.
    pub compiler_errors: Vec<String>,
}

impl Error {
    /// The call, a manifest, the test data or the machine is at fault.
    pub fn setup(message: impl Display) -> Self {
        Self {
            status: Status::SetupFailed,
            message: message.to_string(),
            notes: Vec::new(),
            compiler_errors: Vec::new(),
        }
    }

    /// The user's source code is at fault.
    pub fn solution(message: impl Display) -> Self {
        Self {
            status: Status::SolutionFailed,
            ..Self::setup(message)
        }
    }

    /// A compiler has refused `what`.
    pub fn of_compiler(what: impl Display, compiler_errors: Vec<String>) -> Self {
        Self {
            compiler_errors,
            ..Self::solution(format!("{what} does not compile"))
        }
    }

    pub fn with_notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// Gives the same error, for code that is not the solution.
    pub fn in_setup(self) -> Self {
        Self {
            status: Status::SetupFailed,
            ..self
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

pub trait Context<T> {
    /// Turns an I/O error into `cannot ACTION PATH: CAUSE`.
    fn cannot(self, action: &str, path: impl AsRef<Path>) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn cannot(self, action: &str, path: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::setup(format!("cannot {action} {}: {cause}", shown(path))))
    }
}
