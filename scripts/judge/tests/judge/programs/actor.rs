//! Does what its input says.

use std::hint::black_box;
use std::io::Write;

fn depth(left: u64) -> u64 {
    let frame = black_box([left; 8]);
    if left == 0 {
        0
    } else {
        depth(left - 1) + 1 + black_box(frame)[0] - left
    }
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (order, rest) = input.split_once(' ').unwrap_or((&input, ""));
    let number = || rest.parse::<u64>().unwrap();
    let mut out = std::io::BufWriter::new(std::io::stdout());
    match order {
        "print" => print!("{rest}"),
        "count" => (1..=number()).for_each(|n| writeln!(out, "{n}").unwrap()),
        "spin" => loop {
            black_box(0);
        },
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(1000)),
        "fill" => drop(black_box(vec![1u8; (number() as usize) << 20])),
        "reserve" => drop(black_box(vec![0u8; (number() as usize) << 20])),
        "grow" => loop {
            black_box(vec![1u8; 1 << 20].leak());
        },
        "flood" => loop {
            writeln!(out, "endless").unwrap()
        },
        "exit" => std::process::exit(number() as i32),
        "panic" => panic!("{rest}"),
        "abort" => std::process::abort(),
        "complain" => eprintln!("{rest}"),
        "recurse" => print!("{}", depth(number())),
        "wrap" => print!("{}", (number() as u8 + 200).min(1)),
        "differ" => print!("{}", cfg!(debug_assertions)),
        "fill-when-checked" => drop(black_box(vec![
            1u8;
            usize::from(cfg!(debug_assertions)) << 26
        ])),
        // It and a child of its own write their ids to a file.
        "linger" | "leave" => {
            let child = std::process::Command::new("sleep")
                .arg("1000")
                .spawn()
                .unwrap();
            let mut file = std::fs::File::options()
                .append(true)
                .create(true)
                .open(rest)
                .unwrap();
            file.write_all(format!("{}\n{}\n", std::process::id(), child.id()).as_bytes())
                .unwrap();
            if order == "linger" {
                std::thread::sleep(std::time::Duration::from_secs(1000))
            }
        }
        _ => unreachable!(),
    }
}
