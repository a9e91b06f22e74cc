//! Reads a size, and prints an input of that size for `scripts/bench.sh`.

use judge::Random;

/// One board, with few enough turns that the penalty has to be searched for.
fn scaled(squares: usize) -> String {
    let mut random = Random::new(1);
    let values: Vec<_> = (0..squares)
        .map(|_| random.int(-9_999..=9_999).to_string())
        .collect();
    format!("{squares} 10 {}\n{}\n0\n", squares / 5, values.join(" "))
}

fn main() {
    let size = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", scaled(size.trim().parse().unwrap()));
}
