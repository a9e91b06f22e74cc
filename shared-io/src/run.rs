use super::stdio::{claim_stdin, report};
use super::{Reader, Result, Writer};
use std::process::ExitCode;

/// Runs a solution with a [`Reader`] on standard input and a [`Writer`] on standard output.
///
/// The output is sent before a read that may wait, and when the program ends in any way but a
/// signal. An error becomes one line on stderr and exit status 1. So does a failed write, which ends
/// the program at once; a closed pipe ends it quietly. With debug assertions on, a solution that
/// leaves tokens unread gets a warning.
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
    let mut input = Reader {
        source: claim_stdin(),
    };
    let mut output = Writer::on_stdout();
    let result = solve(&mut input, &mut output);
    // This flushes, so the output comes before any message.
    drop(output);
    if let Err(error) = result {
        report(&error.0);
        return ExitCode::FAILURE;
    }
    #[cfg(all(debug_assertions, not(pasted)))]
    crate::debug::warn_of_unread_token(&mut input.source);
    ExitCode::SUCCESS
}
