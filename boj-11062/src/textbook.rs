//! The two textbook recurrences as whole tables, O(N²). The submission does not use this file.
//!
//! `best[i][j]` is what the player to move gets from the cards `i..j`, which leaves out card `j`.

pub type Table = Vec<Vec<i64>>;

/// The sum is fixed, so the mover gets whatever the opponent does not.
pub fn by_sum_less_opponent(card: &[i64]) -> Table {
    let n = card.len();
    let mut best = vec![vec![0; n + 1]; n + 1];
    for i in (0..n).rev() {
        let mut sum = 0;
        for j in i + 1..=n {
            sum += card[j - 1];
            best[i][j] = sum - i64::min(best[i + 1][j], best[i][j - 1]);
        }
    }
    best
}

/// The mover takes an end, and gets the worse of the two intervals that a reply can leave.
pub fn by_move_and_reply(card: &[i64]) -> Table {
    let n = card.len();
    let mut best = vec![vec![0; n + 1]; n + 1];
    for i in (0..n).rev() {
        best[i][i + 1] = card[i];
        for j in i + 2..=n {
            let left = card[i] + i64::min(best[i + 2][j], best[i + 1][j - 1]);
            let right = card[j - 1] + i64::min(best[i + 1][j - 1], best[i][j - 2]);
            best[i][j] = i64::max(left, right);
        }
    }
    best
}

pub fn answer(input: &str) -> String {
    answer_with(input, |cards| by_sum_less_opponent(cards)[0][cards.len()])
}

/// Parses with std, so that a fault of the reader cannot hide.
pub fn answer_with(input: &str, first_player_sum: fn(&[i64]) -> i64) -> String {
    let mut numbers = input
        .split_ascii_whitespace()
        .map(|token| token.parse::<i64>().unwrap());
    let mut output = String::new();
    for _ in 0..numbers.next().unwrap() {
        let count = numbers.next().unwrap() as usize;
        output += &format!(
            "{}\n",
            first_player_sum(&Vec::from_iter(numbers.by_ref().take(count)))
        );
    }
    output
}
