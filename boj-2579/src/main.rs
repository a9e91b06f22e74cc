//! BOJ 2579, Climbing Stairs: dynamic programming with a rolling state, in O(N) time and O(1) memory.
//!
//! A climb reaches a stair by a jump of two, or by one step from a stair that it jumped to.
//! So three totals are all that the stairs below leave behind, and no table is needed.

#[macro_use]
extern crate shared_io;

mod climb;

use climb::{read_stair_count, Climb};

/// Reads the stairs, and prints the best total. O(N), and no score is stored.
fn main() {
    let mut climb = Climb::default();
    for _ in 0..read_stair_count() {
        input! { score: i32 }
        climb = climb.with_stair(score);
    }
    println!("{}", climb.on_top);
}
