//! An interactive program, which `tests/process.rs` talks to. It needs no flush.

use shared_io::{Reader, Result, Writer};

fn main() -> std::process::ExitCode {
    shared_io::run(serve)
}

fn serve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    while !input.at_end()? {
        match input.word()? {
            "sum" => {
                let count = input.read()?;
                output.put("= ");
                output.line(input.vec::<i128>(count)?.iter().sum::<i128>());
            }
            "echo" => output.line(input.read_line()?),
            "count" => (1..=input.read::<u64>()?).for_each(|number| output.line(number)),
            "quit" => break,
            "exit" => {
                output.line("bye");
                output.exit();
            }
            "std-exit" => {
                output.line("bye");
                std::process::exit(0);
            }
            _ => return Err(input.error("unknown command")),
        }
    }
    Ok(())
}
