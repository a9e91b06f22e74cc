//! BOJ 11062, Card Game: peak fusion on a stack, and then a greedy game, in O(N) for each game.
//!
//! Neighbours x, m, y with m >= x and m >= y are taken in one run by either player, so they play
//! as one card worth x - m + y. With every such peak fused, the row falls and then rises, and the
//! larger end is the best move. Tomasz Idziaszek calls these the fusion and the greedy principle.

#[macro_use]
extern crate shared_io;

mod game;

use game::{first_player_sum, read_count};
use shared_io::read;

/// Reads the games, and prints each answer. One row serves them all.
fn main() {
    let mut row = Vec::new();
    for _ in 0..read_count("games") {
        row.clear();
        row.extend((0..read_count("cards")).map(|_| i64::from(read::<i32>())));
        println!("{}", first_player_sum(&mut row));
    }
}
