//! Standard input without reading ahead.

use crate::read::CAPACITY;
use std::io::{self, BufRead, Read};

/// Takes one line, and leaves the next to whoever else reads std's stdin.
pub fn read_more(bytes: &mut Vec<u8>) -> io::Result<()> {
    let mut stdin = io::stdin().lock();
    #[cfg(all(debug_assertions, not(pasted)))]
    {
        let arrived = stdin.fill_buf()?;
        super::debug::watch_for_unread_tokens(arrived, warn_of_unread_token);
        // A terminal would wait for a second Ctrl-D.
        if arrived.is_empty() {
            return Ok(());
        }
    }
    // A long line comes in pieces. None ends between its last token and its line end.
    let mut most = CAPACITY as u64;
    while stdin.by_ref().take(most).read_until(b'\n', bytes)? > 0
        && matches!(bytes.last(), Some(b' ' | b'\t' | b'\r'))
    {
        most = 1;
    }
    Ok(())
}

/// Only what has arrived counts, so that a terminal is not waited for.
#[cfg(all(debug_assertions, not(pasted)))]
fn warn_of_unread_token() {
    let mut source = super::source();
    let mut arrived = |bytes: &mut Vec<u8>| {
        if super::debug::has_more() {
            let _ = read_more(bytes);
        }
    };
    if source.raw_word(&mut arrived).is_some() {
        let error = source.refusal("no more input", usize::MAX);
        eprintln!("warning: {error}");
    }
}
