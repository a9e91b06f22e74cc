//! Keeps a count of words or lines, each for a moment. The first token names their kind.

use shared_io::input;
use std::hint::black_box;

fn main() {
    input! { kind: String, count: usize }
    let mut sum = 0;
    for _ in 0..count {
        sum += match kind.as_bytes()[0] {
            b's' => {
                input! { word: String }
                black_box(word).len()
            }
            b'b' => {
                input! { word: Bytes }
                black_box(word).len()
            }
            _ => black_box(shared_io::read_line()).len(),
        };
    }
    println!("{sum}");
}
