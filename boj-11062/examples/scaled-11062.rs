//! Reads a size, and prints an input of that size for `scripts/bench.sh`.

use judge::Random;

/// One game.
fn scaled(cards: usize) -> String {
    let mut random = Random::new(1);
    let values: Vec<_> = (0..cards)
        .map(|_| random.int(1..=10_000).to_string())
        .collect();
    format!("1\n{cards}\n{}\n", values.join(" "))
}

fn main() {
    let size = std::io::read_to_string(std::io::stdin()).unwrap();
    print!("{}", scaled(size.trim().parse().unwrap()));
}
