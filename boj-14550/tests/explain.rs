//! The explanation is replayed by the problem's rules, and the README's examples are its output.

use judge::testing::{
    answer_of, assert_worked_examples, example, marked_cells, refusal_of, rows_under,
};
use judge::Random;

const SOLVER: &str = env!("CARGO_BIN_EXE_boj-14550");
const EXAMPLE: &str = "explain-14550";

struct Board {
    squares: Vec<i64>,
    max_roll: usize,
    max_turns: usize,
}

/// Gives each board's explanation, after checking that it is legal and earns the submission's answer.
fn replay(program: &str, boards: &[Board]) -> Vec<String> {
    let mut input = String::new();
    for board in boards {
        input += &format!(
            "{} {} {}\n",
            board.squares.len(),
            board.max_roll,
            board.max_turns
        );
        input.extend(board.squares.iter().map(|value| format!("{value}\n")));
    }
    input += "0\n";
    let (explained, answers) = (answer_of(program, &input), answer_of(SOLVER, &input));
    let explanations: Vec<_> = explained.split("\nBoard ").map(str::to_owned).collect();
    assert_eq!(explanations.len(), boards.len());
    for ((explanation, board), answer) in explanations.iter().zip(boards).zip(answers.lines()) {
        let (mut place, mut total) = (0, 0);
        for (turn, words) in (1..).zip(rows_under(explanation, "The game")) {
            let roll: usize = words[1].parse().unwrap();
            assert!(
                place <= board.squares.len() && turn <= board.max_turns,
                "{explanation}"
            );
            assert!((1..=board.max_roll).contains(&roll), "{explanation}");
            place += roll;
            let (name, value) = board
                .squares
                .get(place - 1)
                .map_or(("star".to_owned(), 0), |&value| (place.to_string(), value));
            total += value;
            assert_eq!(
                words.join(" "),
                format!("{turn} {roll} {name} {value} {total}")
            );
        }
        assert!(
            place > board.squares.len() && total.to_string() == answer,
            "{explanation}"
        );
        assert!(explanation.ends_with(&format!("\nanswer: {answer}\n")));
        if explanation.contains("that makes") {
            assert!(
                explanation.contains(&format!(" = {answer}.\n")),
                "{explanation}"
            );
        }
    }
    explanations
}

#[test]
fn every_game_is_legal_and_earns_the_answer() {
    let (program, mut random) = (example(EXAMPLE), Random::new(1));
    for round in 0..300 {
        let range = [1..=2, -2..=2, -99..=-1, -99..=99][round % 4].clone();
        let mut board = || {
            let (count, max_roll) = (random.int(1..=9), random.int(1..=[3, 12][round % 5 / 4]));
            Board {
                squares: (0..count).map(|_| random.int(range.clone())).collect(),
                max_roll,
                max_turns: random.int(count / max_roll + 1..=count + 2),
            }
        };
        let boards: Vec<_> = (0..=round % 3).map(|_| board()).collect();
        for explanation in replay(&program, &boards) {
            let game = rows_under(&explanation, "The game");
            let totals: Vec<i64> = game.iter().map(|row| row[4].parse().unwrap()).collect();
            assert_eq!(marked_cells(&explanation), totals, "{explanation}");
        }
    }
}

#[test]
fn the_largest_board_has_its_game_and_no_table() {
    let mut random = Random::new(1);
    let board = Board {
        squares: (0..200).map(|_| random.int(-9_999..=9_999)).collect(),
        max_roll: 10,
        max_turns: 40,
    };
    assert!(replay(&example(EXAMPLE), &[board])[0].contains("too large for a terminal"));
}

#[test]
fn input_beyond_the_judges_limits_is_refused() {
    assert_eq!(
        refusal_of(
            &example(EXAMPLE),
            &format!("201 2 200\n{}", "1 ".repeat(201))
        ),
        "line 1: at most 200 squares are explained, as on the judge; found 201"
    );
}

#[test]
fn a_board_that_cannot_be_finished_is_refused() {
    assert_eq!(
        refusal_of(&example(EXAMPLE), "4 2 2\n1 2 3 4"),
        "line 2: no game reaches the star"
    );
}

#[test]
fn bad_input_gets_the_solutions_own_message() {
    let program = example(EXAMPLE);
    for input in ["", "3 2 4\n1 2", "3 2 4\n1 x 3"] {
        assert_eq!(refusal_of(&program, input), refusal_of(SOLVER, input));
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let board = format!("200 2 200 {}", "1 ".repeat(200));
    let line = format!("echo {} | \"$0\" | head -n 1", board.repeat(20));
    let ended = std::process::Command::new("sh")
        .args(["-c", &line, &example(EXAMPLE)])
        .output()
        .unwrap();
    assert_eq!(
        (&ended.stdout[..], &ended.stderr[..]),
        (&b"Board 1\n"[..], &b""[..])
    );
}

#[test]
fn the_readme_shows_this_output() {
    assert_worked_examples(include_str!("../README.md"), EXAMPLE);
}
