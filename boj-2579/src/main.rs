//! BOJ 2579, Climbing Stairs: dynamic programming with a rolling state, in O(N).
//!
//! A climb reaches a stair by a jump of two, or by one step from a stair that it jumped to.
//! So three totals are all that the stairs below leave behind, and no table is needed.

use shared_io::input;

/// The best totals of the climbs so far, by where they end. The ground is worth 0.
#[derive(Default)]
pub struct Totals {
    pub below_top: i64,
    pub jumped_to_top: i64,
    /// By a jump or by a step.
    pub on_top: i64,
}

impl Totals {
    /// The totals with one more stair on top. O(1).
    pub fn with_stair(self, score: i32) -> Self {
        let by_jump = self.below_top + i64::from(score);
        let by_step = self.jumped_to_top + i64::from(score);
        Self {
            below_top: self.on_top,
            jumped_to_top: by_jump,
            on_top: by_jump.max(by_step),
        }
    }
}

/// The best total of a climb that ends on the last stair. O(N) time, and O(1) memory.
pub fn best_total(scores: &[i32]) -> i64 {
    let mut totals = Totals::default();
    for &score in scores {
        totals = totals.with_stair(score);
    }
    totals.on_top
}

fn main() {
    input! { stairs: u32, scores: [i32; stairs] }
    println!("{}", best_total(&scores));
}
