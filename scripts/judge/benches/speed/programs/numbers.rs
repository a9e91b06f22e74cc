/// Goes 100 times over the 100,000 integers of the input, so that reading them takes little time.
fn for_each_number(mut write: impl FnMut(i64)) {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text
        .split_ascii_whitespace()
        .skip(1)
        .map(|token| token.parse().unwrap())
        .collect();
    for _ in 0..100 {
        for &number in &numbers {
            write(number);
        }
    }
}
