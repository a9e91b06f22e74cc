//! Takes any numbers that have the answer's sum.

fn main() {
    let sum = |argument| -> Option<i32> {
        let text = std::fs::read_to_string(std::env::args().nth(argument)?).ok()?;
        text.split_whitespace()
            .map(|token| token.parse::<i32>().ok())
            .sum()
    };
    let Some(actual) = sum(2) else {
        std::process::exit(2)
    };
    if Some(actual) != sum(3) {
        eprintln!("the sum is {actual}");
        std::process::exit(1);
    }
}
