use super::call::{Call, Command};
use crate::base::error::{Context, Error, Result, Status};
use crate::problem::workspace::cargo;

pub const COMMAND: Command = Command {
    name: "bench",
    summary: "Measure the figures that the READMEs quote",
    synopsis: "",
    help: "Runs scripts/judge/benches/speed, and any benchmark named speed of your own. It takes about ten minutes.\n\
           A missed target is marked, and does not change the exit status.",
    max_operands: 0,
    options: &[],
    switches: &[],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let mut command = cargo(&call.workspace()?.root);
    command.args(["bench", "--quiet", "--workspace", "--bench", "speed"]);
    match command.status().cannot("run", "cargo")?.success() {
        true => Ok(Status::Passed),
        false => Err(Error::setup("a benchmark could not run")),
    }
}
