//! Sums up a count of tokens or lines with `shared-io`. The first token names their kind.

fn main() -> std::process::ExitCode {
    shared_io::run(|input, output| {
        let (kind, count): (String, usize) = input.read()?;
        let (mut sum, mut real_sum) = (0u64, 0.0);
        match &*kind {
            "words" => {
                for _ in 0..count {
                    let word = input.word()?;
                    sum += word.len() as u64 + u64::from(word.as_bytes()[0]);
                }
            }
            "strings" => {
                for _ in 0..count {
                    sum += std::hint::black_box(input.read::<String>()?).len() as u64;
                }
            }
            "reals" => {
                for _ in 0..count {
                    real_sum += input.read::<f64>()?;
                }
            }
            "commands" => {
                for _ in 0..count {
                    sum += match input.word()? {
                        "push" => input.read()?,
                        "pop" => 1,
                        _ => 2,
                    };
                }
            }
            _ => {
                for _ in 0..count {
                    let (letter, left, right): (char, u32, u32) = input.read()?;
                    sum += u64::from(letter) + u64::from(left ^ right);
                }
            }
        }
        output.line((sum, real_sum));
        Ok(())
    })
}
