//! Fast, checked input and output for online judges.
//!
//! ```no_run
//! #[macro_use]
//! extern crate shared_io;
//!
//! fn main() {
//!     input! { n: usize, mut values: [i32; n] }
//!     values.sort_unstable();
//!     println!("{} {}", values[0], values[n - 1]);
//! }
//! ```
//!
//! [`Reader`] and [`Writer`] do the same for files and for memory, and [`run`] gives both for
//! stdin and stdout.

#![deny(missing_docs)]

#[cfg(all(debug_assertions, not(pasted)))]
mod debug;
mod error;
mod join;
mod macros;
mod read;
mod run;
mod stdio;
mod write;

pub use error::{Error, Result};
pub use join::join;
pub use read::readable::Readable;
pub use read::reader::Reader;
pub use run::run;
pub use stdio::input::{at_end, fail, next_line, read, read_line};
#[doc(hidden)]
pub use stdio::input::{list, raw_token, token};
pub use stdio::output::flush;
#[doc(hidden)]
pub use stdio::output::print_arguments;
pub use write::writable::Writable;
pub use write::writer::Writer;
