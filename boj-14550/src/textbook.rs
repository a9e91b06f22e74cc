//! The textbook recurrence as a whole table, O(N·T·S). The submission does not use this file.

pub struct Board {
    pub squares: Vec<i64>,
    pub max_roll: usize,
    pub max_turns: usize,
}

/// `best[t][p]` is the best total that stands on place p after t turns, if a game can. Place 0 is
/// the start, and the last is the star.
pub fn table(board: &Board) -> Vec<Vec<Option<i64>>> {
    let value = [&[0], &board.squares[..], &[0]].concat();
    let mut best = vec![vec![None; value.len()]; board.max_turns + 1];
    best[0][0] = Some(0);
    for t in 1..=board.max_turns {
        for p in 1..value.len() {
            let before = best[t - 1][p.saturating_sub(board.max_roll)..p]
                .iter()
                .flatten()
                .max();
            best[t][p] = before.map(|before| value[p] + before);
        }
    }
    best
}

/// The largest entry of the star's column, since a game may take fewer turns than allowed.
pub fn best_total(board: &Board) -> i64 {
    let star = board.squares.len() + 1;
    table(board)
        .iter()
        .filter_map(|row| row[star])
        .max()
        .expect("no game reaches the star")
}

pub fn answer(input: &str) -> String {
    answer_with(input, best_total)
}

/// Parses with std, so that a fault of the reader cannot hide.
pub fn answer_with(input: &str, best_total: fn(&Board) -> i64) -> String {
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i64>().unwrap());
    let mut output = String::new();
    while let Some(count @ 1..) = numbers.next() {
        let (max_roll, max_turns) = (
            numbers.next().unwrap() as usize,
            numbers.next().unwrap() as usize,
        );
        let squares = numbers.by_ref().take(count as usize).collect();
        output += &format!(
            "{}\n",
            best_total(&Board {
                squares,
                max_roll,
                max_turns
            })
        );
    }
    output
}
