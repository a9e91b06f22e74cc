//! Adds a count of pairs of 128-bit integers in the usual way with std, and prints each sum.

use std::io::{stdout, BufWriter, Write};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut next = || tokens.next().unwrap().parse::<i128>().unwrap();
    let mut output = BufWriter::new(stdout().lock());
    for _ in 0..next() {
        writeln!(output, "{}", next() + next()).unwrap();
    }
    output.flush().unwrap();
}
