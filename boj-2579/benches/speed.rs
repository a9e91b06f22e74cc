use judge::{kit::bench::Bench, Random};

/// One staircase.
fn scaled(stairs: usize) -> String {
    let mut random = Random::new(1);
    let values: Vec<_> = (0..stairs)
        .map(|_| random.int(1..=10_000).to_string())
        .collect();
    format!("{stairs}\n{}\n", values.join("\n"))
}

fn main() {
    let textbook = include_str!("../src/textbook.rs");
    Bench::problem(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_MANIFEST_DIR"),
        textbook,
        1.1,
        scaled,
    );
}
