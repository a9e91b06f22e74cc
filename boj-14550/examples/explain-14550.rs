//! Shows the table, the best game and the penalties: `cargo run -q --example explain-14550 < input`.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../src/textbook.rs"]
mod textbook;

use judge::table::{marked_if, show, Table};
use shared_io::{at_end, fail, input, read};
use solution::{Game, PROHIBITIVE_PENALTY};

const MAX_BOARDS: usize = 20;
const MAX_SQUARES: usize = 200;

fn main() {
    for number in 1.. {
        let count = read::<u32>() as usize;
        if count == 0 {
            break;
        }
        for (count, most, things) in [
            (number, MAX_BOARDS, "boards"),
            (count, MAX_SQUARES, "squares"),
        ] {
            if count > most {
                fail(format!(
                    "at most {most} {things} are explained, as on the judge; found {count}"
                ));
            }
        }
        input! { max_roll: usize, max_turns: usize, squares: [i32; count] }
        // More than the distance to the star changes nothing, and would only add to the table.
        let [max_roll, max_turns] = [max_roll, max_turns].map(|most| most.min(count + 1));
        if max_roll * max_turns <= count {
            fail("no game reaches the star");
        }
        show(format!(
            "{}Board {number}",
            if number > 1 { "\n" } else { "" }
        ));
        show_table_and_game(&squares, max_roll, max_turns);
        show_penalties(&squares, max_roll, max_turns);
        if at_end() {
            break;
        }
    }
}

fn show_table_and_game(squares: &[i32], max_roll: usize, max_turns: usize) {
    let board = textbook::Board {
        squares: squares.iter().map(|&value| value.into()).collect(),
        max_roll,
        max_turns,
    };
    let (best, star) = (textbook::table(&board), board.squares.len() + 1);
    let places = best_game(&board, &best);
    let name = |place: usize| {
        if place == star {
            "star".to_owned()
        } else {
            place.to_string()
        }
    };
    let value = |place: usize| board.squares.get(place - 1).copied().unwrap_or(0);

    let rows = ["value".to_owned()]
        .into_iter()
        .chain((1..best.len()).map(|turn| turn.to_string()));
    let columns: Vec<_> = (1..=star).map(name).collect();
    let table = Table::grid("t \\ p", &Vec::from_iter(rows), &columns, |turn, column| {
        let place = column + 1;
        match best[turn][place] {
            _ if turn == 0 => marked_if(false, value(place)),
            Some(total) => marked_if(places.get(turn) == Some(&place), total),
            None => String::new(),
        }
    });
    let (mut game, mut total) = (Table::new(["turn", "roll", "square", "value", "total"]), 0);
    for (turn, &place) in places.iter().enumerate().skip(1) {
        total += value(place);
        let roll = place - places[turn - 1];
        game.add_row([
            turn.to_string(),
            roll.to_string(),
            name(place),
            value(place).to_string(),
            total.to_string(),
        ]);
    }
    show(format!(
        "The table best[t][p], with the best game in brackets:\n{table}\n"
    ));
    show(format!("The game:\n{game}\n"));
}

/// Follows the recurrence back from the star, and gives the place after each turn, from turn 0.
/// Of equally good games it takes the shortest.
fn best_game(board: &textbook::Board, best: &[Vec<Option<i64>>]) -> Vec<usize> {
    let star = board.squares.len() + 1;
    let turns = (0..best.len()).rev().max_by_key(|&turn| best[turn][star]);
    let mut places = vec![star; turns.expect("the table has rows") + 1];
    for turn in (0..places.len() - 1).rev() {
        let in_reach = places[turn + 1].saturating_sub(board.max_roll)..places[turn + 1];
        places[turn] = in_reach
            .max_by_key(|&place| best[turn][place])
            .expect("a roll is at least 1");
    }
    places
}

fn show_penalties(squares: &[i32], max_roll: usize, max_turns: usize) {
    let mut tried = Table::new(["penalty", "turns", "total"]);
    let mut games = Vec::new();
    let answer = solution::best_total(max_turns, |penalty| {
        let game = solution::best_game(squares, max_roll, penalty);
        games.push((penalty, game));
        let penalty = if penalty == PROHIBITIVE_PENALTY {
            "huge".to_owned()
        } else {
            penalty.to_string()
        };
        tried.add_row([penalty, game.turns.to_string(), game.total.to_string()]);
        game
    });
    show(format!(
        "The fast solution, with no limit on turns and a penalty for each:\n{tried}"
    ));
    show(last_step(&games, max_turns));
    show(format!("answer: {answer}"));
}

/// Says how the answer follows from the games that were played, each with its penalty.
fn last_step(games: &[(i64, Game)], max_turns: usize) -> String {
    let played = games.iter().map(|&(_, game)| game);
    let (within, beyond): (Vec<_>, Vec<_>) = played.partition(|game| game.turns <= max_turns);
    let short = within
        .iter()
        .max_by_key(|game| game.turns)
        .expect("some game is within the limit");
    let Some(long) = beyond.iter().min_by_key(|game| game.turns) else {
        return format!("With no penalty, the best game is within the limit of {max_turns} turns.");
    };
    let (penalty, _) = games[games.len() - 1];
    let gains = match max_turns - short.turns {
        0 => {
            return format!(
                "The last game has exactly {max_turns} turns, and fewer would give less."
            )
        }
        1 => penalty.to_string(),
        turns => format!("{turns} * {penalty}"),
    };
    let total = short.total + penalty * (max_turns - short.turns) as i64;
    format!(
        "The penalty {penalty} finds no game between {} and {} turns, so each turn between them gains {penalty}.\n\
         In {max_turns} turns, that makes {} + {gains} = {total}.",
        short.turns, long.turns, short.total
    )
}
