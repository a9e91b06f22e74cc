//! Aligns a list, a grid or several grids, with their indices.

use super::infinity::Infinities;
use super::parse::List;
use super::{MAX_ROWS, MAX_WIDTH};

const LABEL_WIDTH: usize = 4;
/// A column of numbers is as wide as `INF`, so that it does not move while a table fills up.
const MIN_WIDTH: usize = 3;

pub fn lines(list: &List, infinities: &Infinities) -> Vec<String> {
    if list.lists.is_empty() {
        return table(std::slice::from_ref(list), false, infinities);
    }
    if list.lists.iter().all(|row| row.lists.is_empty()) {
        return grid(list, MAX_ROWS, infinities);
    }
    let mut lines = Vec::new();
    for (index, inner) in list.lists.iter().enumerate() {
        if lines.len() >= MAX_ROWS {
            break;
        }
        lines.push(format!("  [{index}]"));
        lines.extend(grid(inner, (MAX_ROWS - lines.len()).max(1), infinities));
        if index + 1 < list.length && (lines.len() >= MAX_ROWS || index + 1 == list.lists.len()) {
            lines.push(format!("  ... {} grids in all", list.length));
        }
    }
    lines
}

fn grid(list: &List, max_rows: usize, infinities: &Infinities) -> Vec<String> {
    let rows = &list.lists[..list.lists.len().min(max_rows)];
    let mut lines = table(rows, true, infinities);
    if rows.len() < list.length {
        lines.push(format!("   ... {} rows in all", list.length));
    }
    lines
}

/// Gives a line of column indices, and then the rows.
fn table(rows: &[List], has_row_indices: bool, infinities: &Infinities) -> Vec<String> {
    let mut all_cells = rows.iter().flat_map(|row| &row.cells);
    let is_narrow = all_cells.all(|cell| narrow(cell).is_some());
    let text_of = |cell: &String| match narrow(cell) {
        Some(symbol) if is_narrow => symbol.to_owned(),
        _ => infinities.replace_in(cell),
    };
    let texts = Vec::from_iter(
        rows.iter()
            .map(|row| Vec::from_iter(row.cells.iter().map(text_of))),
    );
    let widths = column_widths(&texts, is_narrow);
    let line = |label: String, cells: &[String]| {
        let cells = cells.iter().zip(&widths);
        cells.fold(format!("{label:>LABEL_WIDTH$}"), |line, (cell, width)| {
            format!("{line}{cell:>width$}")
        })
    };

    // A narrow column has room for only the last digit of its index.
    let index_text = |index: usize| if is_narrow { index % 10 } else { index }.to_string();
    let indices = Vec::from_iter((0..widths.len()).map(index_text));
    let mut lines = Vec::from_iter((!widths.is_empty()).then(|| line(String::new(), &indices)));
    for (index, (row, cells)) in rows.iter().zip(&texts).enumerate() {
        let label = has_row_indices.then(|| index.to_string());
        let is_as_long_as_above = index > 0 && rows[index - 1].length == row.length;
        let rest = match row.length > widths.len() {
            true if is_as_long_as_above => "  ...".to_owned(),
            true => format!("  ... {} in all", row.length),
            false => String::new(),
        };
        lines.push(line(label.unwrap_or_default(), cells) + &rest);
    }
    lines
}

/// Gives the width of each column that fits the screen, with the gap before it.
fn column_widths(rows: &[Vec<String>], is_narrow: bool) -> Vec<usize> {
    // The end of a line needs room for `  ... 1000000 in all`.
    let mut room = MAX_WIDTH - LABEL_WIDTH - 20;
    let (gap, min_width) = if is_narrow { (1, 1) } else { (2, MIN_WIDTH) };
    let mut widths = Vec::new();
    for column in 0..rows.iter().map(Vec::len).max().unwrap_or(0) {
        let cells = rows.iter().filter_map(|row| row.get(column));
        let width = gap
            + cells
                .map(|cell| cell.chars().count())
                .fold(min_width, usize::max);
        if width > room {
            break;
        }
        room -= width;
        widths.push(width);
    }
    widths
}

/// Gives the short form of a `bool` or a `char`.
fn narrow(cell: &str) -> Option<&str> {
    match cell {
        "true" => Some("T"),
        "false" => Some("."),
        _ => cell.strip_prefix('\'')?.strip_suffix('\''),
    }
}
