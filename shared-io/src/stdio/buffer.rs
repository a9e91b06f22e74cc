//! The one buffer of standard output, which a bundle's `print!`, `println!` and `run` share.
//!
//! It is borrowed for each piece of text, and never while a `Display` runs, which may print, panic
//! or exit. If the program may have threads, `locked.rs` takes this file's place.

use super::{exit, CAPACITY};
use std::fmt::{self, Write};

global!(buffer: Vec<u8> = {
    exit::call_at_exit(send);
    Vec::new()
});

/// Lets `write` append to the output buffer.
#[inline(always)]
pub fn append(write: impl FnOnce(&mut Vec<u8>)) {
    let mut buffer = buffer();
    write(&mut buffer);
    if buffer.len() >= CAPACITY {
        drop(buffer);
        send();
    }
}

struct Output;

impl fmt::Write for Output {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.as_bytes().chunks(CAPACITY) {
            buffer().extend(piece);
            if buffer().len() >= CAPACITY {
                send();
            }
        }
        Ok(())
    }
}

/// A bundle's `print!` and `println!` call this.
pub fn print(text: fmt::Arguments, end: &str) {
    Output.write_fmt(text).expect("a Display has failed");
    let _ = Output.write_str(end);
}

/// Writes the buffer to stdout.
pub fn flush() {
    send();
}

/// The system calls this too, when the program ends.
pub extern "C" fn send() {
    exit::print_or_exit(&mut buffer());
}
