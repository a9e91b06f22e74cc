//! Runs a compiler or another tool so that an interrupt ends it, with all that it has started.

use super::{interrupt, sys};
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};

/// Does what [`Command::output`] does.
pub fn output(command: &mut Command) -> io::Result<Output> {
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let child = interrupt::spawn(command.process_group(0), sys::SIGKILL)?;
    let pid = child.id();
    let output = child.wait_with_output();
    interrupt::forget(pid);
    output
}
