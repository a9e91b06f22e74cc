//! Everything that is printed goes through here, and is escaped on the way.

use crate::base::text::escape;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

fn escaped_lines(text: impl Display) -> String {
    text.to_string()
        .split('\n')
        .map(|line| escape(line) + "\n")
        .collect()
}

/// Prints on stdout. A closed pipe is no reason to stop, as the exit status still counts.
pub fn say(text: impl Display) {
    let _ = io::stdout().write_all(escaped_lines(text).as_bytes());
}

/// Prints on stderr.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(escaped_lines(text).as_bytes());
}

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
}

/// Prints a line whose middle part is coloured on a terminal.
pub fn say_coloured(start: &str, colour: Colour, middle: &str, end: &str) {
    let is_wanted = std::env::var_os("NO_COLOR").map_or(true, |value| value.is_empty());
    let (on, off) = match is_wanted && is_capable(&io::stdout()) {
        true => (format!("\x1b[1;{}m", colour as u8), "\x1b[0m"),
        false => (String::new(), ""),
    };
    let _ = writeln!(
        io::stdout(),
        "{}{on}{}{off}{}",
        escape(start),
        escape(middle),
        escape(end)
    );
}

fn is_capable(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("TERM").map_or(true, |term| term != "dumb")
}

/// A line on stderr that a terminal overwrites in place. Elsewhere, a line every few seconds.
pub struct Progress {
    on_terminal: bool,
    last_shown: Instant,
    width: usize,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            on_terminal: is_capable(&io::stderr()),
            last_shown: Instant::now(),
            width: 0,
        }
    }

    pub fn show(&mut self, status: impl Display) {
        let interval = Duration::from_millis(if self.on_terminal { 100 } else { 5000 });
        let is_erased = self.on_terminal && self.width == 0;
        if !is_erased && self.last_shown.elapsed() < interval {
            return;
        }
        self.last_shown = Instant::now();
        if !self.on_terminal {
            return note(status);
        }
        self.erase();
        let status = escape(&status.to_string());
        self.width = crate::base::text::width(&status);
        let _ = write!(io::stderr(), "{status}");
    }

    /// Call it before printing anything else.
    pub fn erase(&mut self) {
        if self.width > 0 {
            let _ = write!(
                io::stderr(),
                "\r{}\r",
                " ".repeat(std::mem::take(&mut self.width))
            );
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}
