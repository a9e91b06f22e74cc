//! Warns of input that is left unread. It needs debug assertions, and is in no bundle.

use crate::stdio::exit::call_at_exit;
use crate::stdio::{source, supply};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{panic, thread};

/// How long the end of the program waits, if stdin is locked or is a pipe that stays open.
const PATIENCE: Duration = Duration::from_millis(200);

/// After an error or a panic, input that is left says nothing new.
static HAS_FAILED: AtomicBool = AtomicBool::new(false);
/// Whether std's buffer may hold a token behind the last line that was taken from it.
static HAS_MORE: AtomicBool = AtomicBool::new(false);

pub fn note_failure() {
    HAS_FAILED.store(true, Relaxed);
}

/// Takes std's buffer, before its first line is taken.
pub fn watch_for_unread_tokens(arrived: &[u8]) {
    let later = arrived.splitn(2, |&byte| byte == b'\n').nth(1);
    let has_more = later.map_or(true, |later| !later.iter().all(u8::is_ascii_whitespace));
    HAS_MORE.store(has_more, Relaxed);
    static INSTALL: Once = Once::new();
    // A panicking thread may not change the hook.
    if !thread::panicking() {
        INSTALL.call_once(install);
    }
}

fn install() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        note_failure();
        usual(info);
    }));
    call_at_exit(on_exit);
}

/// Looking at stdin may block for ever, so a thread does it that can be left behind.
extern "C" fn on_exit() {
    if HAS_FAILED.load(Relaxed) {
        return;
    }
    let start = Instant::now();
    if let Ok(looker) = thread::Builder::new().spawn(warn_of_unread_token) {
        while !looker.is_finished() && start.elapsed() < PATIENCE {
            thread::yield_now();
        }
    }
}

/// Only what has arrived counts, so that a terminal is not waited for.
fn warn_of_unread_token() {
    let mut source = source();
    let mut arrived = |bytes: &mut Vec<u8>| match HAS_MORE.load(Relaxed) {
        true => supply(bytes),
        false => Ok(()),
    };
    if let Ok(token) = source.raw_word(&mut arrived).map(<[u8]>::to_vec) {
        let error = source.mismatch("no more input", &token);
        eprintln!("warning: {error}");
    }
}
