//! Sums a count of real numbers in the usual way with std.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let count: usize = tokens.next().unwrap().parse().unwrap();
    let mut sum = 0.0;
    for _ in 0..count {
        sum += tokens.next().unwrap().parse::<f64>().unwrap();
    }
    println!("{sum}");
}
