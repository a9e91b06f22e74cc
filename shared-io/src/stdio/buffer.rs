//! The one buffer of standard output, which a bundle's `print!`, `println!` and `run` share.
//!
//! It is borrowed for each piece of text, and never while a `Display` runs, which may print, panic
//! or exit. If the program may have threads, the lock of std's stdout guards it: a print needs that
//! lock anyway, and a mutex as well would be taken for each piece.

use super::{exit, CAPACITY};
use std::fmt;
use std::io::{stdout, Write};

extern "C" fn at_exit() {
    flush();
}

#[cfg(feature = "one-thread")]
global!(held: Vec<u8> = {
    exit::call_at_exit(at_exit);
    Vec::new()
});

#[cfg(not(feature = "one-thread"))]
#[allow(unsafe_code)]
#[inline(always)]
fn held() -> std::cell::RefMut<'static, Vec<u8>> {
    use std::{cell::RefCell, sync::Once};
    struct UnderStdout(RefCell<Vec<u8>>);
    // SAFETY: each public function of this file locks stdout first, and unlocks it after its last borrow.
    unsafe impl Sync for UnderStdout {}
    static CELL: UnderStdout = UnderStdout(RefCell::new(Vec::new()));
    static FIRST_USE: Once = Once::new();
    FIRST_USE.call_once(|| exit::call_at_exit(at_exit));
    CELL.0.borrow_mut()
}

/// Adds to the output what `write` adds to a list of bytes.
#[inline(always)]
pub fn append(write: impl FnOnce(&mut Vec<u8>)) {
    #[cfg(not(feature = "one-thread"))]
    let _guard = stdout().lock();
    add(write);
}

#[inline(always)]
fn add(write: impl FnOnce(&mut Vec<u8>)) {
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
        let keep = |piece| add(|held| held.extend_from_slice(piece));
        text.as_bytes().chunks(CAPACITY).for_each(keep);
        Ok(())
    }
}

/// A bundle's `print!` and `println!` call this.
pub fn print(text: fmt::Arguments, ends_line: bool) {
    // As in std, the lock also keeps a thread's text whole, and lets a `Display` print.
    #[cfg(not(feature = "one-thread"))]
    let _guard = stdout().lock();
    fmt::write(&mut Held, text).expect("a Display has failed");
    add(|held| held.extend(ends_line.then_some(b'\n')));
}

/// Sends all that has been printed.
pub fn flush() {
    let (mut stdout, mut held) = (stdout().lock(), held());
    if let Err(cause) = stdout.write_all(&held).and_then(|()| stdout.flush()) {
        // `println!` would panic, which a callback at exit must not. 101 is a panic's status.
        eprintln!("failed printing to stdout: {cause}");
        exit::at_once(101);
    }
    held.clear();
}
