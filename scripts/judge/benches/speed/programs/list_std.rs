//! Sums a list of integers, which is collected in the usual way with std.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let count: usize = tokens.next().unwrap().parse().unwrap();
    let mut next = || tokens.next().unwrap().parse().unwrap();
    let values: Vec<i64> = (0..count).map(|_| next()).collect();
    println!("{}", values.iter().sum::<i64>());
}
