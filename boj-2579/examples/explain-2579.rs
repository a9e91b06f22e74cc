//! Shows the table and the best climb: `cargo run -q --example explain-2579 < input`.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;
#[allow(dead_code)]
#[path = "../src/textbook.rs"]
mod textbook;

use judge::table::{marked_if, show, Table};
use shared_io::{fail, input, read};
use solution::Totals;

const MAX_STAIRS: usize = 300;

fn main() {
    let count = read::<u32>() as usize;
    if count > MAX_STAIRS {
        fail(format!(
            "at most {MAX_STAIRS} stairs are explained, as on the judge; found {count}"
        ));
    }
    input! { stairs: [i32; count] }
    let score: Vec<i64> = [0]
        .iter()
        .chain(&stairs)
        .map(|&score| score.into())
        .collect();
    let best = textbook::table(&score);
    let climb = best_climb(&score, &best);

    let mut steps = Table::new(["move", "stair", "score", "total"]);
    let mut totals = vec![None; count + 1];
    let (mut below, mut total) = (0, 0);
    for &stair in &climb {
        total += score[stair];
        totals[stair] = Some(total);
        let kind = if stair - below == 1 { "step" } else { "jump" };
        steps.add_row([
            kind.to_owned(),
            stair.to_string(),
            score[stair].to_string(),
            total.to_string(),
        ]);
        below = stair;
    }
    let columns: Vec<_> = (1..=count).map(|stair| stair.to_string()).collect();
    // On the lower of two stairs in a row, the climb may have less than that stair's best.
    let table = Table::grid(
        "i",
        &["score".into(), "best".into()],
        &columns,
        |row, column| {
            let stair = column + 1;
            match row {
                0 => marked_if(totals[stair].is_some(), score[stair]),
                _ => marked_if(totals[stair] == Some(best[stair]), best[stair]),
            }
        },
    );
    show(format!(
        "The table, with the best climb in brackets:\n{table}\n"
    ));
    show(format!("The climb:\n{steps}\n"));
    show_three_totals(&stairs);
}

fn show_three_totals(stairs: &[i32]) {
    let mut table = Table::new(["stair", "score", "below_top", "jumped_to_top", "on_top"]);
    let mut totals = Totals::default();
    for (stair, &score) in (1..).zip(stairs) {
        totals = totals.with_stair(score);
        table.add_row([
            stair,
            score.into(),
            totals.below_top,
            totals.jumped_to_top,
            totals.on_top,
        ]);
    }
    show(format!("The fast solution keeps three totals:\n{table}"));
    show(format!("answer: {}", solution::best_total(stairs)));
}

/// Follows the recurrence back from the top, and gives the stairs from the lowest.
fn best_climb(score: &[i64], best: &[i64]) -> Vec<usize> {
    let (mut climb, mut stair) = (Vec::new(), score.len() - 1);
    while stair > 0 {
        climb.push(stair);
        if stair > 1 && best[stair] != score[stair] + best[stair - 2] {
            climb.push(stair - 1);
            stair -= 1;
        }
        stair = stair.saturating_sub(2);
    }
    climb.reverse();
    climb
}
