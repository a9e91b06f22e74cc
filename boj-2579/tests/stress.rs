//! Compares the solution with references: `scripts/stress.sh 2579`.

#[path = "../src/textbook.rs"]
mod textbook;

use judge::Random;
use std::ops::RangeInclusive;

fn generate(random: &mut Random, max_stairs: usize, scores: RangeInclusive<i32>) -> String {
    let stairs = random.int(1..=max_stairs);
    let scores: Vec<_> = (0..stairs)
        .map(|_| random.int(scores.clone()).to_string())
        .collect();
    format!("{stairs}\n{}\n", scores.join("\n"))
}

/// Tries every climb of the stairs `ahead`, after `in_a_row` stairs in a row. `None` if it is stuck.
fn climb(ahead: &[i64], in_a_row: u32) -> Option<i64> {
    if ahead.is_empty() {
        return Some(0);
    }
    let step = (in_a_row < 2).then(|| Some(ahead[0] + climb(&ahead[1..], in_a_row + 1)?));
    let jump = ahead
        .get(1)
        .map(|score| Some(score + climb(&ahead[2..], 1)?));
    step.max(jump).flatten()
}

fn brute_force(input: &str) -> String {
    textbook::answer_with(input, |scores| climb(scores, 0).unwrap())
}

#[test]
fn matches_brute_force() {
    judge::stress!(|random| generate(random, 16, 1..=3), brute_force);
}

#[test]
fn matches_textbook() {
    judge::stress!(|random| generate(random, 300, 1..=10_000), textbook::answer);
}

#[test]
#[ignore = "a solution for the judge need not take this input"]
fn matches_references_on_any_i32() {
    judge::stress!(|random| generate(random, 16, -2..=2), brute_force);
    judge::stress!(
        |random| generate(random, 300, i32::MIN..=i32::MAX),
        textbook::answer
    );
}
