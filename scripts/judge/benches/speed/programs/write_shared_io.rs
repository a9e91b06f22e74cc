//! Writes the input's integers 100 times with `shared-io`, so that reading them takes little time.

fn main() -> std::process::ExitCode {
    shared_io::run(|input, output| {
        let count = input.read()?;
        let numbers: Vec<i64> = input.vec(count)?;
        for _ in 0..100 {
            numbers.iter().for_each(|&number| output.line(number));
        }
        Ok(())
    })
}
