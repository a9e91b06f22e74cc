//! The system calls that std lacks, for 64-bit Linux and macOS.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_long};
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

#[cfg(not(all(
    any(target_os = "linux", target_os = "macos"),
    target_pointer_width = "64"
)))]
compile_error!("the tool runs on 64-bit Linux and macOS; on Windows, use WSL");

const MACOS: bool = cfg!(target_os = "macos");

pub const SIGHUP: c_int = 1;
pub const SIGINT: c_int = 2;
pub const SIGILL: c_int = 4;
pub const SIGTRAP: c_int = 5;
pub const SIGKILL: c_int = 9;
pub const SIGTERM: c_int = 15;
pub const SIGXFSZ: c_int = 25;
const RLIMIT_FSIZE: c_int = 1;
const RLIMIT_STACK: c_int = 3;

#[cfg(target_os = "macos")]
type Microseconds = i32;
#[cfg(not(target_os = "macos"))]
type Microseconds = i64;

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct TimeValue {
    seconds: i64,
    microseconds: Microseconds,
}

#[repr(C)]
#[derive(Default)]
struct Usage {
    user_and_system: [TimeValue; 2],
    max_resident: c_long,
    other_counters: [c_long; 13],
    /// Only musl's `struct rusage` has these.
    reserved: [c_long; 16],
}

/// A `siginfo_t`, which takes at most 128 bytes.
#[repr(C)]
#[derive(Default)]
struct SignalInfo {
    signal_and_error: [c_int; 2],
    code: c_int,
    rest: [u64; 14],
}

extern "C" {
    fn flock(file: c_int, operation: c_int) -> c_int;
    fn getrlimit(resource: c_int, soft_and_hard: *mut [u64; 2]) -> c_int;
    fn kill(pid: c_int, signal: c_int) -> c_int;
    fn setrlimit(resource: c_int, soft_and_hard: *const [u64; 2]) -> c_int;
    fn signal(signal: c_int, handler: usize) -> usize;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Usage) -> c_int;
    fn waitid(kind: c_int, id: u32, info: *mut SignalInfo, options: c_int) -> c_int;
    #[cfg(not(target_os = "macos"))]
    fn getpgid(pid: c_int) -> c_int;
    #[cfg(not(target_os = "macos"))]
    fn getpagesize() -> c_int;
    #[cfg(target_env = "gnu")]
    fn malloc_trim(bytes_to_keep: usize) -> c_int;
    #[cfg(target_os = "macos")]
    fn proc_listpgrppids(group: c_int, pids: *mut [u32; 256], bytes: c_int) -> c_int;
    #[cfg(target_os = "macos")]
    fn proc_pid_rusage(pid: c_int, flavor: c_int, info: *mut [u64; 12]) -> c_int;
    #[cfg(target_os = "macos")]
    fn mach_timebase_info(numerator_and_denominator: *mut [u32; 2]) -> c_int;
}

fn retry(mut call: impl FnMut() -> c_int) -> io::Result<()> {
    while call() == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

/// Returns the freed part of the heap to the system. glibc keeps it otherwise.
pub fn release_free_memory() {
    // SAFETY: the call touches only memory that is free.
    #[cfg(target_env = "gnu")]
    unsafe {
        malloc_trim(0)
    };
}

/// Makes the command start with this stack, and die of a signal past this CPU time or file size.
pub fn confine(command: &mut Command, cpu_seconds: u64, stack_bytes: u64, file_bytes: u64) {
    const RLIMIT_CPU: c_int = 0;
    const RLIMIT_CORE: c_int = 4;
    // Linux ignores a limit of 0 for a core dump that is piped, as on WSL, and honours 1.
    const NO_CORE: u64 = if MACOS { 0 } else { 1 };
    let set = |resource, wanted: u64| {
        let most = hard_limit(resource);
        // SAFETY: two `u64` are a `struct rlimit`, and they outlive the call.
        retry(|| unsafe { setrlimit(resource, &[wanted.min(most), most]) })
    };
    let in_child = move || {
        // macOS may refuse a stack, and the program then runs with the usual one.
        let _ = set(RLIMIT_STACK, stack_bytes);
        set(RLIMIT_CPU, cpu_seconds)?;
        set(RLIMIT_FSIZE, file_bytes)?;
        set(RLIMIT_CORE, NO_CORE)
    };
    // SAFETY: between fork and exec, the closure only makes system calls. It takes no lock and
    // allocates nothing.
    unsafe { command.pre_exec(in_child) };
}

pub fn max_file_bytes() -> u64 {
    hard_limit(RLIMIT_FSIZE)
}

pub fn max_stack_bytes() -> u64 {
    hard_limit(RLIMIT_STACK)
}

/// No child can be given more than this.
fn hard_limit(resource: c_int) -> u64 {
    let mut limits = [u64::MAX; 2];
    // SAFETY: two `u64` are a `struct rlimit`, and they outlive the call.
    unsafe { getrlimit(resource, &mut limits) };
    limits[1]
}

/// Waits for a child to end, and leaves it unreaped so that its id cannot be reused yet.
pub fn await_end(pid: u32) -> io::Result<()> {
    const P_PID: c_int = 1;
    const WEXITED: c_int = 4;
    const WNOWAIT: c_int = if MACOS { 0x20 } else { 0x0100_0000 };
    const CLD_EXITED: c_int = 1;
    const CLD_DUMPED: c_int = 3;
    loop {
        let mut info = SignalInfo::default();
        // SAFETY: `SignalInfo` has the start and the size of a `siginfo_t`.
        retry(|| unsafe { waitid(P_PID, pid, &mut info, WEXITED | WNOWAIT) })?;
        if (CLD_EXITED..=CLD_DUMPED).contains(&info.code) {
            return Ok(());
        }
        // macOS also returns, at once, for a child that is only stopped.
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Gives a child's status, and the most that it has used.
pub fn reap(pid: u32) -> io::Result<(ExitStatus, Sample)> {
    let (mut status, mut usage) = (0, Usage::default());
    // SAFETY: `Usage` has the layout of `struct rusage`, and both places outlive the call.
    retry(|| unsafe { wait4(pid as c_int, &mut status, 0, &mut usage) })?;
    let times = usage
        .user_and_system
        .map(|time| Duration::new(time.seconds as u64, time.microseconds as u32 * 1000));
    let unit = if MACOS { 1 } else { 1024 };
    let used = Sample {
        cpu: times[0] + times[1],
        resident_bytes: usage.max_resident as u64 * unit,
        is_runnable: false,
    };
    Ok((ExitStatus::from_raw(status), used))
}

/// What a process has used so far.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// This is never more than [`reap`] reports later.
    pub cpu: Duration,
    pub resident_bytes: u64,
    /// This is set if a thread of it is known to be on a processor, or waiting for one. Only
    /// [`sample_group`] looks.
    pub is_runnable: bool,
}

impl Sample {
    /// Adds up what two processes have used.
    pub fn with(self, other: Self) -> Self {
        Self {
            cpu: self.cpu + other.cpu,
            resident_bytes: self.resident_bytes + other.resident_bytes,
            is_runnable: self.is_runnable || other.is_runnable,
        }
    }
}

#[cfg(not(target_os = "macos"))]
pub fn sample(pid: u32) -> Option<Sample> {
    const MILLISECONDS_PER_TICK: u64 = 10;
    // Field 21 is the resident pages. 11 to 14 are the user and the system time, of the process and
    // of the children that it has reaped.
    let fields = fields_after_name(format!("/proc/{pid}").into())?;
    let fields: Vec<_> = fields.split(' ').collect();
    let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
    let ticks: u64 = (11..15).map(number).sum::<Option<_>>()?;
    // SAFETY: the call touches no memory.
    let page_bytes = unsafe { getpagesize() } as u64;
    Some(Sample {
        cpu: Duration::from_millis(ticks * MILLISECONDS_PER_TICK),
        resident_bytes: number(21)? * page_bytes,
        is_runnable: false,
    })
}

/// Gives the status line of the process or thread that has this folder. It starts with the state.
#[cfg(not(target_os = "macos"))]
fn fields_after_name(folder: std::path::PathBuf) -> Option<String> {
    let stat = std::fs::read(folder.join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    Some(stat.rsplit_once(") ")?.1.to_owned())
}

#[cfg(not(target_os = "macos"))]
fn is_runnable(pid: u32) -> bool {
    let threads = std::fs::read_dir(format!("/proc/{pid}/task"));
    let threads = threads.into_iter().flatten().flatten();
    let mut states = threads.filter_map(|thread| fields_after_name(thread.path()));
    states.any(|fields| fields.starts_with(['R', 'D']))
}

/// On macOS, only CPU time shows that a process works.
#[cfg(target_os = "macos")]
fn is_runnable(_pid: u32) -> bool {
    false
}

#[cfg(target_os = "macos")]
pub fn sample(pid: u32) -> Option<Sample> {
    let (mut info, mut tick) = ([0; 12], [1; 2]);
    // SAFETY: flavor 0 fills a `rusage_info_v0`: a 16-byte id and ten `u64`.
    retry(|| unsafe { proc_pid_rusage(pid as c_int, 0, &mut info) }).ok()?;
    // SAFETY: two `u32` are a `struct mach_timebase_info`.
    unsafe { mach_timebase_info(&mut tick) };
    let [_, _, user_ticks, system_ticks, _, _, _, _, resident_bytes, ..] = info;
    let nanoseconds = (user_ticks + system_ticks) * u64::from(tick[0]) / u64::from(tick[1]);
    Some(Sample {
        cpu: Duration::from_nanos(nanoseconds),
        resident_bytes,
        is_runnable: false,
    })
}

/// Gives what a process group's live members have used, together.
pub fn sample_group(leader: u32) -> Sample {
    let members = members(leader);
    let samples = members.iter().copied().filter_map(sample);
    let mut total = samples.fold(Sample::default(), Sample::with);
    total.is_runnable = members.into_iter().any(is_runnable);
    total
}

#[cfg(not(target_os = "macos"))]
fn members(group: u32) -> Vec<u32> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    // SAFETY: the call touches no memory.
    pids.filter(|&pid| unsafe { getpgid(pid as c_int) } == group as c_int)
        .collect()
}

#[cfg(target_os = "macos")]
fn members(group: u32) -> Vec<u32> {
    let mut pids = [0; 256];
    // SAFETY: it writes at most the bytes that the array has.
    unsafe { proc_listpgrppids(group as c_int, &mut pids, 4 * 256) };
    pids.into_iter().filter(|&pid| pid != 0).collect()
}

pub fn send(pid: u32, signal: c_int) {
    // SAFETY: the call touches no memory.
    unsafe { kill(pid as c_int, signal) };
}

pub fn is_gone(pid: u32) -> bool {
    const ESRCH: c_int = 3;
    // SAFETY: the call touches no memory, and signal 0 is never sent.
    retry(|| unsafe { kill(pid as c_int, 0) })
        .is_err_and(|error| error.raw_os_error() == Some(ESRCH))
}

/// Signals an unreaped child, and the process group that it leads if it has one.
pub fn send_to_group(leader: u32, signal: c_int) {
    // SAFETY: the call touches no memory.
    unsafe { kill(-(leader as c_int), signal) };
    send(leader, signal);
}

/// Waits for an exclusive lock on the file. Closing the file releases it.
pub fn lock(file: &File) -> io::Result<()> {
    const LOCK_EX: c_int = 2;
    // SAFETY: the descriptor is open, and the call touches no memory.
    retry(|| unsafe { flock(file.as_raw_fd(), LOCK_EX) })
}

/// Handles a signal, unless the process was started with it ignored. The handler may take no
/// lock, and may not allocate.
pub fn on_signal(number: c_int, handler: extern "C" fn(c_int)) {
    const IGNORE: usize = 1;
    // SAFETY: the handler has the C signature, and keeps to what is safe in a handler.
    unsafe {
        if signal(number, handler as usize) == IGNORE {
            signal(number, IGNORE);
        }
    }
}

/// Lets the signal do what it does by default, so that the shell sees how the process ended.
pub fn die_of(number: c_int) {
    const DEFAULT: usize = 0;
    // SAFETY: restoring the default action touches no memory of ours.
    unsafe { signal(number, DEFAULT) };
    send(std::process::id(), number);
}
