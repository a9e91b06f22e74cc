//! BOJ 11062, Card Game: O(N) for each game.
//!
//! Neighbours x, m, y with m >= x and m >= y play as one card worth x - m + y (Tomasz Idziaszek).
//! With every such peak fused, the row falls and then rises, and the larger end is the best move.

use shared_io::{Reader, Result, Writer};

const MAX_COUNT: usize = 10_000_000;

fn first_player_sum(cards: &[i32]) -> i64 {
    let total: i64 = cards.iter().copied().map(i64::from).sum();
    (total + greedy_lead(&fuse_peaks(cards))) / 2
}

fn fuse_peaks(cards: &[i32]) -> Vec<i64> {
    let mut valley = Vec::with_capacity(cards.len());
    for &card in cards {
        let mut right = i64::from(card);
        while let [.., left, middle] = valley[..] {
            if middle < i64::max(left, right) {
                break;
            }
            right += left - middle;
            valley.truncate(valley.len() - 2);
        }
        valley.push(right);
    }
    valley
}

/// The first player's sum less the second's, when both always take the larger end.
fn greedy_lead(mut valley: &[i64]) -> i64 {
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

fn solve(input: &mut Reader, output: &mut Writer) -> Result<()> {
    for _ in 0..read_count(input, "games")? {
        let count = read_count(input, "cards")?;
        output.line(first_player_sum(&input.vec(count)?));
    }
    Ok(())
}

fn read_count(input: &mut Reader, things: &str) -> Result<usize> {
    match input.read()? {
        count @ 0..=MAX_COUNT => Ok(count),
        count => Err(input.error(format!(
            "expected at most {MAX_COUNT} {things}, found {count}"
        ))),
    }
}
