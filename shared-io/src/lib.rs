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

mod error;
mod read;
mod run;
mod write;

pub use error::{Error, Result};
pub use read::readable::Readable;
pub use read::reader::Reader;
pub use run::run;
pub use write::writable::Writable;
pub use write::writer::Writer;
