//! BOJ 2579, Climbing Stairs: dynamic programming with a rolling state, in O(N) time and O(1) memory.
//!
//! A climb reaches a stair by a jump of two, or by one step from a stair that it jumped to.
//! So three totals are all that the stairs below leave behind, and no table is needed.

use shared_io::{Reader, Result, Writer};

const MAX_STAIRS: usize = 10_000_000;

/// The best totals so far. The ground is worth 0 and starts no run of stairs.
#[derive(Default)]
pub struct Climb {
    pub on_previous: i64,
    pub on_top: i64,
    /// The best total on the top stair that leaves out the previous one.
    pub jumped_to_top: i64,
}

impl Climb {
    /// Takes the next stair's score, and gives the totals with that stair on top. O(1).
    pub fn with_stair(self, score: i32) -> Self {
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

/// Reads the stairs, and prints the best total. O(N), and no score is stored.
fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let mut climb = Climb::default();
    for _ in 0..read_stair_count(input)? {
        climb = climb.with_stair(input.read()?);
    }
    output.line(climb.on_top);
    Ok(())
}

/// Gives N, or an error if it is so large that a total could overflow. O(1).
pub fn read_stair_count(input: &mut Reader) -> Result<usize> {
    match input.read()? {
        stairs @ 0..=MAX_STAIRS => Ok(stairs),
        stairs => Err(input.error(format!(
            "expected at most {MAX_STAIRS} stairs, found {stairs}"
        ))),
    }
}
