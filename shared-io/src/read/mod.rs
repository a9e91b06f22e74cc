//! Parses bytes into values.
//!
//! `window` finds tokens and reads integers. `words` and `lines` read text, and `errors` has the error
//! messages.
//! With the feature `simd`, `scan` tries each token first, and passes the unusual ones on to them.

pub mod errors;
pub mod feed;
mod lines;
pub mod readable;
pub mod reader;
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod scan;
pub mod window;
mod words;

// Both `Reader` and `input!` take their tokens from a `Source`.
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
pub use scan::Scanner as Source;
#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
pub use window::Window as Source;

/// The longest word or line, in bytes.
pub const MAX_TEXT: usize = 64 << 20;

/// The most that is read at once. A larger buffer would slow a short run by its page faults. It is no
/// power
/// of two, since some processors copy slowly between buffers that lie a multiple of 4 KiB apart.
#[cfg(not(feature = "simd"))]
pub const CAPACITY: usize = 24_000;
#[cfg(feature = "simd")]
pub const CAPACITY: usize = 60_000;

/// Doubles the capacity of a full list, from 4,096 values on, but never past `count`. So a wrong, huge
/// `count` allocates little.
#[inline]
pub fn make_room<T>(values: &mut Vec<T>, count: usize) {
    if values.len() == values.capacity() {
        values.reserve_exact(values.len().max(4096).min(count - values.len()));
    }
}

/// Reads `count` values, or stops at the first error.
#[inline(always)]
pub fn make_list<T>(
    count: usize,
    mut read_one: impl FnMut() -> crate::Result<T>,
) -> crate::Result<Vec<T>> {
    let mut values = Vec::new();
    while values.len() < count {
        make_room(&mut values, count);
        values.push(read_one()?);
    }
    Ok(values)
}
