//! Compares the solution with references: `scripts/stress.sh 11062`.

#[path = "../src/textbook.rs"]
mod textbook;

use judge::Random;
use std::fmt::Write;
use std::ops::RangeInclusive;

fn generate(random: &mut Random, max_cards: usize, values: RangeInclusive<i32>) -> String {
    // The tables of 50 long games would take most of the time, and show no more.
    let games = random.int(1..=(2000 / max_cards).min(50));
    let mut input = format!("{games}\n");
    for _ in 0..games {
        let count = random.int(1..=max_cards);
        let cards: Vec<_> = (0..count)
            .map(|_| random.int(values.clone()).to_string())
            .collect();
        writeln!(input, "{count}\n{}", cards.join(" ")).unwrap();
    }
    input
}

/// Plays every game, and returns the sums of the player to move and of the other.
fn play(cards: &[i64]) -> (i64, i64) {
    let moves = [cards.split_first(), cards.split_last()]
        .into_iter()
        .flatten();
    let outcomes = moves.map(|(taken, rest)| {
        let (opponent, mover) = play(rest);
        (taken + mover, opponent)
    });
    outcomes.max().unwrap_or((0, 0))
}

#[test]
fn matches_brute_force() {
    let brute_force = |input: &str| textbook::answer_with(input, |cards| play(cards).0);
    judge::stress!(|random| generate(random, 10, 1..=6), brute_force);
}

#[test]
fn matches_sum_less_opponent() {
    judge::stress!(
        |random| generate(random, 1000, 1..=10_000),
        textbook::answer
    );
}

#[test]
fn matches_move_and_reply() {
    let reference = |input: &str| {
        textbook::answer_with(input, |cards| {
            textbook::by_move_and_reply(cards)[0][cards.len()]
        })
    };
    judge::stress!(|random| generate(random, 1000, 1..=10_000), reference);
}

#[test]
#[ignore = "a solution for the judge need not take this input"]
fn matches_textbook_on_any_i32() {
    judge::stress!(
        |random| generate(random, 60, i32::MIN..=i32::MAX),
        textbook::answer
    );
}
