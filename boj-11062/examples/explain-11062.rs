//! Shows the table, the best play and the fusions: `cargo run -q --example explain-11062 < input`.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../src/textbook.rs"]
mod textbook;

use judge::table::{marked_if, Table};
use shared_io::{Reader, Result, Writer};

const MAX_GAMES: usize = 50;
const MAX_CARDS: usize = 1000;

fn main() -> std::process::ExitCode {
    shared_io::run(explain)
}

fn explain(input: &mut Reader, output: &mut Writer) -> Result<()> {
    let games = read_count(input, "games", MAX_GAMES)?;
    for game in 1..=games {
        let count = read_count(input, "cards", MAX_CARDS)?;
        let mut cards: Vec<i64> = input
            .vec::<i32>(count)?
            .into_iter()
            .map(i64::from)
            .collect();
        if games > 1 {
            writeln!(output, "{}Game {game}", if game > 1 { "\n" } else { "" });
        }
        show_table_and_play(&cards, output);
        show_fusions(&cards, output);
        writeln!(output, "answer: {}", solution::first_player_sum(&mut cards));
    }
    Ok(())
}

fn read_count(input: &mut Reader, things: &str, most: usize) -> Result<usize> {
    match solution::read_count(input, things)? {
        count if count <= most => Ok(count),
        count => Err(input.error(format!(
            "at most {most} {things} are explained, as on the judge; found {count}"
        ))),
    }
}

fn show_table_and_play(card: &[i64], output: &mut Writer) {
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
    let table = Table::grid("i \\ j", &labels(0), &labels(1), |i, column| {
        match column + 1 {
            j if i < j => marked_if(visited.contains(&(i, j)), best[i][j]),
            _ => String::new(),
        }
    });
    writeln!(
        output,
        "The table best[i][j], with the best play in brackets:\n{table}\n"
    );
    writeln!(output, "The play:\n{play}\n");
}

fn show_fusions(cards: &[i64], output: &mut Writer) {
    output.line("The fast solution:");
    let mut stack = Vec::new();
    for &card in cards {
        stack.push(card);
        while let [.., left, middle, right] = stack[..] {
            let Some(fused) = solution::fused(left, middle, right) else {
                break;
            };
            writeln!(
                output,
                "  the peak {left} {middle} {right} fuses to {fused}"
            );
            stack.truncate(stack.len() - 3);
            stack.push(fused);
        }
    }
    output.put("  the row left is ");
    output.row(&stack, " ");
    let (total, lead) = (cards.iter().sum::<i64>(), solution::greedy_lead(&stack));
    writeln!(
        output,
        "  taking its larger ends gives a lead of {lead}, and the cards total {total}"
    );
}
