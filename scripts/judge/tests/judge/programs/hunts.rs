//! The actor's `tests/stress.rs`, which is built once. All but `sums` run only by their names.

use judge::{stress, Random};
use std::io::Write;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

fn generate(random: &mut Random) -> String {
    let count = random.int(1..=12);
    let values = random.list(count, 0..=20).into_iter();
    values.fold(count.to_string(), |text, value| format!("{text} {value}"))
}

fn sum(input: &str) -> String {
    let values = input
        .split_whitespace()
        .skip(1)
        .map(|n| n.parse::<i64>().unwrap());
    values.sum::<i64>().to_string()
}

#[test]
fn sums() {
    stress!(generate, sum);
}

macro_rules! by_name {
    ($(fn $name:ident() $body:block)+) => {$(
        #[test]
        #[ignore]
        fn $name() $body
    )+};
}

by_name! {
    fn without_a_reference() {
        stress!(|random| format!("1 {}", random.int(0..=99)));
    }

    fn wrong_for_two_values() {
        stress!(generate, |input| if input.starts_with('2') { "0".into() } else { sum(input) });
    }

    fn only_for_short_lists() {
        stress!(generate, |input| {
            assert!(!input.starts_with("200 "));
            sum(input)
        });
    }

    fn generator_panics() {
        stress!(|_| panic!("no input"), sum);
    }

    fn reference_panics() {
        stress!(generate, |_| panic!("no answer"));
    }

    fn reference_never_returns() {
        stress!(generate, |_| loop {
            let mut ids = std::fs::File::options().append(true).open("../ids").unwrap();
            ids.write_all(format!("{}\n", std::process::id()).as_bytes()).unwrap();
            std::thread::park();
        });
    }

    fn reference_keeps_a_global() {
        static TOTAL: AtomicI64 = AtomicI64::new(0);
        stress!(generate, |input| {
            TOTAL.fetch_add(sum(input).parse().unwrap(), Relaxed);
            TOTAL.load(Relaxed).to_string()
        });
    }

    fn all_subsets() {
        stress!(generate, |input| {
            std::hint::black_box(1u8 << (input.split(' ').count() - 1));
            sum(input)
        });
    }

    fn reference_exits() {
        stress!(generate, |_| std::process::exit(0));
    }

    fn reference_reads_stdin() {
        stress!(generate, |_| sum(&std::io::read_to_string(std::io::stdin()).unwrap()));
    }

    fn ignores_its_seed() {
        stress!(|_| format!("1 {}", std::process::id()), sum);
    }

    fn has_no_hunt() {}

    fn silent() {
        stress!(generate, |_| String::new());
    }

    fn constant() {
        stress!(|_| "1 1".to_owned(), sum);
    }

    fn fails_afterwards() {
        stress!(generate);
        panic!("afterwards");
    }

    fn twice_and_unruly() {
        stress!(|random| format!("1 {}", random.int(0..=9)), sum);
        let marker = std::path::Path::new("has-failed");
        let generate = |random: &mut Random| {
            let value = random.int(0..=1000);
            println!("{value} {:?}", std::io::stdin().lines().next());
            assert!(value != 16 || !marker.exists(), "only while it is shrunk");
            if value >= 17 {
                std::fs::write(marker, "").unwrap()
            }
            format!("1 {value}")
        };
        stress!(generate, |input| {
            print!("{input}");
            sum(input)
        });
    }
}
