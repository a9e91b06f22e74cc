//! Finds the interpreter for a Python file, and checks the file's syntax.

use crate::base::error::{Context, Error, Result};
use crate::base::text::shown;
use crate::process::job::Program;
use crate::process::tool;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

/// This also prints the real interpreter's path. `python3` may be a version manager's script, which
/// takes longer than a whole run of a helper.
const CHECK_AND_LOCATE: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
print(sys.executable)";

/// Gives the program that runs the file, or else its syntax error.
pub fn prepare(source: &Path) -> Result<Result<Program, Vec<String>>> {
    let mut python = Command::new("python3");
    let output = match tool::output(python.args(["-c", CHECK_AND_LOCATE]).arg(source)) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(Error::setup(format!(
                "{} needs Python, and there is no `python3`: install it",
                shown(source)
            )));
        }
        output => output.cannot("run", "python3")?,
    };
    Ok(match output.status.success() {
        // `-B` leaves no cache folder beside the user's files.
        true => Ok(Program::at(output.stdout.trim_end()).with([Path::new("-B"), source])),
        false => Err(vec![output.stderr.trim_end().to_owned()]),
    })
}
