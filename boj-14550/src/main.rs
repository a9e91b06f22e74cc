//! BOJ 14550, Mario Party: O(N log(N·V)) for each board, where V is the largest |value|.
//!
//! The best total is concave in the number of turns. So charge a penalty for each turn, solve the
//! game without a limit in O(N), and search for the penalty at which the limit stops mattering.

use shared_io::{Reader, Result, Writer};

const MAX_SQUARES: usize = 10_000_000;
/// More than any two games' totals can differ by, so a game that pays it takes the fewest turns.
const PROHIBITIVE: i64 = 1 << 56;

struct Game {
    total: i64,
    turns: i64,
}

/// The best total in at most `max_turns` turns, which must be enough to reach the star.
fn best_total(board: &[i32], max_roll: usize, max_turns: i64) -> i64 {
    let mut long = best_game(board, max_roll, 0);
    if long.turns <= max_turns {
        return long.total;
    }
    let mut short = best_game(board, max_roll, PROHIBITIVE);
    // Both games are the best of their length, and short.turns <= max_turns < long.turns.
    loop {
        let slope = (long.total - short.total) / (long.turns - short.turns);
        let between = best_game(board, max_roll, slope);
        if between.turns <= short.turns {
            // No turn between the two gains more than the average, so each gains just that.
            return short.total + slope * (max_turns - short.turns);
        } else if between.turns <= max_turns {
            short = between;
        } else {
            long = between;
        }
    }
}

/// The game with the best `total - penalty * turns`, and the fewest turns among those.
fn best_game(board: &[i32], max_roll: usize, penalty: i64) -> Game {
    // A score is `(total - penalty * turns) * 2^32 - turns`, so one comparison settles ties too.
    let turn_cost = (i128::from(penalty) << 32) + 1;
    // The board is cut into blocks of one roll. `behind[i]` is the best score from square i of the
    // previous block onwards: those are the squares of that block within reach of this one's i.
    let mut behind = vec![0; max_roll];
    for block in board.chunks(max_roll) {
        let mut best_in_block = i128::MIN;
        for (score, &value) in behind.iter_mut().zip(block) {
            *score = best_in_block.max(*score) + (i128::from(value) << 32) - turn_cost;
            best_in_block = best_in_block.max(*score);
        }
        for square in (1..max_roll).rev() {
            behind[square - 1] = behind[square - 1].max(behind[square]);
        }
    }
    let at_star = behind[0] - turn_cost;
    let turns = -at_star & 0xFFFF_FFFF;
    Game { total: ((at_star + turns * turn_cost) >> 32) as i64, turns: turns as i64 }
}

fn main() -> std::process::ExitCode {
    shared_io::run(solve)
}

fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    while let squares @ 1.. = input.read::<usize>()? {
        if squares > MAX_SQUARES {
            let message = format!("expected at most {MAX_SQUARES} squares, found {squares}");
            return Err(input.error(message));
        }
        // A longer roll, or more turns, than the distance to the star changes nothing.
        let distance = squares as u128 + 1;
        let max_roll = distance.min(input.read()?);
        let max_turns = distance.min(input.read()?);
        if max_roll * max_turns < distance {
            return Err(input.error(format!(
                "cannot pass {squares} squares in {max_turns} turns of at most {max_roll}"
            )));
        }
        let board = input.vec(squares)?;
        output.line(best_total(&board, max_roll as usize, max_turns as i64));
        if input.at_end()? {
            break;
        }
    }
    Ok(())
}
