use shared_io::input;

fn main() {
    input! { n: usize, mut values: [i32; n] }
    values.sort_unstable();
    println!("{} {}", values[0], values[n - 1]);
}
