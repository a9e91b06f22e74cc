//! Watches over the user's generator and reference, which may panic or never return.

use crate::report::terminal::note;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{mpsc, Once};
use std::time::Duration;

/// After this long, the user is told what is being waited for.
const LONG_WAIT: Duration = Duration::from_secs(3);

thread_local! {
    /// `Some` while this thread runs guarded code.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Gives a panic's message and place as an error.
pub fn guarded<T>(call: impl FnOnce() -> T) -> Result<T, String> {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let caught = CAUGHT.with(|caught| {
                caught
                    .borrow_mut()
                    .as_mut()
                    .map(|text| *text = info.to_string())
            });
            caught.unwrap_or_else(|| usual(info));
        }));
    });
    CAUGHT.with(|caught| caught.replace(Some(String::new())));
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    let message = CAUGHT.with(RefCell::take).unwrap_or_default();
    result.map_err(|_| message.replace('\n', " "))
}

/// Says `who` is at work, and on what, if the call takes long.
pub fn announced<T>(
    who: &str,
    on_what: impl FnOnce() -> String + Send,
    call: impl FnOnce() -> T,
) -> T {
    let (ended, has_ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if has_ended.recv_timeout(LONG_WAIT) == Err(mpsc::RecvTimeoutError::Timeout) {
                note(format!(
                    "{who} is still running after {} s, {}",
                    LONG_WAIT.as_secs(),
                    on_what()
                ));
            }
        });
        let _ended = ended;
        call()
    })
}
