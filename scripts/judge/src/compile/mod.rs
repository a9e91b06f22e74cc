//! Takes source code, and gives a cached program or the compiler's messages.

pub mod cache;
pub mod clippy;
pub mod compiler;
pub mod messages;
pub mod native;
pub mod python;
pub mod rustc;
