//! Commands that go on running, and what they leave behind.

use super::ran::{run, Ran};
use super::sandbox::{Sandbox, JUDGE};
use std::fs::File;
use std::path::Path;
use std::process::Child;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);

fn happens(condition: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !condition() && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    condition()
}

#[track_caller]
pub fn wait_until(condition: impl Fn() -> bool) {
    assert!(happens(condition), "it did not happen");
}

fn kill(sandbox: &Sandbox, signal: &str, id: &str) -> bool {
    let killed = run(sandbox
        .command("sh")
        .args(["-c", r#"kill "$0" "$1""#, signal, id]));
    killed.code == Some(0)
}

/// Waits for the end of each process in the file `ids`. A zombie counts as gone: in a container,
/// nobody may reap it.
#[track_caller]
pub fn assert_all_end(sandbox: &Sandbox) {
    let is_zombie = |id| {
        std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| stat.contains(") Z "))
    };
    let ids = sandbox.read("ids");
    assert!(!ids.is_empty());
    wait_until(|| {
        ids.lines()
            .all(|id| !kill(sandbox, "-0", id) || is_zombie(id))
    });
}

/// The tool, with both its streams in one file.
pub struct Background<'a> {
    sandbox: &'a Sandbox,
    process: Child,
    /// How much of the file has been handed out.
    seen: usize,
}

impl<'a> Background<'a> {
    pub fn start(sandbox: &'a Sandbox, arguments: &str) -> Self {
        Self::of(sandbox, Path::new(JUDGE), arguments)
    }

    pub fn of(sandbox: &'a Sandbox, program: &Path, arguments: &str) -> Self {
        let log = File::create(sandbox.root.join(".log")).unwrap();
        let mut command = sandbox.command(program);
        command
            .args(arguments.split(' '))
            .stdout(log.try_clone().unwrap())
            .stderr(log);
        Self {
            sandbox,
            process: command.spawn().unwrap(),
            seen: 0,
        }
    }

    /// Waits for a new line with this text, and gives what is new up to that line's end.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> Ran {
        let new = || self.sandbox.read(".log").split_off(self.seen);
        let end = |log: &str| {
            let start = log.find(text)?;
            Some(start + log[start..].find('\n')? + 1)
        };
        assert!(
            happens(|| end(&new()).is_some()),
            "expected {text:?} in\n{}",
            new()
        );
        let mut stdout = new();
        stdout.truncate(end(&stdout).unwrap());
        self.seen += stdout.len();
        Ran {
            code: None,
            stdout,
            stderr: String::new(),
        }
    }

    pub fn signal(&self, signal: &str) {
        assert!(kill(self.sandbox, signal, &self.process.id().to_string()));
    }

    /// SIGTERM takes the way of Ctrl-C, which a test that runs in the background has to ignore.
    pub fn interrupt(self) -> Ran {
        self.stop_with("-TERM")
    }

    /// Gives what is new.
    pub fn stop_with(self, signal: &str) -> Ran {
        self.signal(signal);
        self.wait()
    }

    /// Waits for its end, and gives what is new.
    pub fn wait(mut self) -> Ran {
        Ran {
            code: self.process.wait().unwrap().code(),
            stdout: self.sandbox.read(".log").split_off(self.seen),
            stderr: String::new(),
        }
    }
}

impl Drop for Background<'_> {
    fn drop(&mut self) {
        if let Ok(None) = self.process.try_wait() {
            kill(self.sandbox, "-TERM", &self.process.id().to_string());
            let _ = self.process.wait();
        }
    }
}
