//! Looks for unread input when the program ends. It needs debug assertions, and is in no bundle.

use super::exit::call_at_exit;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::OnceLock;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use std::{panic, thread};

/// The timeout at exit, in case stdin is locked or is a pipe that stays open.
const PATIENCE: Duration = Duration::from_millis(200);

/// After an error or a panic, unread input needs no warning.
static HAS_FAILED: AtomicBool = AtomicBool::new(false);
/// Whether std's buffer may hold a token behind the last line that was taken from it.
static HAS_MORE: AtomicBool = AtomicBool::new(false);
static IS_ENDING: AtomicBool = AtomicBool::new(false);
/// Reading stdin may block forever, so a thread does it, and the program can exit without joining that.
static LOOKER: OnceLock<Option<JoinHandle<()>>> = OnceLock::new();

pub fn has_more() -> bool {
    HAS_MORE.load(SeqCst)
}

pub fn note_failure() {
    HAS_FAILED.store(true, SeqCst);
}

/// Takes std's buffer, before its first line is taken. At the end of the program `look` is called.
pub fn watch_for_unread_tokens(arrived: &[u8], look: fn()) {
    let later = arrived.splitn(2, |&byte| byte == b'\n').nth(1);
    let has_more = later.map_or(true, |later| !later.iter().all(u8::is_ascii_whitespace));
    HAS_MORE.store(has_more, SeqCst);
    // A panicking thread may not change the hook.
    if !thread::panicking() {
        LOOKER.get_or_init(|| install(look));
    }
}

fn install(look: fn()) -> Option<JoinHandle<()>> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        note_failure();
        usual(info);
    }));
    call_at_exit(on_exit);
    // The thread starts now, since Rust 1.84 to 1.86 may abort if one is started in `on_exit`.
    let looker = thread::Builder::new().spawn(move || {
        while !IS_ENDING.load(SeqCst) {
            thread::park();
        }
        look();
    });
    looker.ok()
}

extern "C" fn on_exit() {
    if let (Some(Some(looker)), false) = (LOOKER.get(), HAS_FAILED.load(SeqCst)) {
        IS_ENDING.store(true, SeqCst);
        looker.thread().unpark();
        let start = Instant::now();
        while !looker.is_finished() && start.elapsed() < PATIENCE {
            thread::yield_now();
        }
    }
}
