//! A+B in plain std.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text
        .split_ascii_whitespace()
        .map(|token| token.parse::<i64>().unwrap());
    println!("{}", numbers.next().unwrap() + numbers.next().unwrap());
}
