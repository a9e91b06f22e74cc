//! Sums a count of integers, with one `input!` for each.

use shared_io::input;

fn main() {
    input! { count: usize }
    let mut sum = 0i64;
    for _ in 0..count {
        input! { value: i64 }
        sum = sum.wrapping_add(value);
    }
    println!("{sum}");
}
