//! BOJ 14550, Mario Party: Lagrangian relaxation, also known as the Aliens trick, in
//! O(N log(N·V)), where V is the largest |value|.
//!
//! The best total is concave in the number of turns. So charge a penalty for each turn, solve the
//! unlimited game in O(N), and search for the penalty at which the limit stops mattering.

#[macro_use]
extern crate shared_io;

mod board;

use board::{best_game, best_total, read_board};
use shared_io::at_end;

/// Reads the boards, and prints each answer.
fn main() {
    while let Some(board) = read_board() {
        let total = best_total(board.max_turns, |penalty| best_game(&board, penalty));
        println!("{total}");
        if at_end() {
            break;
        }
    }
}
