//! Does what its input says, with `input!` and `println!`. `tests/process.rs` talks to it.

use shared_io::{at_end, fail, input, join, read, read_line};
use std::net::Ipv4Addr;
use std::str::FromStr;

/// A name, whose age is the next token.
struct Person(String, u8);

impl FromStr for Person {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        match name {
            "nobody" => fail("expected somebody"),
            "?" => Err(()),
            _ => Ok(Self(name.to_owned(), read())),
        }
    }
}

fn main() {
    while !at_end() {
        input! { command: String }
        match &*command {
            "sum" => {
                input! { count: i8 }
                print!("= ");
                input! { values: [i128; count] }
                println!("{}", values.iter().sum::<i128>());
            }
            "kinds" => kinds(),
            "echo" => println!("{}", read_line()),
            "count" => (1..=read::<u64>()).for_each(|number| println!("{number}")),
            "person" => {
                input! { person: Person }
                println!("{} is {}", person.0, person.1);
            }
            "lists" => {
                input! { values: [i64], positions: [Usize1], pairs: [(u8, char)] }
                let room = [values.capacity(), positions.capacity(), pairs.capacity()];
                let sums = (values.iter().sum::<i64>(), positions.iter().sum::<usize>());
                println!("{sums:?} {room:?}");
            }
            "quit" => return,
            "exit" => {
                println!("bye");
                std::process::exit(0);
            }
            _ => fail("unknown command"),
        }
    }
}

fn kinds() {
    input! {
        from: Usize1,
        (shift, mut rate): (Isize1, f64),
        address: std::net::Ipv4Addr,
        rows: [[u8]; 2],
        (letters, bytes): (Chars, Bytes),
    }
    rate += 1.0;
    let last: Ipv4Addr = read();
    println!(
        "{from} {shift} {rate} {address} {rows:?} {} {bytes:?} {last}",
        join(letters, '-')
    );
}
