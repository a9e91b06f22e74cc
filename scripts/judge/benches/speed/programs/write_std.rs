//! Writes integers in the usual way with std.

use std::io::{stdout, BufWriter, Write};

include!("numbers.rs");

fn main() {
    let mut output = BufWriter::new(stdout().lock());
    for_each_number(|number| writeln!(output, "{number}").unwrap());
    output.flush().unwrap();
}
