//! Sums a list of integers, which one `input!` reads.

use shared_io::input;

fn main() {
    input! { values: [i64] }
    println!("{}", values.iter().sum::<i64>());
}
