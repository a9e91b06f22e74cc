//! Standard output without the buffer: all goes straight to std's, as `println!` does.

use std::io::{self, Write};

/// Writes to stdout what `write` appends to an empty buffer.
pub fn append(write: impl FnOnce(&mut Vec<u8>)) {
    let mut piece = Vec::new();
    write(&mut piece);
    io::stdout()
        .write_all(&piece)
        .expect("failed printing to stdout");
}

/// Sends all that has been printed. A dialogue whose queries end in a line end does not need it.
pub fn flush() {
    io::stdout().flush().expect("failed printing to stdout");
}
