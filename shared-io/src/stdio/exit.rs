//! Calls a function when the program ends: by a return, a panic or `process::exit`.
//!
//! A thread-local's destructor would need no `unsafe`, but musl and Wine do not run one at the end.
#![allow(unsafe_code)]

/// Edition 2024 wants `unsafe extern`, which older compilers refuse. `_` matches `expr` only in edition
/// 2024, which picks the rule.
macro_rules! foreign {
    ($since_2024:expr, $($block:tt)+) => { unsafe $($block)+ };
    (_, $($block:tt)+) => { $($block)+ };
}

foreign! {_, extern "C" {
    fn atexit(callback: extern "C" fn()) -> i32;
    fn _exit(status: i32) -> !;
}}

#[cfg(all(
    windows,
    feature = "buffer",
    feature = "one-thread",
    not(feature = "no-windows-exit")
))]
foreign! {_, extern "system" {
    fn FlsAlloc(callback: extern "system" fn(extern "C" fn())) -> u32;
    fn FlsSetValue(index: u32, value: extern "C" fn()) -> i32;
}}

/// On Windows `process::exit` skips `atexit`. It does call back for each value, other than 0, that
/// the ending thread has in a fiber-local slot. Another thread's callback would race with the end of
/// the process, so a program with threads has only `atexit`, and no buffer if it also calls `exit`.
pub fn call_at_exit(callback: extern "C" fn()) {
    // SAFETY: the callback has the type that C expects, and lives as long as the program.
    unsafe { atexit(callback) };
    #[cfg(all(
        windows,
        feature = "buffer",
        feature = "one-thread",
        not(feature = "no-windows-exit")
    ))]
    {
        extern "system" fn call(value: extern "C" fn()) {
            value()
        }
        // SAFETY: `call` gets back the value that is set here. If no slot is free, the index is
        // invalid, and the second call only fails.
        unsafe { FlsSetValue(FlsAlloc(call), callback) };
    }
}

/// Writes the bytes to stdout, and clears them. This may run while the program is ending, when it may
/// neither panic, as `println!` and `eprintln!` can, nor call `process::exit`.
#[cfg(feature = "buffer")]
pub fn print_or_exit(bytes: &mut Vec<u8>) {
    use std::io::{stderr, stdout, Write};
    if let Err(cause) = stdout().write_all(bytes).and(stdout().flush()) {
        let _ = writeln!(stderr(), "failed printing to stdout: {cause}");
        // SAFETY: it takes any status, and touches no memory of ours. 101 is a panic's status.
        unsafe { _exit(101) }
    }
    bytes.clear();
}
