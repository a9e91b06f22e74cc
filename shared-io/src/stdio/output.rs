//! The one buffer of standard output.
//!
//! A print grows in its thread's draft, and then moves to the buffer that all threads share. So it
//! takes one lock, and none is held while a `Display` runs, which may print, panic or exit.

use super::exit::{exit_at_once, flush_at_exit};
use super::{report, HAS_READER};
use std::cell::RefCell;
use std::fmt;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::{atomic::Ordering::Relaxed, Mutex};

/// Output is held back until there is this much.
pub const CAPACITY: usize = 1 << 16;

static HELD: Mutex<Vec<u8>> = Mutex::new(Vec::new());

thread_local! {
    // `run`'s writer writes here too. It is never dropped, since it has to outlast its thread's
    // destructors, which run before the flush at exit.
    pub static DRAFT: ManuallyDrop<Rc<RefCell<Vec<u8>>>> = {
        flush_at_exit();
        Default::default()
    };
}

struct Draft<'a>(&'a RefCell<Vec<u8>>);

impl fmt::Write for Draft<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.as_bytes().chunks(CAPACITY) {
            self.0.borrow_mut().extend_from_slice(piece);
            if self.0.borrow().len() >= CAPACITY {
                flush();
            }
        }
        Ok(())
    }
}

/// What `print!` and `println!` call.
pub fn print_arguments(text: fmt::Arguments) {
    if !HAS_READER.load(Relaxed) {
        return std::print!("{text}");
    }
    let written = DRAFT.with(|draft| fmt::write(&mut Draft(draft), text));
    written.expect("a Display implementation failed");
    send_from(CAPACITY);
    #[cfg(all(debug_assertions, not(pasted)))]
    crate::debug::flush_if_watched();
}

/// Sends all that has been printed. A dialogue does not need it, since a read that may wait does so.
///
/// A failed write ends the program with one line on stderr and status 1, and a closed pipe ends it quietly.
pub fn flush() {
    send_from(0);
}

/// Moves this thread's draft to the shared buffer, and sends that if it has this length or more.
fn send_from(length: usize) {
    let mut held = HELD.lock().expect("no holder panics");
    DRAFT.with(|draft| held.append(&mut draft.borrow_mut()));
    if held.len() < length {
        return;
    }
    let mut stdout = io::stdout();
    match stdout.write_all(&held).and_then(|()| stdout.flush()) {
        Ok(()) => held.clear(),
        // Whoever closes a pipe has seen enough.
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => exit_at_once(0),
        Err(cause) => {
            report(&format!("cannot write the output: {cause}"));
            exit_at_once(1)
        }
    }
}
