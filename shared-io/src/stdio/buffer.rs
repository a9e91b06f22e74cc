//! The one buffer of standard output, which a bundle's `print!`, `println!` and `run` share.
//!
//! It is borrowed for each piece of text, and never while a `Display` runs, which may print, panic
//! or exit.

use super::{exit, CAPACITY};
use std::fmt;
use std::io::{stdout, Write};

global!(held: Vec<u8> = {
    exit::flush_at_exit();
    Vec::new()
});

/// Adds to the output what `write` adds to a list of bytes.
#[inline(always)]
pub fn append(write: impl FnOnce(&mut Vec<u8>)) {
    let mut held = held();
    write(&mut held);
    if held.len() >= CAPACITY {
        drop(held);
        flush();
    }
}

struct Held;

impl fmt::Write for Held {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.as_bytes().chunks(CAPACITY) {
            append(|held| held.extend_from_slice(piece));
        }
        Ok(())
    }
}

/// What a bundle's `print!` calls, and its `println!` with a line end.
pub fn print(text: fmt::Arguments, line_end: Option<u8>) {
    fmt::write(&mut Held, text).expect("a Display has failed");
    append(|held| held.extend(line_end));
}

/// Sends all that has been printed.
pub fn flush() {
    let mut held = held();
    if let Err(cause) = stdout().write_all(&held).and_then(|()| stdout().flush()) {
        // `println!` would panic, which a callback at exit must not. This is that status.
        eprintln!("failed printing to stdout: {cause}");
        exit::at_once(101);
    }
    held.clear();
}
