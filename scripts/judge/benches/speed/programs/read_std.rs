//! Sums a count of integers in the usual way with std.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let count: usize = tokens.next().unwrap().parse().unwrap();
    let mut sum = 0i64;
    for _ in 0..count {
        sum = sum.wrapping_add(tokens.next().unwrap().parse().unwrap());
    }
    println!("{sum}");
}
