//! Formats values into bytes.

#[cfg(not(feature = "simd"))]
mod decimal;
#[cfg(feature = "simd")]
mod table;
pub mod writable;
pub mod writer;
