//! Counts the lines before the closing blank ones, in the way that looks ahead before each.

fn main() {
    let mut count = 0;
    while !shared_io::at_end() {
        shared_io::read_line();
        count += 1;
    }
    println!("{count}");
}
