//! One game, and the counts that it is read with.

use shared_io::fail;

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

/// Gives a count, and refuses one so large that a sum could overflow. O(1).
pub fn read_count(things: &str) -> usize {
    input! { count: usize }
    if count > MAX_COUNT {
        fail(format!(
            "expected at most {MAX_COUNT} {things}, found {count}"
        ));
    }
    count
}
