//! Draws the tables of a problem's `examples/explain-N.rs`.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};

/// What a terminal shows at once.
const MAX_WIDTH: usize = 100;
const MAX_HEIGHT: usize = 40;

/// Rows of cells, aligned to the right.
pub struct Table {
    rows: Vec<Vec<String>>,
}

/// Gives the same width either way, so that digits stay aligned. Brackets show without colour.
pub fn marked_if(is_marked: bool, value: impl Display) -> String {
    match is_marked {
        true => format!("[{value}]"),
        false => format!(" {value} "),
    }
}

/// Prints a line, or drops it if the reader has had enough, as `head` may.
pub fn show(text: impl Display) {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {}
        written => written.expect("cannot print"),
    }
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl Display>) -> Self {
        let mut table = Self { rows: Vec::new() };
        table.add_row(header);
        table
    }

    pub fn add_row(&mut self, cells: impl IntoIterator<Item = impl Display>) {
        let cells = cells.into_iter().map(|cell| cell.to_string());
        self.rows.push(cells.collect());
    }

    /// Draws a grid with a label for each row and column, or says that it is too large.
    /// `cell` takes a row and a column, counted from 0.
    pub fn grid(
        corner: &str,
        rows: &[String],
        columns: &[String],
        cell: impl Fn(usize, usize) -> String,
    ) -> String {
        let left_out = format!(
            "  (left out: {} rows of {} columns are too large for a terminal)",
            rows.len(),
            columns.len()
        );
        if rows.len() > MAX_HEIGHT {
            return left_out;
        }
        let labels = columns.iter().map(|label| marked_if(false, label));
        let mut table = Self::new([corner.to_owned()].into_iter().chain(labels));
        for (row, label) in rows.iter().enumerate() {
            let cells = (0..columns.len()).map(|column| cell(row, column));
            table.add_row([label.clone()].into_iter().chain(cells));
        }
        let drawn = table.to_string();
        match drawn.lines().all(|line| line.len() <= MAX_WIDTH) {
            true => drawn,
            false => left_out,
        }
    }
}

/// The table is indented, and has no last line end.
impl Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = |column: usize| self.rows.iter().map(|row| row[column].len()).max();
        let widths: Vec<_> = (0..self.rows[0].len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths);
            let line = cells.fold(String::new(), |line, (cell, &width)| {
                format!("{line}  {cell:>width$}")
            });
            line.trim_end().to_owned()
        };
        f.write_str(&Vec::from_iter(self.rows.iter().map(line)).join("\n"))
    }
}
