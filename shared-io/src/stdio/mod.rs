//! The process's own input and output.
//!
//! With no feature, these are std's stdin, a line at a time, and std's stdout. Each feature is a
//! shortcut that the bundler sets if the program could not notice it.

/// Declares a global variable, and a function that borrows it.
#[cfg(not(feature = "one-reading-thread"))]
macro_rules! global {
    ($name:ident: $type:ty = $value:expr) => {
        #[inline(always)]
        pub fn $name() -> std::sync::MutexGuard<'static, $type> {
            use std::sync::{Mutex, OnceLock, PoisonError};
            static CELL: OnceLock<Mutex<$type>> = OnceLock::new();
            let cell = CELL.get_or_init(|| Mutex::new($value));
            cell.lock().unwrap_or_else(PoisonError::into_inner)
        }
    };
}

// The value is leaked, so that it outlasts the thread's destructors. A `'static` reference can also be
// returned from `with`. The compiler would not inline `with` if the work were in its closure.
#[cfg(feature = "one-reading-thread")]
macro_rules! global {
    ($name:ident: $type:ty = $value:expr) => {
        #[inline(always)]
        pub fn $name() -> std::cell::RefMut<'static, $type> {
            thread_local!(static CELL: &'static std::cell::RefCell<$type> = Box::leak(Box::new($value.into())));
            CELL.with(|cell| *cell).borrow_mut()
        }
    };
}

#[cfg(feature = "buffer")]
#[cfg_attr(not(feature = "one-thread"), path = "locked.rs")]
pub mod buffer;
#[cfg(all(debug_assertions, not(pasted)))]
#[cfg_attr(feature = "read-ahead", allow(dead_code))]
mod debug;
#[cfg(not(feature = "buffer"))]
pub mod direct;
#[cfg(any(feature = "buffer", all(debug_assertions, not(pasted))))]
pub mod exit;
pub mod input;
#[cfg(not(feature = "read-ahead"))]
mod line;

#[cfg(feature = "buffer")]
pub use buffer as output;
#[cfg(not(feature = "buffer"))]
pub use direct as output;
#[cfg(not(feature = "read-ahead"))]
pub use line::read_more;

use super::read::Source;

/// The size of the output buffer.
pub const CAPACITY: usize = 1 << 16;

global!(source: Source = Source::default());

/// The output is sent first, since the read may wait for the answer to it.
#[cfg(feature = "read-ahead")]
pub fn read_more(bytes: &mut Vec<u8>) -> std::io::Result<()> {
    #[cfg(feature = "buffer")]
    buffer::send();
    super::read::feed::read_once(std::io::stdin(), bytes)
}

/// Prints an error on stderr, after the output so far.
pub fn report(error: &str) {
    #[cfg(feature = "buffer")]
    buffer::send();
    #[cfg(all(debug_assertions, not(pasted)))]
    debug::note_failure();
    eprintln!("{error}");
}
