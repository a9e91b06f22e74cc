//! Shows the table, the best play and the fusions: `cargo run -q --example explain-11062 < input`.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../src/textbook.rs"]
mod textbook;

use judge::table::{marked_if, show, Table};
use shared_io::{fail, input, join, read};

const MAX_GAMES: usize = 50;
const MAX_CARDS: usize = 1000;

fn main() {
    let games = read_count("games", MAX_GAMES);
    for game in 1..=games {
        let count = read_count("cards", MAX_CARDS);
        input! { cards: [i32; count] }
        let row = Vec::from_iter(cards.iter().map(|&card| i64::from(card)));
        if games > 1 {
            show(format!("{}Game {game}", if game > 1 { "\n" } else { "" }));
        }
        show_table_and_play(&row);
        show_fusions(&row);
        show(format!("answer: {}", solution::first_player_sum(&cards)));
    }
}

fn read_count(things: &str, most: usize) -> usize {
    match read::<u32>() as usize {
        count if count <= most => count,
        count => fail(format!(
            "at most {most} {things} are explained, as on the judge; found {count}"
        )),
    }
}

fn show_table_and_play(card: &[i64]) {
    let best = textbook::by_sum_less_opponent(card);
    let mut play = Table::new(["player", "end", "card", "first has", "second has"]);
    let (mut i, mut j, mut sums, mut visited) = (0, card.len(), [0; 2], Vec::new());
    for turn in 0..card.len() {
        visited.push((i, j));
        // The best move leaves the opponent the least.
        let (end, taken) = if best[i + 1][j] <= best[i][j - 1] {
            i += 1;
            ("left", card[i - 1])
        } else {
            j -= 1;
            ("right", card[j])
        };
        sums[turn % 2] += taken;
        let words = [["first", "second"][turn % 2], end].map(str::to_owned);
        play.add_row(
            words
                .into_iter()
                .chain([taken, sums[0], sums[1]].map(|number| number.to_string())),
        );
    }
    let labels = |first: usize| Vec::from_iter((first..first + card.len()).map(|n| n.to_string()));
    let rows = [vec!["card".to_owned()], labels(0)].concat();
    // Under j stands card j - 1, the last of the cards i..j.
    let table = Table::grid("i \\ j", &rows, &labels(1), |row, column| {
        match (row.checked_sub(1), column + 1) {
            (None, _) => marked_if(false, card[column]),
            (Some(i), j) if i < j => marked_if(visited.contains(&(i, j)), best[i][j]),
            _ => String::new(),
        }
    });
    show(format!(
        "The table best[i][j], with the best play in brackets:\n{table}\n"
    ));
    show(format!("The play:\n{play}\n"));
}

fn show_fusions(cards: &[i64]) {
    show("The fast solution:");
    let mut stack = Vec::new();
    for &card in cards {
        stack.push(card);
        while let [.., left, middle, right] = stack[..] {
            let Some(fused) = solution::fused(left, middle, right) else {
                break;
            };
            show(format!(
                "  the peak {left} {middle} {right} fuses to {fused}"
            ));
            stack.truncate(stack.len() - 3);
            stack.push(fused);
        }
    }
    show(format!("  the row left is {}", join(&stack, " ")));
    let (total, lead) = (cards.iter().sum::<i64>(), solution::greedy_lead(&stack));
    show(format!(
        "  taking its larger ends gives a lead of {lead}, and the cards total {total}"
    ));
}
