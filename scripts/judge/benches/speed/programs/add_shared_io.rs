//! A+B with `shared-io`.

fn main() -> std::process::ExitCode {
    shared_io::run(|input, output| {
        let (a, b): (i64, i64) = input.read()?;
        output.line(a + b);
        Ok(())
    })
}
