use crate::{Reader, Result, Writer};
use std::io::{self, Write};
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
    let mut input = Reader::new(io::stdin());
    // The writer is dropped, and so flushed, at the end of this statement.
    let result = solve(&mut input, &mut Writer::new(Stdout));
    if let Err(error) = result {
        let _ = writeln!(io::stderr(), "{error}");
        return ExitCode::FAILURE;
    }
    if cfg!(debug_assertions) {
        if let Some(unread) = input.leftover() {
            let _ = writeln!(io::stderr(), "warning: unread input: {unread}");
        }
    }
    ExitCode::SUCCESS
}

/// Ends the program when a write fails, so that a long print stops with its reader.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()) {
            Ok(()) => Ok(bytes.len()),
            Err(e) if e.kind() == io::ErrorKind::BrokenPipe => exit(0),
            Err(e) => {
                let _ = writeln!(io::stderr(), "cannot write the output: {e}");
                exit(1)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
