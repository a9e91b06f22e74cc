//! Adds a count of pairs of 128-bit integers with `shared-io`, and prints each sum.

fn main() -> std::process::ExitCode {
    shared_io::run(|input, output| {
        for _ in 0..input.read::<usize>()? {
            let (a, b): (i128, i128) = input.read()?;
            output.line(a + b);
        }
        Ok(())
    })
}
