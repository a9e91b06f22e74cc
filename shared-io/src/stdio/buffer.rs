//! The one buffer of standard output, which a bundle's `print!`, `println!` and `run` share.
//!
//! It is borrowed for each piece of text, and never while a `Display` runs, which may print, panic
//! or exit.

use super::{exit, CAPACITY};
use std::fmt;
use std::io::{stdout, Write};

global!(held: Vec<u8> = {
    extern "C" fn at_exit() {
        flush();
    }
    exit::call_at_exit(at_exit);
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
        let add = |piece| append(|held| held.extend_from_slice(piece));
        text.as_bytes().chunks(CAPACITY).for_each(add);
        Ok(())
    }
}

/// A bundle's `print!` and `println!` call this.
pub fn print(text: fmt::Arguments, ends_line: bool) {
    // As in std, this keeps a thread's text whole, and lets a `Display` print.
    #[cfg(not(feature = "one-thread"))]
    let _whole = stdout().lock();
    fmt::write(&mut Held, text).expect("a Display has failed");
    append(|held| held.extend(ends_line.then_some(b'\n')));
}

/// Sends all that has been printed.
pub fn flush() {
    // `print` takes the two locks in this order too.
    let (mut stdout, mut held) = (stdout().lock(), held());
    if let Err(cause) = stdout.write_all(&held).and_then(|()| stdout.flush()) {
        // `println!` would panic, which a callback at exit must not. 101 is a panic's status.
        eprintln!("failed printing to stdout: {cause}");
        exit::at_once(101);
    }
    held.clear();
}
