//! Prints the sum of each pair, with `input!` and `println!`.

use shared_io::input;

fn main() {
    input! { count: usize }
    for _ in 0..count / 2 {
        input! { a: i64, b: i64 }
        println!("{}", a + b);
    }
}
