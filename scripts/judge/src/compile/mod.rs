//! Takes source code, and gives a cached program or the compiler's messages.

pub mod rustc;
