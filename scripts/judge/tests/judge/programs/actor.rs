//! The solution of most tests, which is built once. It takes a step for each word of `ROLE`.

use std::hint::black_box;
use std::io::{stdin, Write};
use std::time::Duration;

const FOR_EVER: Duration = Duration::from_secs(1000);

fn main() {
    // The tool makes allowances for code that names the setting behind this.
    let mut is_checked = false;
    debug_assert!({
        is_checked = true;
        true
    });
    let input = || std::io::read_to_string(stdin()).unwrap();
    let hear = || -> i32 { stdin().lines().next().unwrap().unwrap().parse().unwrap() };
    let mut values: Vec<i64> = Vec::new();
    for step in std::env::var("ROLE").unwrap().split_whitespace() {
        match step {
            "obey" => obey(&input(), is_checked),
            "echo" => print!("{}", input()),
            "panic" => panic!("oh no"),
            "complain" => eprintln!("found the end of the input"),
            "spin" => obey("spin", is_checked),
            "flood" => loop {
                println!("{:9>9999}", 9)
            },

            // In a dialogue.
            "hear" => _ = hear(),
            "repeat" => println!("{}", hear()),
            "double" => println!("{}", 2 * hear()),
            "double-unflushed" => print!("{}", 2 * hear()),
            "double-by-a-wrap" => println!("{}", hear() + i32::MAX + 23 + i32::MAX),
            "double-for-ever" => loop {
                println!("{}", 2 * hear())
            },
            "tell-id" => println!("{}", std::process::id()),

            // On all numbers of the input, or on all but the first.
            "read" => {
                values = input()
                    .split_whitespace()
                    .map(|n| n.parse().unwrap())
                    .collect()
            }
            "skip-count" => _ = values.remove(0),
            "sum" => println!("{}", values.iter().sum::<i64>()),
            fault => commit(fault, &mut values, is_checked),
        }
    }
}

fn commit(fault: &str, values: &mut Vec<i64>, is_checked: bool) {
    let quit_if = |is_so: bool| is_so.then(|| std::process::exit(0)).unwrap_or(());
    let obey_if = |is_so: bool, order| is_so.then(|| obey(order, is_checked)).unwrap_or(());
    match fault {
        "stray-digit" => {
            if values.len() > 1 {
                eprintln!("{} values", values.len());
                print!("1");
            }
        }
        "lost-unless-checked" => values.retain(|_| is_checked),
        "quit-at-two-values" => quit_if(values.len() == 2),
        "quit-from-17" => quit_if(values[0] >= 17),
        "quit-every-third-run" => {
            let file = std::env::var("TALLY").unwrap();
            let runs = std::fs::read_to_string(&file).unwrap_or_default() + "x";
            std::fs::write(file, &runs).unwrap();
            quit_if(runs.len() % 3 == 0);
        }
        "panic-once" => assert!(std::fs::create_dir(std::env::var("TALLY").unwrap()).is_err()),
        "panic-from-17" => assert!(values[0] < 17),
        "panic-at-4" => assert!(values[1] != 4),
        "panic-if-long" => assert!(values.len() < 10),
        "fill-at-4" => obey_if(values[1] == 4, "fill 30"),
        "overflow" => _ = black_box(values[0] as i32 * 4),
        "wrap-the-sum" => {
            let sum = values.drain(..).fold(0i32, |sum, value| sum + value as i32);
            values.push(sum.into());
        }
        "flood-unless-zero" => obey_if(values[0] > 0, "flood"),
        "spin-at-two-values" => obey_if(values.len() == 2, "spin"),
        "too-deep-when-checked" => obey_if(is_checked, "recurse-on-a-thread 100000"),
        unknown => mistaken(unknown),
    }
}

/// A panic would pass for the crash that many tests expect, so this never ends.
fn mistaken(word: &str) -> ! {
    eprintln!("the actor does not know {word:?}");
    loop {
        std::thread::sleep(FOR_EVER)
    }
}

/// Does what the input says.
fn obey(input: &str, is_checked: bool) {
    let (order, rest) = input.split_once(' ').unwrap_or((input, ""));
    let number = || rest.trim().parse::<u64>().unwrap();
    let mut out = std::io::BufWriter::new(std::io::stdout());
    let on_a_thread = |work: &(dyn Fn() + Sync)| {
        let builder = std::thread::Builder::new().stack_size(1 << 20);
        std::thread::scope(|scope| drop(builder.spawn_scoped(scope, work)));
    };
    match order {
        "print" => print!("{rest}"),
        "count" => (1..=number()).for_each(|n| writeln!(out, "{n}").unwrap()),
        "spin" => loop {
            black_box(0);
        },
        "sleep" => std::thread::sleep(FOR_EVER),
        // It computes a little ten times, on a thread, as if the machine were busy.
        "start-late" => on_a_thread(&|| {
            std::thread::sleep(Duration::from_millis(number()));
            for _ in 0..10 {
                let start = std::time::Instant::now();
                while start.elapsed() < Duration::from_millis(15) {}
                std::thread::sleep(Duration::from_millis(55));
            }
        }),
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
        "recurse-on-a-thread" => on_a_thread(&|| print!("{}", depth(number()))),
        "wrap" => print!("{}", (number() as u8 + 200).min(1)),
        "unjoined" => {
            let order = rest.to_owned();
            let _ = std::thread::spawn(move || obey(&order, is_checked)).join();
        }
        "differ" => print!("{is_checked}"),
        "both" => rest
            .split(" and ")
            .for_each(|order| obey(order, is_checked)),
        "when-checked" if is_checked => obey(rest, is_checked),
        "when-checked" => {}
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
                std::thread::sleep(FOR_EVER)
            }
        }
        unknown => mistaken(unknown),
    }
}

fn depth(left: u64) -> u64 {
    let frame = black_box([left; 8]);
    if left == 0 {
        0
    } else {
        depth(left - 1) + 1 + black_box(frame)[0] - left
    }
}
