//! A small process that runs jobs for a large one.
//!
//! A child's peak memory starts at its parent's size, so the figure is right only if the parent
//! is small. The launcher is this program, started again. It lives in its own process group, and
//! kills its job when its socket closes, so no job outlives the tool however that ends.

use super::dialogue::{converse, Dialogue};
use super::job::{Abandoned, Job, Program};
use super::limits::{Limit, Limits, Run};
use super::transcript::Transcript;
use crate::base::error::{Context, Error, Result};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

const ARGUMENT: &str = "--serve-as-launcher";

pub struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Launcher {
    /// This program has to call [`serve_if_asked`].
    pub fn start() -> Result<Self> {
        let program = this_program()?;
        let start = || {
            let (ours, theirs) = UnixStream::pair()?;
            let mut command = Command::new(program);
            command
                .arg(ARGUMENT)
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null());
            Ok(Self {
                process: command.process_group(0).spawn()?,
                socket: BufReader::new(ours),
            })
        };
        start().cannot("start", "the launcher")
    }

    pub fn run(&mut self, job: &Job) -> Result<Run> {
        Ok(to_run(&self.ask(&[job])?))
    }

    /// The transcript goes to the solution's output file.
    pub fn converse(&mut self, solution: &Job, interactor: &Job) -> Result<Dialogue> {
        let reply = self.ask(&[solution, interactor])?;
        Ok(Dialogue {
            solution: to_run(&reply),
            interactor: to_run(&reply[4..]),
            input_ended: reply[8] == 1,
        })
    }

    /// A request is the number of jobs and their fields. A reply is numbers, or an error's message.
    /// A NUL ends each of these.
    fn ask(&mut self, jobs: &[&Job]) -> Result<Vec<u64>> {
        let socket = &mut self.socket;
        let mut request = format!("{}\0", jobs.len()).into_bytes();
        for field in jobs.iter().copied().flat_map(fields_of) {
            request.extend(field.as_bytes().iter().chain(b"\0"));
        }
        socket
            .get_ref()
            .write_all(&request)
            .cannot("reach", "the launcher")?;
        let mut reply = Vec::new();
        socket
            .read_until(0, &mut reply)
            .cannot("reach", "the launcher")?;
        let Some((0, reply)) = reply.split_last() else {
            return Err(Error::setup("the launcher was killed"));
        };
        numbers(reply).ok_or_else(|| Error::setup(String::from_utf8_lossy(reply)))
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.process.wait();
    }
}

pub fn this_program() -> Result<std::path::PathBuf> {
    std::env::current_exe().cannot("find", "this program")
}

/// A program that starts launchers calls this first. In a launcher, it does not return.
pub fn serve_if_asked() {
    if std::env::args_os()
        .nth(1)
        .is_some_and(|argument| argument == ARGUMENT)
    {
        std::process::exit(i32::from(serve().is_err()));
    }
}

fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut fields = BufReader::new(&socket).split(0).map_while(io::Result::ok);
    while let Some(jobs) = next_request(&mut fields) {
        let reply = match perform(&jobs, &|| is_closed(&socket)) {
            Ok(numbers) => Vec::from_iter(numbers.iter().map(u64::to_string)).join(" "),
            Err(error) => error.message,
        };
        (&socket).write_all(format!("{reply}\0").as_bytes())?;
    }
    Ok(())
}

fn perform(jobs: &[Job], abandoned: Abandoned) -> Result<Vec<u64>> {
    let [solution, interactor] = jobs else {
        return Ok(from_run(jobs[0].run(abandoned)?));
    };
    let file = File::create(&solution.output).cannot("write", &solution.output)?;
    let sides = [
        (solution.command()?, solution.limits),
        (interactor.command()?, interactor.limits),
    ];
    let dialogue = converse(sides, Transcript::new(BufWriter::new(file)), abandoned)?;
    let mut reply = [dialogue.solution, dialogue.interactor]
        .map(from_run)
        .concat();
    reply.push(dialogue.input_ended.into());
    Ok(reply)
}

fn fields_of(job: &Job) -> Vec<OsString> {
    let Program { path, arguments } = &job.program;
    let Limits {
        cpu,
        memory_bytes,
        stack_bytes,
        output_bytes,
    } = job.limits;
    let (cpu, count) = (cpu.as_micros(), arguments.len());
    let numbers = format!("{cpu} {memory_bytes} {stack_bytes} {output_bytes} {count}");
    let paths = [path, &job.folder, &job.input, &job.output, &job.errors].map(OsString::from);
    [&[numbers.into()][..], &paths, arguments].concat()
}

fn next_request(fields: &mut impl Iterator<Item = Vec<u8>>) -> Option<Vec<Job>> {
    let count = numbers(&fields.next()?)?[0];
    (0..count).map(|_| next_job(fields)).collect()
}

fn next_job(fields: &mut impl Iterator<Item = Vec<u8>>) -> Option<Job> {
    let [cpu, memory_bytes, stack_bytes, output_bytes, argument_count]: [u64; 5] =
        numbers(&fields.next()?)?.try_into().ok()?;
    let mut words = fields.map(OsString::from_vec);
    let mut path = || words.next().map(Into::into);
    let (path, folder, input, output, errors) = (path()?, path()?, path()?, path()?, path()?);
    let program = Program {
        path,
        arguments: words.take(argument_count as usize).collect(),
    };
    let limits = Limits {
        cpu: Duration::from_micros(cpu),
        memory_bytes,
        stack_bytes,
        output_bytes,
    };
    Some(Job {
        program,
        folder,
        input,
        output,
        errors,
        limits,
    })
}

fn from_run(run: Run) -> Vec<u64> {
    vec![
        run.status.into_raw() as u64,
        run.exceeded.map_or(0, |limit| limit as u64 + 1),
        run.cpu.as_micros() as u64,
        run.peak_bytes,
    ]
}

fn to_run(numbers: &[u64]) -> Run {
    Run {
        status: ExitStatus::from_raw(numbers[0] as i32),
        exceeded: (numbers[1] as usize)
            .checked_sub(1)
            .map(|number| Limit::ALL[number]),
        cpu: Duration::from_micros(numbers[2]),
        peak_bytes: numbers[3],
    }
}

fn numbers(text: &[u8]) -> Option<Vec<u64>> {
    std::str::from_utf8(text)
        .ok()?
        .split(' ')
        .map(|word| word.parse().ok())
        .collect()
}

/// No request arrives during a job, so anything but "would block" means the end.
fn is_closed(mut socket: &UnixStream) -> bool {
    let read = socket
        .set_nonblocking(true)
        .and_then(|()| socket.read(&mut [0]));
    let _ = socket.set_nonblocking(false);
    !read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}
