//! The textbook recurrence as a whole table, O(N). The submission does not use this file.

/// `best[i]` is the best sum of a climb that ends on stair i. Place 0 of both lists is the ground.
pub fn table(score: &[i64]) -> Vec<i64> {
    let mut best = vec![0; score.len()];
    for i in 1..score.len() {
        best[i] = match i {
            1 => score[1],
            2 => score[2] + i64::max(0, score[1]),
            _ => score[i] + i64::max(best[i - 2], best[i - 3] + score[i - 1]),
        };
    }
    best
}

pub fn answer(input: &str) -> String {
    answer_with(input, |scores| {
        table(&[&[0], scores].concat())[scores.len()]
    })
}

/// Parses with std, so that a fault of the reader cannot hide.
pub fn answer_with(input: &str, best_total: fn(&[i64]) -> i64) -> String {
    let scores: Vec<i64> = input
        .split_ascii_whitespace()
        .skip(1)
        .map(|token| token.parse().unwrap())
        .collect();
    format!("{}\n", best_total(&scores))
}
