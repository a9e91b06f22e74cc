//! Bytes in, values out.
//!
//! `scan` takes the tokens that are plain ASCII, quickly, and makes no error. All that it leaves
//! goes to `text`, which knows every separator and has the last word on what is wrong.

mod buffer;
mod lines;
pub mod readable;
pub mod reader;
mod scan;
mod text;
