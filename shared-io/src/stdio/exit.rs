//! Sends the output when the program ends: by a return, a panic or `process::exit`.
//!
//! A thread-local's destructor would need no `unsafe`, but musl and Wine do not run one at the end.
#![allow(unsafe_code)]

/// Edition 2024 wants `unsafe extern`, which older compilers refuse. Only there is `_` an expression.
macro_rules! foreign {
    ($since_2024:expr, $($block:tt)+) => { unsafe $($block)+ };
    (_, $($block:tt)+) => { $($block)+ };
}

foreign! {_, extern "C" {
    #[cfg(not(windows))]
    fn atexit(callback: extern "C" fn()) -> i32;
    fn _exit(status: i32) -> !;
}}

#[cfg(windows)]
foreign! {_, extern "system" {
    fn FlsAlloc(callback: extern "system" fn(usize)) -> u32;
    fn FlsSetValue(index: u32, value: usize) -> i32;
}}

#[cfg(not(windows))]
pub fn flush_at_exit() {
    extern "C" fn callback() {
        super::output::flush();
    }
    // SAFETY: the callback has the type that C expects, and lives as long as the program.
    unsafe { atexit(callback) };
}

/// `process::exit` skips `atexit` here. It does call back for each value, other than 0, that the
/// ending thread has in a fiber-local slot. So each thread calls this.
#[cfg(windows)]
pub fn flush_at_exit() {
    extern "system" fn callback(_: usize) {
        super::output::flush();
    }
    // SAFETY: as above. If no slot is free, the index is invalid, and the second call only fails.
    unsafe { FlsSetValue(FlsAlloc(callback), 1) };
}

/// Unlike `process::exit`, this may be called while the program is ending already.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: it takes any status, and touches no memory of ours.
    unsafe { _exit(status) }
}
