//! The tool behind `scripts/`: it bundles solutions, judges them, and hunts for counterexamples.
//!
//! As a library it offers [`stress!`] and [`Random`], for a problem's `tests/stress.rs`.

#[doc(hidden)]
pub mod bench;
mod bundle;
mod cases;
mod checked_build;
mod clean;
mod cli;
mod clipboard;
mod commands;
mod compare;
mod error;
mod excerpt;
mod files;
mod json;
mod parallel;
mod problem;
mod report;
mod run;
mod rustc;
mod stamp;
mod stress;
mod submission;
mod submit_folder;
#[doc(hidden)]
pub mod testing;
mod text;
mod trial;
mod verdict;
mod workspace;

pub use stress::random::Random;

/// What the binary, the macro and this workspace's tests need. Like `bench` and `testing`, it may change.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::main;
    pub use crate::files::Scratch;
    pub use crate::stress::stress;
}
