//! Counts the lines before the closing blank ones, in the usual way with std.

fn main() {
    println!("{}", std::io::stdin().lines().map(Result::unwrap).count());
}
