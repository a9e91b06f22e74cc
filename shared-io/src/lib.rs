//! Fast, checked input and output for online judges.
//!
//! ```no_run
//! use shared_io::input;
//!
//! fn main() {
//!     input! { n: usize, mut values: [i32; n] }
//!     values.sort_unstable();
//!     println!("{} {}", values[0], values[n - 1]);
//! }
//! ```
//!
//! `println!` is std's, and the bundle makes it fast. [`Reader`] and [`Writer`] read and write files
//! and memory, and [`run`] gives both for stdin and stdout.

#![deny(missing_docs)]

mod debug_macro;
mod error;
mod join;
mod macros;
pub mod marker;
mod read;
mod run;
#[cfg(not(pasted))]
#[doc(hidden)]
pub mod show;
mod stdio;
mod write;

pub use error::{Error, Result};
pub use join::join;
#[doc(hidden)]
pub use read::make_list;
pub use read::readable::Readable;
pub use read::reader::Reader;
pub use run::run;
#[cfg(feature = "buffer")]
#[doc(hidden)]
pub use stdio::buffer::print as buffered_print;
pub use stdio::input::{at_end, fail, next_line, read, read_line};
#[doc(hidden)]
pub use stdio::input::{chars, isize1, list, raw_token, token, usize1};
pub use stdio::output::flush;
pub use write::writable::Writable;
pub use write::writer::Writer;
