//! A+B with `shared-io`.

#[macro_use]
extern crate shared_io;

fn main() {
    input! { a: i64, b: i64 }
    println!("{}", a + b);
}
