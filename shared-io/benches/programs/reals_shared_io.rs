//! Sums a count of real numbers with `shared-io`.

fn main() -> std::process::ExitCode {
    shared_io::run(|input, output| {
        let count: usize = input.read()?;
        let mut sum = 0.0;
        for _ in 0..count {
            sum += input.read::<f64>()?;
        }
        writeln!(output, "{sum}");
        Ok(())
    })
}
