//! The process's own input and output, which `input!`, `println!` and `run` share.

mod exit;
pub mod input;
pub mod output;

use crate::read::Source;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Whether stdin has a reader of ours. Only then is output held, since only ours sends it before it waits.
static HAS_READER: AtomicBool = AtomicBool::new(false);

/// Standard input. A reader buffers ahead, so a second one would miss what the first has taken.
pub fn claim_stdin() -> Source<'static> {
    let is_second = HAS_READER.swap(true, Relaxed);
    Source::new(Box::new(move |buffer| {
        if is_second {
            let cause = "`run` or another thread has it; read in one way and in one thread";
            return Err(io::Error::new(io::ErrorKind::Other, cause));
        }
        output::flush();
        io::stdin().read(buffer)
    }))
}

/// Prints a line on stderr. Unlike `eprintln!`, this cannot panic.
pub fn report(line: &str) {
    #[cfg(all(debug_assertions, not(pasted)))]
    crate::debug::HAS_FAILED.store(true, Relaxed);
    let _ = writeln!(io::stderr(), "{line}");
}
