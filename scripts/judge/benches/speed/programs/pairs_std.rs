//! Prints the sum of each pair, in the usual way with std.

use std::io::{stdout, BufWriter, Write};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let mut next = || tokens.next().unwrap().parse::<i64>().unwrap();
    let mut output = BufWriter::new(stdout().lock());
    for _ in 0..next() / 2 {
        writeln!(output, "{}", next() + next()).unwrap();
    }
}
