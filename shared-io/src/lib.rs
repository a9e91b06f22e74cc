//! Fast, checked input and output for online judges.
//!
//! ```no_run
//! use shared_io::{Reader, Result, Writer};
//!
//! fn main() -> std::process::ExitCode {
//!     shared_io::run(solve)
//! }
//!
//! fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
//!     let count: usize = input.read()?;
//!     let values: Vec<i64> = input.vec(count)?;
//!     output.line(values.iter().sum::<i64>());
//!     Ok(())
//! }
//! ```

#![deny(missing_docs)]

mod buffer;
mod error;
mod readable;
mod reader;
mod run;
mod scan;
mod writable;
mod writer;

// Globs keep bundles short. Every `pub` item of these six modules is public API, so helpers are `pub(super)`.
pub use self::{error::*, readable::*, reader::*, run::*, writable::*, writer::*};
use {buffer::*, std::fmt, std::io};
