//! Does what its input says, with `input!` and `println!`. `tests/process.rs` talks to it.

#[macro_use]
extern crate shared_io;

use shared_io::{at_end, fail, join, read, read_line};
use std::fmt::{self, Display};
use std::net::Ipv4Addr;
use std::thread;

/// Prints, and then panics or exits, in the middle of a print.
struct Rude(String);

impl Display for Rude {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        print!("b");
        f.write_str("c")?;
        match &*self.0 {
            "panics" => panic!("rude"),
            "exits" => std::process::exit(3),
            _ => Ok(()),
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
            "rude" => println!("a{}d", Rude(read())),
            "threads" => threads(),
            "read-elsewhere" => drop(thread::spawn(read::<String>).join()),
            "run" => _ = shared_io::run(|input, _| input.read::<u8>().map(drop)),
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

/// One thread after another, and then four at once.
fn threads() {
    print!("a");
    thread::spawn(|| print!("b")).join().unwrap();
    println!("c");
    thread::scope(|scope| {
        for id in 0..4 {
            scope.spawn(move || (0..5000).for_each(|line| println!("{id} {line}")));
        }
    });
}
