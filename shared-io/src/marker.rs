//! The names that `input!` knows by itself, for code that imports them as it would from proconio.

/// Reads a `usize`, and takes 1 from it.
pub struct Usize1;
/// Reads an `isize`, and takes 1 from it.
pub struct Isize1;
/// Reads a token as `Vec<char>`.
pub struct Chars;
/// Reads a token as `Vec<u8>`.
pub struct Bytes;
