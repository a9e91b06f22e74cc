//! BOJ 11062, Card Game: peak fusion on a stack, and then a greedy game, in O(N) for each game.
//!
//! Take neighbours x, m, y with m >= x and m >= y. When one player takes x or y, the other takes m,
//! and the first takes the last of them. So the three play as one card worth x - m + y. With every
//! such peak fused, the row falls and then rises, and the larger end is the best move.
//! Tomasz Idziaszek calls these the fusion and the greedy principle.

use shared_io::input;

/// The first player's sum, if both play their best. O(N).
pub fn first_player_sum(cards: &[i32]) -> i64 {
    let total: i64 = cards.iter().map(|&card| i64::from(card)).sum();
    (total + greedy_lead(&fuse_peaks(cards))) / 2
}

/// The one card that three neighbours play as, if they are a peak. O(1).
pub fn fused(left: i64, middle: i64, right: i64) -> Option<i64> {
    (middle >= left.max(right)).then_some(left - middle + right)
}

/// The row with every peak fused. Each fusion removes two cards for good, so this is O(N).
fn fuse_peaks(cards: &[i32]) -> Vec<i64> {
    let mut row = Vec::with_capacity(cards.len());
    for &card in cards {
        let mut right = i64::from(card);
        while let [.., left, middle] = row[..] {
            let Some(card) = fused(left, middle, right) else {
                break;
            };
            row.truncate(row.len() - 2);
            right = card;
        }
        row.push(right);
    }
    row
}

/// The first player's sum less the second's, on a row without peaks. Both take the larger end. O(N).
pub fn greedy_lead(mut valley: &[i64]) -> i64 {
    let (mut lead, mut sign) = (0, 1);
    while let (Some(&left), Some(&right)) = (valley.first(), valley.last()) {
        lead += sign * left.max(right);
        sign = -sign;
        valley = match left >= right {
            true => &valley[1..],
            false => &valley[..valley.len() - 1],
        };
    }
    lead
}

fn main() {
    input! { games: u32 }
    for _ in 0..games {
        input! { count: u32, cards: [i32; count] }
        println!("{}", first_player_sum(&cards));
    }
}
