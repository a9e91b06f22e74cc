//! Catches a panic in the user's generator or reference, with its message and place.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    /// `Some` while this thread runs guarded code.
    static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) };
}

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
