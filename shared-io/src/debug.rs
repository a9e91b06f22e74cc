//! Help while a solution is written. It needs debug assertions, and is in no bundle.

use crate::read::Source;
use crate::stdio::input::INPUT;
use std::io::{self, IsTerminal};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock};

/// After an error or a panic, input that is left says nothing new.
pub static HAS_FAILED: AtomicBool = AtomicBool::new(false);

/// Whoever watches a terminal wants to see each print as it happens.
pub fn flush_if_watched() {
    static IS_WATCHED: OnceLock<bool> = OnceLock::new();
    if *IS_WATCHED.get_or_init(|| io::stdout().is_terminal()) {
        crate::flush();
    }
}

/// Only what has arrived counts, so that a terminal is not waited for.
pub fn warn_of_unread_token(source: &mut Source) {
    if let Some(error) = source.unread_token() {
        crate::stdio::report(&format!("warning: {error}"));
    }
}

/// Does the same for `input!`, when the thread that reads ends.
pub fn warn_at_the_end() {
    struct Watch;
    impl Drop for Watch {
        fn drop(&mut self) {
            match INPUT.with(|input| *input).try_borrow_mut() {
                Ok(mut source) if !HAS_FAILED.load(Relaxed) => warn_of_unread_token(&mut source),
                _ => {}
            }
        }
    }
    thread_local!(static WATCH: Watch = {
        notice_panics();
        Watch
    });
    let _ = WATCH.try_with(|_| {});
}

fn notice_panics() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            HAS_FAILED.store(true, Relaxed);
            usual(info);
        }));
    });
}
