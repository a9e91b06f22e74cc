//! A board, and the best game on it.

use shared_io::fail;

const MAX_SQUARES: usize = 10_000_000;
/// No two totals differ by this much, so under it the best game has the fewest turns.
pub const PROHIBITIVE_PENALTY: i64 = 1 << 56;

pub struct Board {
    pub squares: Vec<i32>,
    pub max_roll: usize,
    pub max_turns: i64,
}

#[derive(Clone, Copy)]
pub struct Game {
    pub total: i64,
    pub turns: i64,
}

/// A game's total less its penalties, and its turns, in one integer so that comparing is one step.
/// A higher score has the higher total, or the same total in fewer turns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score(i128);

impl Score {
    const TURN_BITS: u32 = 32;
    const START: Self = Self(0);
    const UNREACHED: Self = Self(i128::MIN);

    /// The score after one more turn, which gains this much. O(1).
    fn after_turn(self, gain: i64) -> Self {
        Self(self.0 + (i128::from(gain) << Self::TURN_BITS) - 1)
    }

    /// The game behind it, with the penalties given back. O(1).
    fn game(self, penalty: i64) -> Game {
        let turns = (-self.0).rem_euclid(1 << Self::TURN_BITS);
        let total = ((self.0 + turns) >> Self::TURN_BITS) + turns * i128::from(penalty);
        Game {
            total: total as i64,
            turns: turns as i64,
        }
    }
}

/// Takes the limit and the best game for any penalty, and gives the best total within the limit.
/// It is a secant search, and plays O(log(N·V)) games.
pub fn best_total(max_turns: i64, mut play: impl FnMut(i64) -> Game) -> i64 {
    let mut long = play(0);
    if long.turns <= max_turns {
        return long.total;
    }
    let mut short = play(PROHIBITIVE_PENALTY);
    // Each is the best of its length, and short.turns <= max_turns < long.turns.
    while short.turns < max_turns {
        let slope = (long.total - short.total) / (long.turns - short.turns);
        match play(slope) {
            // No turn in between gains more than the average, so each gains just that.
            game if game.turns <= short.turns => {
                return short.total + slope * (max_turns - short.turns)
            }
            game if game.turns <= max_turns => short = game,
            game => long = game,
        }
    }
    short.total
}

/// Gives the best game with no limit on turns, if each costs `penalty`. Of equally good games it
/// gives the shortest. O(N): a window of S squares is a suffix of one block and a prefix of the next.
pub fn best_game(board: &Board, penalty: i64) -> Game {
    // Square i of a block can be reached from the previous block's squares i and up.
    // `behind[i]` is the best score among those.
    let mut behind = vec![Score::START; board.max_roll];
    for block in board.squares.chunks(board.max_roll) {
        let mut best = Score::UNREACHED;
        for (score, &value) in behind.iter_mut().zip(block) {
            *score = best.max(*score).after_turn(i64::from(value) - penalty);
            best = best.max(*score);
        }
        best = Score::UNREACHED;
        for score in behind.iter_mut().rev() {
            best = best.max(*score);
            *score = best;
        }
    }
    behind[0].after_turn(-penalty).game(penalty)
}

/// Gives the next board, or nothing at the closing 0. It refuses one that no game can finish. O(N).
pub fn read_board() -> Option<Board> {
    input! { count: usize }
    if count == 0 {
        return None;
    } else if count > MAX_SQUARES {
        fail(format!(
            "expected at most {MAX_SQUARES} squares, found {count}"
        ));
    }
    input! { roll: u128, turns: u128 }
    // More than the distance to the star changes nothing.
    let distance = count as u128 + 1;
    let (roll, turns) = (roll.min(distance), turns.min(distance));
    if roll * turns < distance {
        fail(format!(
            "cannot pass {count} squares in {turns} turns of at most {roll}"
        ));
    }
    input! { squares: [i32; count] }
    Some(Board {
        squares,
        max_roll: roll as usize,
        max_turns: turns as i64,
    })
}
