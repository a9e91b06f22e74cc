//! The explanation is replayed by the problem's rules, and the README's examples are its output.

use judge::testing::{
    answer_of, assert_worked_examples, example, marked_cells, refusal_of, rows_under,
};
use judge::Random;

const SOLVER: &str = env!("CARGO_BIN_EXE_boj-11062");
const EXAMPLE: &str = "explain-11062";

/// The mover's sum less the other's, by trying every game.
fn lead(cards: &[i64]) -> i64 {
    let moves = [cards.split_first(), cards.split_last()]
        .into_iter()
        .flatten();
    moves
        .map(|(taken, rest)| taken - lead(rest))
        .max()
        .unwrap_or(0)
}

/// Gives each game's explanation, after checking that it is legal and earns the submission's answer.
/// In short games, every move has to be optimal.
fn replay(program: &str, games: &[Vec<i64>]) -> Vec<String> {
    let mut input = games.len().to_string();
    for cards in games {
        input = cards
            .iter()
            .fold(format!("{input}\n{}\n", cards.len()), |text, card| {
                format!("{text} {card}")
            });
    }
    let (explained, answers) = (answer_of(program, &input), answer_of(SOLVER, &input));
    let explanations: Vec<_> = explained.split("\nGame ").map(str::to_owned).collect();
    assert_eq!(explanations.len(), games.len());
    for ((explanation, cards), answer) in explanations.iter().zip(games).zip(answers.lines()) {
        let (mut row, mut sums) = (&cards[..], [0; 2]);
        for (turn, words) in rows_under(explanation, "The play").iter().enumerate() {
            let (taken, rest) = match words[1] {
                "left" => row.split_first().unwrap(),
                _ => row.split_last().unwrap(),
            };
            assert!(
                row.len() > 10 || taken - lead(rest) == lead(row),
                "{explanation}"
            );
            (row, sums[turn % 2]) = (rest, sums[turn % 2] + taken);
            let player = ["first", "second"][turn % 2];
            assert_eq!(
                words.join(" "),
                format!("{player} {} {taken} {} {}", words[1], sums[0], sums[1])
            );
        }
        assert_eq!((row, &*sums[0].to_string()), (&[][..], answer));
        let ending = format!(
            "a lead of {}, and the cards total {}\nanswer: {answer}\n",
            sums[0] - sums[1],
            sums[0] + sums[1]
        );
        assert!(explanation.ends_with(&ending), "{explanation}");
    }
    explanations
}

#[test]
fn every_move_is_optimal_and_the_play_earns_the_answer() {
    let (program, mut random) = (example(EXAMPLE), Random::new(1));
    for round in 0..300 {
        let range = [1..=2, -2..=2, -99..=-1, 1..=999][round % 4].clone();
        let mut game = || {
            (0..random.int(1..=10))
                .map(|_| random.int(range.clone()))
                .collect()
        };
        let games: Vec<Vec<i64>> = (0..=round % 3).map(|_| game()).collect();
        for (explanation, cards) in replay(&program, &games).iter().zip(&games) {
            assert_eq!(
                marked_cells(explanation).len(),
                cards.len(),
                "{explanation}"
            );
        }
    }
}

#[test]
fn the_largest_game_has_its_play_and_no_table() {
    let mut random = Random::new(1);
    let cards = (0..1000).map(|_| random.int(1..=10_000)).collect();
    assert!(replay(&example(EXAMPLE), &[cards])[0].contains("too large for a terminal"));
}

#[test]
fn input_beyond_the_judges_limits_is_refused() {
    assert_eq!(
        refusal_of(&example(EXAMPLE), "1\n1001"),
        "line 2: at most 1000 cards are explained, as on the judge; found 1001"
    );
}

#[test]
fn bad_input_gets_the_solutions_own_message() {
    let program = example(EXAMPLE);
    for input in ["", "1\n3\n1 2", "1\n2\n1 x", "4294967296"] {
        assert_eq!(refusal_of(&program, input), refusal_of(SOLVER, input));
    }
}

#[test]
fn the_readme_shows_this_output() {
    assert_worked_examples(include_str!("../README.md"), EXAMPLE);
}

#[test]
fn the_front_page_shows_the_end_of_this_output() {
    let (input, front_page) = ("1 4 8 15 3 7", include_str!("../../README.md"));
    let explained = answer_of(&example(EXAMPLE), input);
    let (_, end) = explained.rsplit_once("\n\n").unwrap();
    let call = format!("$ echo {input} | cargo run -q --example {EXAMPLE} | tail -n 5");
    assert!(front_page.contains(&format!("{call}\n{end}```")), "{end}");
}
