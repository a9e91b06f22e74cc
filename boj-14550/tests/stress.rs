//! Compares the solution with references: `scripts/stress.sh 14550`.

#[path = "../src/textbook.rs"]
mod textbook;

use judge::Random;
use std::fmt::Write;
use textbook::Board;

/// The statement's boards have at least 2 squares, and rolls of at least 2.
fn generate(random: &mut Random, least: usize, max_squares: usize, max_value: i32) -> String {
    let mut input = String::new();
    // The tables of 20 long boards would take most of the time, and show no more.
    for _ in 0..random.int(1..=(600 / max_squares).min(20)) {
        let squares = random.int(least..=max_squares);
        let max_roll: usize = random.int(least..=10);
        let max_turns = random.int(squares / max_roll + 1..=squares + 1);
        let values: Vec<_> = (0..squares)
            .map(|_| random.int(-max_value..=max_value).to_string())
            .collect();
        writeln!(
            input,
            "{squares} {max_roll} {max_turns}\n{}",
            values.join(" ")
        )
        .unwrap();
    }
    input + "0\n"
}

/// Plays every sequence of rolls. `None` if the turns run out.
fn play(board: &Board, position: usize, turns_left: usize) -> Option<i64> {
    let turns_left = turns_left.checked_sub(1)?;
    let total_after = |roll| match board.squares.get(position + roll - 1) {
        Some(value) => Some(value + play(board, position + roll, turns_left)?),
        None => Some(0),
    };
    (1..=board.max_roll).filter_map(total_after).max()
}

#[test]
fn matches_brute_force() {
    let brute_force = |input: &str| {
        textbook::answer_with(input, |board| play(board, 0, board.max_turns).unwrap())
    };
    judge::stress!(|random| generate(random, 2, 11, 3), brute_force);
}

#[test]
fn matches_textbook() {
    judge::stress!(|random| generate(random, 2, 200, 9_999), textbook::answer);
}

#[test]
#[ignore = "a solution for the judge need not take this input"]
fn matches_textbook_beyond_the_statement() {
    judge::stress!(|random| generate(random, 1, 60, i32::MAX), textbook::answer);
}
