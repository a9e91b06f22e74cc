//! Runs a compiler or another tool so that an interrupt ends it, with all that it has started.

use super::{interrupt, sys};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};

pub struct Output {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

/// Does what [`Command::output`] does, and gives the streams as text.
pub fn output(command: &mut Command) -> io::Result<Output> {
    command.stdin(Stdio::null()).process_group(0);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = interrupt::spawn(command, sys::SIGKILL)?;
    let (pid, output) = (child.id(), child.wait_with_output());
    interrupt::forget(pid);
    output.map(|output| Output {
        status: output.status,
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    })
}
