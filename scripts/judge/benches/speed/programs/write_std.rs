//! Writes the input's integers 100 times in the usual way with std.

use std::io::{stdout, BufWriter, Write};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let tokens = text.split_ascii_whitespace().skip(1);
    let numbers: Vec<i64> = tokens.map(|token| token.parse().unwrap()).collect();
    let mut output = BufWriter::new(stdout().lock());
    for _ in 0..100 {
        for number in &numbers {
            writeln!(output, "{number}").unwrap();
        }
    }
    output.flush().unwrap();
}
