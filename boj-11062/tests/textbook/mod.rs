//! The two textbook forms, O(N²). They parse with std, so that a fault of the reader cannot hide.

pub fn answer(input: &str) -> String {
    answer_with(input, by_sum_less_opponent)
}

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

/// The mover gets an interval's sum, less the smaller of the opponent's two bests.
/// `best[start]` is for the interval of the current length.
fn by_sum_less_opponent(cards: &[i64]) -> i64 {
    let (mut best, mut sums) = (vec![0; cards.len() + 1], vec![0; cards.len()]);
    for length in 1..=cards.len() {
        for start in 0..=cards.len() - length {
            sums[start] += cards[start + length - 1];
            best[start] = sums[start] - i64::min(best[start], best[start + 1]);
        }
    }
    best[0]
}

/// The mover takes an end, and gets the worse of the two intervals that a reply can leave.
pub fn by_move_and_reply(cards: &[i64]) -> i64 {
    let first_length = cards.len() % 2;
    let mut best = if first_length == 1 {
        cards.to_vec()
    } else {
        vec![0; cards.len() + 1]
    };
    for length in (first_length + 2..=cards.len()).step_by(2) {
        for start in 0..=cards.len() - length {
            let left = cards[start] + best[start + 1].min(best[start + 2]);
            let right = cards[start + length - 1] + best[start].min(best[start + 1]);
            best[start] = left.max(right);
        }
    }
    best[0]
}
