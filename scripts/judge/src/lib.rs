//! The tool behind `scripts/`: it bundles solutions, judges them, and hunts for counterexamples.
//!
//! As a library it offers [`stress!`] and [`Random`] for a problem's `tests/stress.rs`, and the
//! rest of [`kit`] for its other tests, its benchmark and its explanation.

mod base;
mod bundle;
mod cli;
mod compile;
mod judging;
pub mod kit;
mod problem;
mod process;
mod report;
mod stress;
mod submit;

pub use cli::dispatch::main;
pub use kit::Random;

// Stored benchmarks and tests know the kit by these paths.
#[doc(hidden)]
pub use kit::{self as internal, bench, testing};
