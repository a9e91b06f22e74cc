//! BOJ 11062, Card Game: peak fusion on a stack, and then a greedy game, in O(N) for each game.
//!
//! Neighbours x, m, y with m >= x and m >= y are taken in one run by either player, so they play
//! as one card worth x - m + y. With every such peak fused, the row falls and then rises, and the
//! larger end is the best move. Tomasz Idziaszek calls these the fusion and the greedy principle.

use shared_io::{Reader, Result, Writer};

const MAX_COUNT: usize = 10_000_000;

/// Takes the cards, and gives the first player's sum. It uses up the row. O(N).
pub fn first_player_sum(row: &mut [i64]) -> i64 {
    let total: i64 = row.iter().sum();
    let length = fuse_peaks(row);
    (total + greedy_lead(&row[..length])) / 2
}

/// The one card that three neighbours play as, if they are a peak. O(1).
pub fn fused(left: i64, middle: i64, right: i64) -> Option<i64> {
    (middle >= left.max(right)).then_some(left - middle + right)
}

/// Fuses every peak, and gives the length of what is left. The front of the row serves as the
/// stack. Each fusion removes two cards for good, so this is O(N).
fn fuse_peaks(row: &mut [i64]) -> usize {
    let mut length = 0;
    for next in 0..row.len() {
        let mut right = row[next];
        while let [.., left, middle] = row[..length] {
            let Some(card) = fused(left, middle, right) else {
                break;
            };
            (right, length) = (card, length - 2);
        }
        row[length] = right;
        length += 1;
    }
    length
}

/// Takes a row without peaks, and gives the first player's sum less the second's, when both always
/// take the larger end. O(N).
pub fn greedy_lead(mut valley: &[i64]) -> i64 {
    let (mut lead, mut sign) = (0, 1);
    while let (Some(&left), Some(&right)) = (valley.first(), valley.last()) {
        lead += sign * left.max(right);
        sign = -sign;
        let start = usize::from(left >= right);
        valley = &valley[start..][..valley.len() - 1];
    }
    lead
}

fn main() -> std::process::ExitCode {
    shared_io::run(solve)
}

/// Reads the games, and prints each answer. One row serves them all.
fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let mut row = Vec::new();
    for _ in 0..read_count(input, "games")? {
        row.clear();
        for _ in 0..read_count(input, "cards")? {
            row.push(input.read::<i32>()?.into());
        }
        output.line(first_player_sum(&mut row));
    }
    Ok(())
}

/// Gives a count, or an error if it is so large that a sum could overflow. O(1).
pub fn read_count(input: &mut Reader, things: &str) -> Result<usize> {
    match input.read()? {
        count @ 0..=MAX_COUNT => Ok(count),
        count => Err(input.error(format!(
            "expected at most {MAX_COUNT} {things}, found {count}"
        ))),
    }
}
