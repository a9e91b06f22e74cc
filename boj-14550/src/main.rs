//! BOJ 14550, Mario Party: Lagrangian relaxation, also known as the Aliens trick, in
//! O(N log(N·V)), where V is the largest |value|.
//!
//! The best total is concave in the number of turns. So charge a penalty for each turn, solve the
//! unlimited game in O(N), and search for the penalty at which the limit stops mattering.

use shared_io::{at_end, fail, input};
use std::cmp::Reverse;

/// No two totals differ by this much, so under it the best game has the fewest turns.
pub const PROHIBITIVE_PENALTY: i64 = i64::MAX;

#[derive(Clone, Copy)]
pub struct Game {
    pub total: i64,
    pub turns: usize,
}

/// The best total within `max_turns`. `play` gives the best game for a penalty.
/// It is a secant search, and plays O(log(N·V)) games.
pub fn best_total(max_turns: usize, mut play: impl FnMut(i64) -> Game) -> i64 {
    let mut long = play(0);
    if long.turns <= max_turns {
        return long.total;
    }
    let mut short = play(PROHIBITIVE_PENALTY);
    // Each is the best of its length, and short.turns <= max_turns < long.turns.
    while short.turns < max_turns {
        let slope = (long.total - short.total) / (long.turns - short.turns) as i64;
        match play(slope) {
            // No turn in between gains more than the average, so each gains just that.
            game if game.turns <= short.turns => {
                return short.total + slope * (max_turns - short.turns) as i64
            }
            game if game.turns <= max_turns => short = game,
            game => long = game,
        }
    }
    short.total
}

/// A game's total less its penalties, and its turns. Of two that are worth the same, the shorter is better.
type Score = (i128, Reverse<usize>);

/// The best game with no limit on turns, if each costs `penalty`.
/// O(N): a window of S squares is a suffix of one block and a prefix of the next.
pub fn best_game(squares: &[i32], max_roll: usize, penalty: i64) -> Game {
    const START: Score = (0, Reverse(0));
    const UNREACHED: Score = (i128::MIN, Reverse(0));
    let penalty = i128::from(penalty);
    let stop_on = |value: i32, (worth, Reverse(turns)): Score| {
        (worth + i128::from(value) - penalty, Reverse(turns + 1))
    };
    // Square i of a block can be reached from the previous block's squares i and up.
    // `behind[i]` is the best score among those. A roll past the star is no better than one onto it.
    let mut behind = vec![START; max_roll.min(squares.len() + 1)];
    for block in squares.chunks(behind.len()) {
        let mut best = UNREACHED;
        for (score, &value) in behind.iter_mut().zip(block) {
            *score = stop_on(value, best.max(*score));
            best = best.max(*score);
        }
        best = UNREACHED;
        for score in behind.iter_mut().rev() {
            best = best.max(*score);
            *score = best;
        }
    }
    // A last block of r < S squares has replaced only r entries. The others still cover the S - r
    // places before it, so `behind[0]` is the best of the S places from which the star is in reach.
    let (worth, Reverse(turns)) = stop_on(0, behind[0]);
    let total = (worth + penalty * turns as i128) as i64;
    Game { total, turns }
}

fn main() {
    loop {
        input! { count: u32 }
        if count == 0 {
            break;
        }
        input! { max_roll: usize, max_turns: usize, squares: [i32; count] }
        if max_roll.saturating_mul(max_turns) <= squares.len() {
            fail(format!(
                "cannot pass {count} squares in {max_turns} turns of at most {max_roll}"
            ));
        }
        let play = |penalty| best_game(&squares, max_roll, penalty);
        println!("{}", best_total(max_turns, play));
        // The closing 0 may be missing.
        if at_end() {
            break;
        }
    }
}
