//! Bytes in, values out.
//!
//! `window` holds the input, and `tokens` and `lines` take it apart and say what is wrong with it.
//! With the feature `simd`, `scan` stands in front of them, and leaves them all that is unusual.

mod lines;
pub mod readable;
pub mod reader;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod scan;
pub mod tokens;
pub mod window;

// What both `Reader` and `input!` take their tokens from.
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
pub use scan::Scanner as Source;
#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
pub use window::Window as Source;
