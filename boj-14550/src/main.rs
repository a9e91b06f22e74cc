//! BOJ 14550, Mario Party, in O(N log(N·V)), where V is the largest |value|.
//!
//! The best total is concave in the number of turns. So charge a penalty for each turn, solve the
//! unlimited game in O(N), and search for the penalty at which the limit stops mattering.

use shared_io::{Reader, Result, Writer};

const MAX_SQUARES: usize = 10_000_000;

struct Game {
    total: i128,
    turns: i128,
}

fn best_total(board: &[i32], max_roll: usize, max_turns: i128) -> i128 {
    let play = |penalty| best_game(board, max_roll, penalty);
    let mut long = play(0);
    if long.turns <= max_turns {
        return long.total;
    }
    // No two totals differ by 2^56, so this takes the fewest turns.
    let mut short = play(1 << 56);
    // Each is the best of its length, and short.turns <= max_turns < long.turns.
    loop {
        let slope = (long.total - short.total) / (long.turns - short.turns);
        match play(slope) {
            // No turn in between gains more than the average, so each gains just that.
            game if game.turns <= short.turns => {
                return short.total + slope * (max_turns - short.turns);
            }
            game if game.turns <= max_turns => short = game,
            game => long = game,
        }
    }
}

/// Maximises `(total - penalty * turns) * 2^32 - turns`, so ties go to the fewest turns.
fn best_game(board: &[i32], max_roll: usize, penalty: i128) -> Game {
    let turn_cost = (penalty << 32) + 1;
    // Square i of a block can be reached from the previous block's squares i and up.
    // `behind[i]` is the best score among those.
    let mut behind = vec![0; max_roll];
    for block in board.chunks(max_roll) {
        let mut best = i128::MIN;
        for (score, &value) in behind.iter_mut().zip(block) {
            *score = best.max(*score) + (i128::from(value) << 32) - turn_cost;
            best = best.max(*score);
        }
        for i in (1..max_roll).rev() {
            behind[i - 1] = behind[i - 1].max(behind[i]);
        }
    }
    let score = behind[0] - turn_cost;
    let turns = -score & 0xFFFF_FFFF;
    Game {
        total: (score + turns * turn_cost) >> 32,
        turns,
    }
}

fn main() -> std::process::ExitCode {
    shared_io::run(solve)
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    while let squares @ 1.. = input.read::<usize>()? {
        if squares > MAX_SQUARES {
            return Err(input.error(format!(
                "expected at most {MAX_SQUARES} squares, found {squares}"
            )));
        }
        // More than the distance to the star changes nothing.
        let distance = squares as u128 + 1;
        let (roll, turns) = (distance.min(input.read()?), distance.min(input.read()?));
        if roll * turns < distance {
            return Err(input.error(format!(
                "cannot pass {squares} squares in {turns} turns of at most {roll}"
            )));
        }
        output.line(best_total(
            &input.vec(squares)?,
            roll as usize,
            turns as i128,
        ));
        if input.at_end()? {
            break;
        }
    }
    Ok(())
}
