use super::{io::Write, *};
use std::process::{exit, ExitCode};

/// Runs a solution on standard input and output, and flushes whatever it wrote.
///
/// An error becomes one line on stderr and exit status 1. So does a failed write, which ends the
/// program at once; a closed pipe ends it quietly. With debug assertions on, a solution that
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
    let (mut input, mut output) = (Reader::new(io::stdin()), Writer::new(io::stdout()));
    output.on_failure = |cause, error| match cause {
        io::ErrorKind::BrokenPipe => exit(0),
        _ => exit(complain(error).into()),
    };
    // The writer is dropped, and so flushed, at the end of this statement.
    let result = solve(&mut input, &mut { output });
    if let Err(error) = result {
        return complain(error).into();
    }
    // Only what has arrived counts, so that a terminal is not waited for.
    input.scanner.buffer.ended = true;
    if cfg!(debug_assertions) && input.read::<Vec<u8>>().is_ok() {
        complain(format!(
            "warning: {}",
            input.unexpected("no more input", "")
        ));
    }
    ExitCode::SUCCESS
}

/// Returns the exit status of a failure. Unlike `eprintln!`, it cannot panic.
fn complain(message: impl fmt::Display) -> u8 {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
    1
}
