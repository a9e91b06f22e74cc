//! The launcher: a small child process that starts the tool's jobs.
//!
//! A child's peak memory starts at its parent's size, so the figure is right only if the parent
//! is small. The launcher is this program, started again. It lives in its own process group, and
//! kills its job when its stdin closes, so no job outlives the tool however that ends.
//!
//! Its stdout is a socket. A request there is two messages: a job, and its interactor or nothing.
//! The reply is numbers, or else an error's text.

use super::dialogue::{converse, Dialogue};
use super::interrupt;
use super::job::{Job, Program};
use super::limits::{Limit, Limits, Run, TICK};
use super::transcript::Transcript;
use crate::base::error::{Context, Error, Result};
use crate::base::files::{create_anew, Scratch};
use std::ffi::OsStr;
use std::io::{self, BufWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{self, Child, ChildStdin, Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, thread};

const ARGUMENT: &str = "--serve-as-launcher";

/// Runs one job at a time through a launcher, and has a folder for the jobs' files.
pub struct Worker {
    launcher: Child,
    socket: UnixStream,
    pub folder: Scratch,
    /// The CPU time of all its jobs. A job that was stopped for being idle counts with the time that it waited.
    pub time_used: Duration,
}

/// The launcher's stdin. Once this is dropped, the launcher kills every job.
pub type Lifeline = ChildStdin;

impl Worker {
    /// This program has to call [`serve_if_asked`].
    pub fn new(parent_folder: &Path) -> Result<Self> {
        let (socket, theirs) = UnixStream::pair().cannot("start", "the launcher")?;
        let mut command = Command::new(this_program()?);
        command.arg(ARGUMENT).process_group(0);
        command.stdin(Stdio::piped()).stdout(OwnedFd::from(theirs));
        Ok(Self {
            folder: Scratch::inside(parent_folder)?,
            launcher: command.spawn().cannot("start", "the launcher")?,
            socket,
            time_used: Duration::ZERO,
        })
    }

    /// Lets another thread end this worker's jobs.
    pub fn take_lifeline(&mut self) -> Option<Lifeline> {
        self.launcher.stdin.take()
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        let run = to_run(&self.ask([from_job(job), Vec::new()])?);
        self.time_used += run.cost(job.limits);
        Ok(run)
    }

    /// The transcript goes to the solution's output file.
    pub fn converse(&mut self, solution: &Job, interactor: &Job) -> Result<Dialogue> {
        let reply = self.ask([solution, interactor].map(from_job))?;
        let dialogue = Dialogue {
            solution: to_run(&reply),
            interactor: to_run(&reply[4..]),
            input_ended: reply[8] == 1,
        };
        self.time_used += dialogue.solution.cost(solution.limits) + dialogue.interactor.cpu;
        Ok(dialogue)
    }

    fn ask(&mut self, request: [Vec<u8>; 2]) -> Result<Vec<u64>> {
        let killed = |_| Error::setup("the launcher was killed");
        for message in request {
            send(&mut self.socket, &message).map_err(killed)?;
        }
        let reply = receive(&mut self.socket).map_err(killed)?;
        let reply = String::from_utf8_lossy(&reply);
        numbers(&reply).ok_or_else(|| Error::setup(reply))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        let _ = self.launcher.wait();
    }
}

pub fn this_program() -> Result<PathBuf> {
    env::current_exe().cannot("find", "this program")
}

/// A program that has workers calls this first. In a launcher, it does not return.
pub fn serve_if_asked() {
    if env::args_os().nth(1).is_some_and(|word| word == ARGUMENT) {
        thread::spawn(end_jobs_with_the_tool);
        let _ = serve();
        process::exit(0);
    }
}

fn end_jobs_with_the_tool() {
    let _ = io::stdin().read(&mut [0]);
    // A job that was asked for just before the end may still be starting.
    loop {
        drop(interrupt::end_programs());
        thread::sleep(TICK);
    }
}

/// Serves until the socket closes.
fn serve() -> io::Result<()> {
    let socket = &mut UnixStream::from(io::stdout().as_fd().try_clone_to_owned()?);
    while let Some(job) = to_job(&receive(socket)?) {
        let reply = match perform(&job, to_job(&receive(socket)?)) {
            Ok(numbers) => Vec::from_iter(numbers.iter().map(u64::to_string)).join(" "),
            Err(error) => error.message,
        };
        send(socket, reply.as_bytes())?;
    }
    Ok(())
}

fn perform(job: &Job, interactor: Option<Job>) -> Result<Vec<u64>> {
    let Some(interactor) = interactor else {
        return job.run().map(from_run);
    };
    let transcript = Transcript::new(BufWriter::new(create_anew(&job.output)?));
    let dialogue = converse(job.command()?, job.limits, &interactor, transcript)?;
    let [solution, interactor] = [dialogue.solution, dialogue.interactor].map(from_run);
    Ok([solution, interactor, vec![dialogue.input_ended.into()]].concat())
}

/// A message is its length in 8 bytes, and then its bytes.
fn send(socket: &mut UnixStream, message: &[u8]) -> io::Result<()> {
    socket.write_all(&[&(message.len() as u64).to_le_bytes(), message].concat())
}

fn receive(socket: &mut UnixStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 8];
    socket.read_exact(&mut length)?;
    let mut message = vec![0; u64::from_le_bytes(length) as usize];
    socket.read_exact(&mut message).map(|()| message)
}

/// Gives a job's limits, its paths and its arguments, with a NUL between any two.
fn from_job(job: &Job) -> Vec<u8> {
    let (Program { path, arguments }, limits) = (&job.program, job.limits);
    let [memory, stack, output] = [limits.memory_bytes, limits.stack_bytes, limits.output_bytes];
    let numbers = format!("{} {memory} {stack} {output}", limits.cpu.as_micros());
    let mut fields = vec![numbers.as_bytes()];
    let paths = [&job.folder, &job.input, &job.output, &job.errors, path];
    fields.extend(paths.map(|path| path.as_os_str().as_bytes()));
    fields.extend(arguments.iter().map(|word| word.as_bytes()));
    fields.join(&0)
}

fn to_job(message: &[u8]) -> Option<Job> {
    let mut fields = message.split(|&byte| byte == 0).map(OsStr::from_bytes);
    let [cpu, memory_bytes, stack_bytes, output_bytes]: [u64; 4] =
        numbers(fields.next()?.to_str()?)?.try_into().ok()?;
    Some(Job {
        folder: fields.next()?.into(),
        input: fields.next()?.into(),
        output: fields.next()?.into(),
        errors: fields.next()?.into(),
        program: Program::at(fields.next()?).with(fields),
        limits: Limits {
            cpu: Duration::from_micros(cpu),
            memory_bytes,
            stack_bytes,
            output_bytes,
        },
    })
}

fn from_run(run: Run) -> Vec<u64> {
    vec![
        run.status.into_raw() as u64,
        run.exceeded.map_or(u64::MAX, |limit| limit as u64),
        run.cpu.as_micros() as u64,
        run.peak_bytes,
    ]
}

fn to_run(numbers: &[u64]) -> Run {
    Run {
        status: ExitStatus::from_raw(numbers[0] as i32),
        exceeded: Limit::ALL.get(numbers[1] as usize).copied(),
        cpu: Duration::from_micros(numbers[2]),
        peak_bytes: numbers[3],
    }
}

fn numbers(text: &str) -> Option<Vec<u64>> {
    text.split(' ').map(|word| word.parse().ok()).collect()
}
