//! Sums up a count of tokens or lines in the usual way with std. The first token names their kind.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut tokens = text.split_ascii_whitespace();
    let (kind, count): (_, usize) = (
        tokens.next().unwrap(),
        tokens.next().unwrap().parse().unwrap(),
    );
    let (mut sum, mut real_sum) = (0u64, 0.0);
    match kind {
        "words" => {
            for _ in 0..count {
                let word = tokens.next().unwrap();
                sum += word.len() as u64 + u64::from(word.as_bytes()[0]);
            }
        }
        "strings" => {
            for _ in 0..count {
                sum += std::hint::black_box(tokens.next().unwrap().to_owned()).len() as u64;
            }
        }
        "reals" => {
            for _ in 0..count {
                real_sum += tokens.next().unwrap().parse::<f64>().unwrap();
            }
        }
        "commands" => {
            for _ in 0..count {
                sum += match tokens.next().unwrap() {
                    "push" => tokens.next().unwrap().parse().unwrap(),
                    "pop" => 1,
                    _ => 2,
                };
            }
        }
        _ => {
            for _ in 0..count {
                let letter: char = tokens.next().unwrap().parse().unwrap();
                let left: u32 = tokens.next().unwrap().parse().unwrap();
                let right: u32 = tokens.next().unwrap().parse().unwrap();
                sum += u64::from(letter) + u64::from(left ^ right);
            }
        }
    }
    println!("{sum} {real_sum}");
}
