//! The output buffer of a program that may have threads. It replaces `buffer.rs`.
//!
//! The lock of std's stdout guards it. A print needs that lock anyway, so that the text of two threads
//! does not mix.

use super::{exit, CAPACITY};
use std::cell::{RefCell, RefMut};
use std::fmt::{self, Write};
use std::io::{stdout, StdoutLock};
use std::sync::Once;

/// Holds the lock. It is the only way to the buffer.
struct Locked {
    _lock: StdoutLock<'static>,
}

impl Locked {
    #[inline(always)]
    fn new() -> Self {
        static FIRST_USE: Once = Once::new();
        FIRST_USE.call_once(|| exit::call_at_exit(send));
        Self {
            _lock: stdout().lock(),
        }
    }

    #[allow(unsafe_code)]
    #[inline(always)]
    fn buffer(&self) -> RefMut<'_, Vec<u8>> {
        struct UnderStdout(RefCell<Vec<u8>>);
        // SAFETY: only this method names the cell. One thread at a time can have a `Locked`, and the
        // borrow can neither outlive that nor leave its thread.
        unsafe impl Sync for UnderStdout {}
        static CELL: UnderStdout = UnderStdout(RefCell::new(Vec::new()));
        CELL.0.borrow_mut()
    }

    #[inline(always)]
    fn append(&self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.buffer());
        if self.buffer().len() >= CAPACITY {
            send();
        }
    }
}

impl Write for Locked {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.as_bytes().chunks(CAPACITY) {
            self.append(|buffer| buffer.extend(piece));
        }
        Ok(())
    }
}

#[inline(always)]
pub fn append(write: impl FnOnce(&mut Vec<u8>)) {
    Locked::new().append(write);
}

/// A bundle's `print!` and `println!` call this.
pub fn print(text: fmt::Arguments, end: &str) {
    let mut output = Locked::new();
    output.write_fmt(text).expect("a Display has failed");
    output.append(|buffer| buffer.extend(end.bytes()));
}

/// Writes the buffer to stdout.
pub fn flush() {
    send();
}

/// The system calls this too, when the program ends.
pub extern "C" fn send() {
    exit::print_or_exit(&mut Locked::new().buffer());
}
