//! The textbook form, O(N·T·S). It parses with std, so that a fault of the reader cannot hide.

pub struct Board {
    pub squares: Vec<i64>,
    pub max_roll: usize,
    pub max_turns: usize,
}

pub fn answer(input: &str) -> String {
    answer_with(input, by_turn_and_square)
}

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

/// `best[position]` is the best total that stands there after the turns so far.
fn by_turn_and_square(board: &Board) -> i64 {
    const UNREACHED: i64 = i64::MIN;
    let star = board.squares.len() + 1;
    let mut best = vec![UNREACHED; star + 1];
    best[0] = 0;
    for _ in 0..board.max_turns {
        let mut next = vec![UNREACHED; star + 1];
        // A game that has ended stays ended, which makes it "at most" T turns.
        next[star] = best[star];
        for from in (0..star).filter(|&from| best[from] != UNREACHED) {
            for (to, total) in next
                .iter_mut()
                .enumerate()
                .skip(from + 1)
                .take(board.max_roll)
            {
                *total = (best[from] + board.squares.get(to - 1).unwrap_or(&0)).max(*total);
            }
        }
        best = next;
    }
    best[star]
}
