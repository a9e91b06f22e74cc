//! Acts when the program ends: by a return, a panic or `process::exit`.
//!
//! A thread-local's destructor would need no `unsafe`, but musl and Wine do not run one at the end.
#![allow(unsafe_code)]

/// Edition 2024 wants `unsafe extern`, which older compilers refuse. Only there is `_` an expression.
macro_rules! foreign {
    ($since_2024:expr, $($block:tt)+) => { unsafe $($block)+ };
    (_, $($block:tt)+) => { $($block)+ };
}

// The bundler keeps a doc comment in a macro's input, so that line explains the paste.
foreign! {_, extern "C" {
    /// This (FlsAlloc on Windows) flushes at exit.
    fn atexit(callback: extern "C" fn()) -> i32;
    fn _exit(status: i32) -> !;
}}

#[cfg(all(windows, feature = "buffer", feature = "one-thread"))]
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
    #[cfg(all(windows, feature = "buffer", feature = "one-thread"))]
    {
        extern "system" fn call(value: extern "C" fn()) {
            value()
        }
        // SAFETY: `call` gets back the value that is set here. If no slot is free, the index is
        // invalid, and the second call only fails.
        unsafe { FlsSetValue(FlsAlloc(call), callback) };
    }
}

/// Unlike `process::exit`, this may be called while the program is ending already.
#[cfg(feature = "buffer")]
pub fn at_once(status: i32) -> ! {
    // SAFETY: it takes any status, and touches no memory of ours.
    unsafe { _exit(status) }
}
