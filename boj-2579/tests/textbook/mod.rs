//! The textbook form, a table of N totals. It parses with std, so that a fault of the reader cannot hide.

pub fn answer(input: &str) -> String {
    answer_with(input, by_table)
}

pub fn answer_with(input: &str, best_total: fn(&[i64]) -> i64) -> String {
    let scores: Vec<i64> = input
        .split_ascii_whitespace()
        .skip(1)
        .map(|token| token.parse().unwrap())
        .collect();
    format!("{}\n", best_total(&scores))
}

/// `best[i]` ends on stair i, which comes from stair i-2, or from stair i-3 by way of i-1.
fn by_table(scores: &[i64]) -> i64 {
    let score = |stair: usize| scores[stair - 1];
    let mut best = vec![0; scores.len() + 1];
    for stair in 1..=scores.len() {
        let before = match stair {
            1 => 0,
            2 => score(1).max(0),
            _ => i64::max(best[stair - 2], best[stair - 3] + score(stair - 1)),
        };
        best[stair] = before + score(stair);
    }
    best[scores.len()]
}
