//! Watches over the user's generator and reference, which may panic or never return.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, Once};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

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
///
/// One thread watches over all calls, since most take less time than starting a thread does.
pub fn announced<T>(announce: fn(String), who: &str, on_what: &str, call: impl FnOnce() -> T) -> T {
    static WATCH: Once = Once::new();
    WATCH.call_once(|| drop(thread::spawn(move || watch_calls(announce))));
    let caller = thread::current().id();
    let seconds = LONG_WAIT.as_secs();
    calls().push(Call {
        caller,
        start: Instant::now(),
        announcement: format!("{who} is still running after {seconds} s, {on_what}"),
    });
    let result = call();
    calls().retain(|call| call.caller != caller);
    result
}

struct Call {
    caller: ThreadId,
    start: Instant,
    announcement: String,
}

/// Those that are running, and have not been announced.
fn calls() -> MutexGuard<'static, Vec<Call>> {
    static CALLS: Mutex<Vec<Call>> = Mutex::new(Vec::new());
    CALLS.lock().expect("nothing panics under this lock")
}

fn watch_calls(announce: fn(String)) {
    loop {
        thread::sleep(LONG_WAIT / 20);
        let mut calls = calls();
        while calls
            .first()
            .is_some_and(|oldest| oldest.start.elapsed() > LONG_WAIT)
        {
            announce(calls.remove(0).announcement);
        }
    }
}
