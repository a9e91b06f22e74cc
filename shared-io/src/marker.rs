//! The names that `input!` knows by itself, for code that imports them as it would from proconio.
#![allow(non_upper_case_globals)]

/// Reads a `usize`, and takes 1 from it.
pub const Usize1: () = ();
/// Reads an `isize`, and takes 1 from it.
pub const Isize1: () = ();
/// Reads a token as `Vec<char>`.
pub const Chars: () = ();
/// Reads a token as `Vec<u8>`.
pub const Bytes: () = ();
