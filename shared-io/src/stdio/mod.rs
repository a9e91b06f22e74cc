//! The process's own input and output, which `input!`, `println!` and `run` share.

mod exit;
pub mod input;
pub mod output;

use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether stdin has a reader of ours. Only then is output held, since only ours sends it before it waits.
static HAS_READER: AtomicBool = AtomicBool::new(false);

/// Standard input. A reader buffers ahead, so a second one would miss what the first has taken.
pub struct Stdin {
    is_first: bool,
}

impl Stdin {
    pub fn claim() -> Self {
        let is_first = !HAS_READER.swap(true, Relaxed);
        Self { is_first }
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.is_first {
            let cause = "`run` or another thread has it; read in one way and in one thread";
            return Err(io::Error::new(io::ErrorKind::Other, cause));
        }
        output::flush();
        io::stdin().read(buffer)
    }
}

/// Prints a line on stderr. Unlike `eprintln!`, this cannot panic.
pub fn report(line: &str) {
    #[cfg(all(debug_assertions, not(pasted)))]
    crate::debug::HAS_FAILED.store(true, Relaxed);
    let _ = writeln!(io::stderr(), "{line}");
}
