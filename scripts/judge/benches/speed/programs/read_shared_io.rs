//! Sums a count of integers with `shared-io`, one `read()` at a time.

fn main() -> std::process::ExitCode {
    shared_io::run(|input, output| {
        let count: usize = input.read()?;
        let mut sum = 0i64;
        for _ in 0..count {
            sum = sum.wrapping_add(input.read()?);
        }
        output.line(sum);
        Ok(())
    })
}
