//! BOJ 2579, Climbing Stairs: O(N) time, constant memory.
//!
//! A climb reaches a stair by a jump of two, or by one step from a stair that it jumped to.
//! So three totals are all that the stairs below leave behind.

use shared_io::{Reader, Result, Writer};

const MAX_STAIRS: usize = 10_000_000;

/// The best totals so far. The ground is worth 0 and starts no run of stairs.
#[derive(Default)]
struct Climb {
    on_previous: i64,
    on_top: i64,
    /// The best total on the top stair that leaves out the previous one.
    jumped_to_top: i64,
}

impl Climb {
    fn with_stair(self, score: i32) -> Self {
        let by_jump = self.on_previous + i64::from(score);
        let by_step = self.jumped_to_top + i64::from(score);
        Self {
            on_previous: self.on_top,
            on_top: by_jump.max(by_step),
            jumped_to_top: by_jump,
        }
    }
}

fn main() -> std::process::ExitCode {
    shared_io::run(solve)
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let stairs: usize = input.read()?;
    if stairs > MAX_STAIRS {
        return Err(input.error(format!(
            "expected at most {MAX_STAIRS} stairs, found {stairs}"
        )));
    }
    let mut climb = Climb::default();
    for _ in 0..stairs {
        climb = climb.with_stair(input.read()?);
    }
    output.line(climb.on_top);
    Ok(())
}
