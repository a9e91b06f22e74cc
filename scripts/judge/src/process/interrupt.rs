//! Ctrl-C ends the tool at once, with the programs that it has started.
//!
//! Nothing is unwound. A launcher ends its job when the tool is gone, and the next command removes
//! the scratch folders.

use super::parallel::lock;
use super::sys;
use std::io::{self, Read, Write};
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, OnceLock};

/// The id of each running program, and the signal that ends it.
type Programs = Vec<(u32, i32)>;

static RUNNING: Mutex<Programs> = Mutex::new(Vec::new());
/// A signal handler may take no lock, so it only sends the signal's number to a thread.
static TO_THREAD: OnceLock<UnixStream> = OnceLock::new();

pub fn handle_signals() -> io::Result<()> {
    let (sender, mut receiver) = UnixStream::pair()?;
    TO_THREAD.get_or_init(|| sender);
    std::thread::Builder::new().spawn(move || {
        let mut number = [0];
        receiver.read_exact(&mut number).expect("the sender stays");
        // The lock is never released, so no thread can report a killed program as a failure.
        let _running = end_programs();
        sys::die_of(number[0].into());
    })?;
    for signal in [sys::SIGHUP, sys::SIGINT, sys::SIGTERM] {
        sys::on_signal(signal, pass_on);
    }
    sys::on_signal(sys::SIGXFSZ, let_the_write_fail);
    Ok(())
}

extern "C" fn pass_on(signal: i32) {
    let _ = TO_THREAD.get().map(|mut to| to.write(&[signal as u8]));
}

/// A write past `ulimit -f` is an error to report. Children would inherit an ignored signal.
extern "C" fn let_the_write_fail(_: i32) {}

/// Ctrl-C waits while the guard lives. Its holder may start no program.
pub fn postpone() -> MutexGuard<'static, Programs> {
    lock(&RUNNING)
}

/// Signals each running program. No other starts or is forgotten while the guard lives.
pub fn end_programs() -> MutexGuard<'static, Programs> {
    let running = postpone();
    for &(pid, signal) in running.iter() {
        sys::send_to_group(pid, signal);
    }
    running
}

/// Starts a program, which gets `signal` if the tool is interrupted before [`forget`] is called.
pub fn spawn(command: &mut Command, signal: i32) -> io::Result<Child> {
    let mut running = postpone();
    let child = command.spawn()?;
    running.push((child.id(), signal));
    Ok(child)
}

pub fn forget(pid: u32) {
    postpone().retain(|&(other, _)| other != pid);
}
