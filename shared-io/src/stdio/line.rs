//! Standard input without reading ahead.

use crate::read::window;
use std::io::{self, BufRead, Read};

/// Takes one line, and leaves the next to whoever else reads std's stdin.
pub fn supply(bytes: &mut Vec<u8>) -> io::Result<()> {
    let mut stdin = io::stdin().lock();
    #[cfg(all(debug_assertions, not(pasted)))]
    {
        let arrived = stdin.fill_buf()?;
        crate::debug::watch_for_unread_tokens(arrived);
        // A terminal would wait for a second Ctrl-D.
        if arrived.is_empty() {
            return Ok(());
        }
    }
    // A long line comes in pieces. None ends between its last token and its line end.
    let mut most = window::CAPACITY as u64;
    while stdin.by_ref().take(most).read_until(b'\n', bytes)? > 0
        && matches!(bytes.last(), Some(b' ' | b'\t' | b'\r'))
    {
        most = 1;
    }
    Ok(())
}
