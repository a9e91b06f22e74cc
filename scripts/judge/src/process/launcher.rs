//! A small process that runs jobs for a large one.
//!
//! A child's peak memory starts at its parent's size, so the figure is right only if the parent
//! is small. The launcher is this program, started again. It lives in its own process group, and
//! kills its job when its socket closes, so no job outlives the judge however that ends.

use super::interrupt;
use super::job::{Job, Limit, Limits, Run, TICK};
use crate::base::error::{Context, Error, Result};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

const ARGUMENT: &str = "--serve-as-launcher";
const LIMITS: [Option<Limit>; 5] = [
    None,
    Some(Limit::Cpu),
    Some(Limit::Wall),
    Some(Limit::Memory),
    Some(Limit::Output),
];

pub struct Launcher {
    process: Child,
    socket: BufReader<UnixStream>,
}

impl Launcher {
    pub fn start() -> Result<Self> {
        let start = || {
            let (ours, theirs) = UnixStream::pair()?;
            ours.set_read_timeout(Some(TICK * 5))?;
            let process = Command::new(std::env::current_exe()?)
                .arg(ARGUMENT)
                .stdin(OwnedFd::from(theirs))
                .stdout(Stdio::null())
                .process_group(0)
                .spawn()?;
            Ok(Self {
                process,
                socket: BufReader::new(ours),
            })
        };
        start().cannot("start", "the launcher")
    }

    /// A request is four paths and three limits, and a reply is one text. A NUL ends each.
    pub fn run(&mut self, job: &Job) -> Result<Run> {
        let Limits {
            cpu,
            memory_bytes,
            output_bytes,
        } = job.limits;
        let mut request = Vec::new();
        for path in [&job.program, &job.input, &job.output, &job.errors] {
            request.extend([path.as_os_str().as_bytes(), b"\0"].concat());
        }
        request.extend(format!("{} {memory_bytes} {output_bytes}\0", cpu.as_micros()).bytes());
        self.socket
            .get_ref()
            .write_all(&request)
            .cannot("reach", "the launcher")?;
        let mut reply = Vec::new();
        while let Err(error) = self.socket.read_until(0, &mut reply) {
            interrupt::check()?;
            if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) {
                return Err(error).cannot("reach", "the launcher");
            }
        }
        let Some((0, reply)) = reply.split_last() else {
            return Err(Error::setup("the launcher was killed"));
        };
        let reply = String::from_utf8_lossy(reply);
        let [status, exceeded, cpu, peak_bytes] =
            numbers(&reply).ok_or_else(|| Error::setup(&reply))?;
        let too_large = (peak_bytes > memory_bytes).then_some(Limit::Memory);
        Ok(Run {
            status: ExitStatus::from_raw(status as i32),
            exceeded: LIMITS[exceeded as usize].or(too_large),
            cpu: Duration::from_micros(cpu),
            peak_bytes,
        })
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(std::net::Shutdown::Both);
        let _ = self.process.wait();
    }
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
    while let Some(job) = next_job(&mut fields) {
        let reply = match job.run(&[], &|| is_closed(&socket)) {
            Ok(Run {
                status,
                exceeded,
                cpu,
                peak_bytes,
            }) => {
                let exceeded = LIMITS
                    .iter()
                    .position(|&limit| limit == exceeded)
                    .unwrap_or_default();
                format!(
                    "{} {exceeded} {} {peak_bytes}\0",
                    status.into_raw(),
                    cpu.as_micros()
                )
            }
            Err(error) => format!("{error}\0"),
        };
        (&socket).write_all(reply.as_bytes())?;
    }
    Ok(())
}

fn next_job(fields: &mut impl Iterator<Item = Vec<u8>>) -> Option<Job> {
    let mut path = || Some(OsString::from_vec(fields.next()?).into());
    let (program, input, output, errors) = (path()?, path()?, path()?, path()?);
    let [cpu, memory_bytes, output_bytes] = numbers(&String::from_utf8(fields.next()?).ok()?)?;
    let limits = Limits {
        cpu: Duration::from_micros(cpu),
        memory_bytes,
        output_bytes,
    };
    Some(Job {
        program,
        input,
        output,
        errors,
        limits,
    })
}

fn numbers<const N: usize>(text: &str) -> Option<[u64; N]> {
    let numbers: Option<Vec<u64>> = text.split(' ').map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}

/// No request arrives during a job, so anything but "would block" means the end.
fn is_closed(mut socket: &UnixStream) -> bool {
    let read = socket
        .set_nonblocking(true)
        .and_then(|()| socket.read(&mut [0]));
    let _ = socket.set_nonblocking(false);
    !read.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}
