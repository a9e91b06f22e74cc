//! The explanation is replayed by the problem's rules, and the README's examples are its output.

use judge::testing::{
    answer_of, assert_worked_examples, example, marked_cells, refusal_of, rows_under,
};
use judge::Random;

const SOLVER: &str = env!("CARGO_BIN_EXE_boj-2579");
const EXAMPLE: &str = "explain-2579";

/// Gives the explanation, after checking that its climb is legal and earns the submission's answer.
fn replay(program: &str, scores: &[i64]) -> String {
    let input = scores.iter().fold(scores.len().to_string(), |text, score| {
        format!("{text}\n{score}")
    });
    let explanation = answer_of(program, &input);
    let (mut below, mut in_a_row, mut total) = (0, 0, 0);
    for row in rows_under(&explanation, "The climb") {
        let stair: usize = row[1].parse().unwrap();
        let (kind, run) = match stair - below {
            1 => ("step", in_a_row + 1),
            2 => ("jump", 1),
            _ => panic!("{explanation}"),
        };
        (below, in_a_row, total) = (stair, run, total + scores[stair - 1]);
        assert!(in_a_row < 3, "{explanation}");
        assert_eq!(
            row.join(" "),
            format!("{kind} {stair} {} {total}", scores[stair - 1])
        );
    }
    assert_eq!(
        (below, format!("{total}\n")),
        (scores.len(), answer_of(SOLVER, &input))
    );
    let totals = rows_under(&explanation, "The fast solution");
    let on_top = totals.last().map_or("0", |row| row[4]);
    assert_eq!((totals.len(), on_top), (scores.len(), &*total.to_string()));
    assert!(explanation.ends_with(&format!("\nanswer: {total}\n")));
    explanation
}

#[test]
fn every_climb_is_legal_and_earns_the_answer() {
    let (program, mut random) = (example(EXAMPLE), Random::new(1));
    for round in 0..300 {
        let range = [1..=2, -2..=2, -99..=-1, 1..=999][round % 4].clone();
        let scores: Vec<i64> = (0..round % 11).map(|_| random.int(range.clone())).collect();
        let explanation = replay(&program, &scores);
        let climb = rows_under(&explanation, "The climb");
        let stepped: Vec<i64> = climb.iter().map(|row| row[2].parse().unwrap()).collect();
        assert!(
            marked_cells(&explanation).starts_with(&stepped),
            "{explanation}"
        );
    }
}

#[test]
fn the_largest_input_has_its_climb_and_no_table() {
    assert!(replay(&example(EXAMPLE), &[10_000; 300]).contains("too large for a terminal"));
}

#[test]
fn input_beyond_the_judges_limits_is_refused() {
    assert_eq!(
        refusal_of(&example(EXAMPLE), "301"),
        "line 1: at most 300 stairs are explained, as on the judge; found 301"
    );
}

#[test]
fn bad_input_gets_the_solutions_own_message() {
    let program = example(EXAMPLE);
    for input in ["", "3\n1 2", "2\n1 x", "4294967296"] {
        assert_eq!(refusal_of(&program, input), refusal_of(SOLVER, input));
    }
}

#[test]
fn the_readme_shows_this_output() {
    assert_worked_examples(include_str!("../README.md"), EXAMPLE);
}
