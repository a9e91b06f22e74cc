//! The totals that a climb carries along, and the count of its stairs.

use shared_io::fail;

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

/// Gives N, and refuses one so large that a total could overflow. O(1).
pub fn read_stair_count() -> usize {
    input! { stairs: usize }
    if stairs > MAX_STAIRS {
        fail(format!(
            "expected at most {MAX_STAIRS} stairs, found {stairs}"
        ));
    }
    stairs
}
