//! Runs a compiler or another tool so that it can be stopped at once, with all that it started.

use super::interrupt::{self, Deferral};
use super::job::Abandoned;
use super::limits::TICK;
use super::parallel::while_ticking;
use super::sys;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Output, Stdio};

/// Like [`Command::output`]. It fails as `Interrupted` on Ctrl-C, or if the work is abandoned.
pub fn output(command: &mut Command, abandoned: Abandoned) -> io::Result<Output> {
    let _deferral = Deferral::new();
    let is_unwanted = || interrupt::is_pending() || abandoned();
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let child = command.process_group(0).spawn()?;
    let pid = child.id();
    let stop_if_unwanted = || {
        if is_unwanted() {
            sys::kill_group(pid);
        }
    };
    let output = while_ticking(TICK, stop_if_unwanted, || child.wait_with_output());
    if is_unwanted() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    output
}
