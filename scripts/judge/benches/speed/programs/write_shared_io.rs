//! Writes integers with `shared-io`.

include!("numbers.rs");

fn main() -> std::process::ExitCode {
    shared_io::run(|_, output| {
        for_each_number(|number| output.line(number));
        Ok(())
    })
}
