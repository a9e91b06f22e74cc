//! Reads a size, and prints an input of that size for `scripts/bench.sh`.

use judge::Random;

/// One staircase.
fn scaled(stairs: usize) -> String {
    let mut random = Random::new(1);
    let values: Vec<_> = (0..stairs)
        .map(|_| random.int(1..=10_000).to_string())
        .collect();
    format!("{stairs}\n{}\n", values.join("\n"))
}

fn main() {
    let size = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", scaled(size.trim().parse().unwrap()));
}
