//! Keeps a count of words or lines in the usual way with std. The first token names their kind.

use std::hint::black_box;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let (kind, rest) = text.split_once('\n').unwrap();
    let words = rest.split_ascii_whitespace();
    let sum: usize = match kind.as_bytes()[0] {
        b's' => words.map(|word| black_box(word.to_owned()).len()).sum(),
        b'b' => words.map(|word| black_box(Vec::from(word)).len()).sum(),
        _ => (rest.lines().map(|line| black_box(line.to_owned()).len())).sum(),
    };
    println!("{sum}");
}
