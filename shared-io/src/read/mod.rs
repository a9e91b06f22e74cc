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
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
mod wide;
pub mod window;

// Both `Reader` and `input!` take their tokens from a `Source`.
#[cfg(all(feature = "simd", target_arch = "x86_64"))]
pub use scan::Scanner as Source;
#[cfg(not(all(feature = "simd", target_arch = "x86_64")))]
pub use window::Window as Source;

/// The most values that a list gets room for before they have arrived.
const MAX_RESERVED: usize = 4096;

/// Doubles a list that is full, but never past `count`. So memory follows the values that arrive.
#[inline(always)]
pub fn make_room<T>(values: &mut Vec<T>, count: usize) {
    if values.len() == values.capacity() {
        values.reserve_exact(values.len().max(MAX_RESERVED).min(count - values.len()));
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
