//! Values in, bytes out.

mod decimal;
pub mod writable;
pub mod writer;
