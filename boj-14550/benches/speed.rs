use judge::{kit::bench::Bench, Random};

/// One board, with few enough turns that the penalty has to be searched for.
fn scaled(squares: usize) -> String {
    let mut random = Random::new(1);
    let values: Vec<_> = (0..squares)
        .map(|_| random.int(-9_999..=9_999).to_string())
        .collect();
    format!("{squares} 10 {}\n{}\n0\n", squares / 5, values.join(" "))
}

fn main() {
    let textbook = include_str!("../src/textbook.rs");
    Bench::problem(
        env!("CARGO_PKG_NAME"),
        env!("CARGO_MANIFEST_DIR"),
        textbook,
        1.2,
        scaled,
    );
}
