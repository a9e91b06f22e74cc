use super::stdio::report;
use super::{Reader, Result, Writer};
use std::process::ExitCode;

/// Runs a solution with a [`Reader`] on standard input and a [`Writer`] on standard output.
///
/// They share their streams with `input!` and `println!`. An error becomes one line on stderr and
/// exit status 1.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     shared_io::run(|input, output| {
///         let (a, b): (i64, i64) = input.read()?;
///         output.line(a + b);
///         Ok(())
///     })
/// }
/// ```
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) -> ExitCode {
    let mut input = Reader::on_stdin();
    // If nothing else reads, the reader takes over the global source, which saves a borrow for each
    // token.
    #[cfg(feature = "one-reader")]
    std::mem::swap(&mut input.source, &mut super::stdio::source());
    let result = solve(&mut input, &mut Writer::on_stdout());
    #[cfg(feature = "one-reader")]
    std::mem::swap(&mut input.source, &mut super::stdio::source());
    if let Err(error) = result {
        report(&error.0);
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
