//! The lines that show where an output differs from the answer.

use crate::base::excerpt::Spot;
use crate::base::text::{labelled, pad, width, with_commas};
use crate::compare::difference::{Difference, Lines};
use crate::compare::leniency::{Leniency, Tolerance};
use crate::compare::streams::Miss;

pub fn of_difference(difference: &Difference) -> Vec<String> {
    let [expected, actual] = &difference.spots;
    let lines = &difference.lines;
    let by_lines = lines.total > 0;
    let later = if by_lines && expected.line > actual.line {
        expected
    } else {
        actual
    };
    let quoted = |spot: &Spot| match spot.is_past_end || by_lines && spot.line < later.line {
        true => "(end of output)".to_owned(),
        // Quotes show spaces at either end.
        false => format!("\"{}{}\"", spot.before, spot.after),
    };
    let count = match (lines.differing, with_commas(lines.total)) {
        _ if lines.total <= 1 => String::new(),
        (1, total) => format!("; 1 of {total} lines differs"),
        (differing, total) => format!("; {} of {total} lines differ", with_commas(differing)),
    };
    let error = match difference.miss {
        Some(Miss::NotANumber) => " NaN never matches".to_owned(),
        Some(Miss::WholeNumbers) => {
            " both are written as whole numbers, so the tolerance does not apply".to_owned()
        }
        Some(Miss::Error(error)) => {
            format!(" an error of {error:.1e}, which is over the tolerance")
        }
        None => String::new(),
    };
    let place = vec![
        format!("line {}, column {}{count}", later.line, later.column),
        format!("expected  {}", quoted(expected)),
        format!("actual    {}", quoted(actual)),
        format!("           {}^{error}", " ".repeat(width(&later.before))),
    ];
    [
        place,
        labelled("around", &neighbours(lines)),
        labelled("hint", &Vec::from_iter(difference.remedy.map(remedy))),
    ]
    .concat()
}

/// Gives both outputs side by side, with `*` at the lines that differ.
fn neighbours(lines: &Lines) -> Vec<String> {
    let [_, .., last] = &lines.neighbours[..] else {
        return Vec::new();
    };
    let digits = last.number.to_string().len().max("line".len());
    let columns = lines
        .neighbours
        .iter()
        .map(|line| width(&line.texts[0]))
        .fold("expected".len(), usize::max);
    let row = |number: &str, mark, left: &str, right: &str| {
        format!("{number:>digits$} {mark} {}  {right}", pad(left, columns))
            .trim_end()
            .to_owned()
    };
    let mut rows = vec![row("line", ' ', "expected", "actual")];
    for line in &lines.neighbours {
        let [left, right] = &line.texts;
        let mark = if line.differs { '*' } else { ' ' };
        rows.push(row(&line.number.to_string(), mark, left, right));
    }
    rows
}

fn remedy(needed: Leniency) -> String {
    let mut found = Vec::new();
    if needed.by_tokens {
        found.push(("white space", "compare = \"tokens\"".to_owned()));
    }
    if needed.ignore_case {
        found.push(("letter case", "ignore-case = true".to_owned()));
    }
    if let Some(Tolerance::AbsoluteOrRelative(tolerance)) = needed.tolerance {
        let setting = format!("tolerance = {tolerance:.0e}");
        found.push(("the last digits of real numbers", setting));
    }
    let (causes, settings): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    format!(
        "it differs only in {}; if the judge allows that, set {}",
        causes.join(" and "),
        settings.join(" and ")
    )
}
