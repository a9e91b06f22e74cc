use shared_io::{Reader, Result, Writer};

fn main() -> std::process::ExitCode {
    shared_io::run(solve)
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let count: usize = input.read()?;
    let values: Vec<i64> = input.vec(count)?;
    output.line(values.iter().sum::<i64>());
    Ok(())
}
