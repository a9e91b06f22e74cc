//! Reads `Debug` text while it is written, and keeps no more of it than a screen shows.

use super::{MAX_ROWS, MAX_WIDTH};
use std::fmt::{self, Debug, Write};

/// A list inside this many others is the text of a cell.
const MAX_DEPTH: usize = 3;
/// No screen shows more items of one list than this.
const MAX_ITEMS: usize = MAX_WIDTH / 2;
const MAX_CELL_BYTES: usize = 60;
const MAX_TEXT_BYTES: usize = 10 * MAX_WIDTH;

/// A list has cells or lists, and not both.
#[derive(Default)]
pub struct List {
    /// The true number of items, of which only the first are kept.
    pub length: usize,
    pub cells: Vec<String>,
    pub lists: Vec<List>,
}

/// Gives `None` if the value does not print as `[a, b]`. If its `length` is given, the items that no
/// screen shows are not formatted.
pub fn list(value: &dyn Debug, length: Option<usize>) -> Option<List> {
    let mut parser = Parser {
        known_length: length,
        ..Parser::default()
    };
    let is_complete = write!(parser, "{value:?}").is_ok();
    parser.result.filter(|_| is_complete || parser.has_enough)
}

/// Gives the start of a value's text, and says whether there is more.
pub fn start_of_text(value: &dyn Debug) -> (String, bool) {
    struct Start(String);
    impl Write for Start {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for c in text.chars() {
                if self.0.len() >= MAX_TEXT_BYTES {
                    return Err(fmt::Error);
                }
                self.0.push(c);
            }
            Ok(())
        }
    }
    let mut start = Start(String::new());
    let is_cut = write!(start, "{value:?}").is_err();
    (start.0, is_cut)
}

/// It returns an error to stop the formatting: when it has enough, or when the text is no list.
#[derive(Default)]
struct Parser {
    known_length: Option<usize>,
    /// The lists that have started and not ended, the outermost first.
    open: Vec<List>,
    cell: Cell,
    /// How many inner lists have ended.
    rows_seen: usize,
    result: Option<List>,
    has_enough: bool,
}

/// The cell that is being read.
#[derive(Default)]
struct Cell {
    text: String,
    open_brackets: usize,
    open_quote: Option<char>,
    is_escaped: bool,
}

impl Cell {
    /// Says whether a `,` or a `]` is a part of the cell here, as in `(1, 2)` and `','`.
    fn is_nested(&self) -> bool {
        self.open_brackets > 0 || self.open_quote.is_some()
    }

    fn push(&mut self, c: char) {
        match (self.open_quote, c) {
            _ if self.is_escaped => self.is_escaped = false,
            (Some(_), '\\') => self.is_escaped = true,
            (Some(quote), _) if c == quote => self.open_quote = None,
            (None, '"' | '\'') => self.open_quote = Some(c),
            (None, '(' | '[' | '{') => self.open_brackets += 1,
            (None, ')' | ']' | '}') => self.open_brackets = self.open_brackets.saturating_sub(1),
            _ => {}
        }
        if self.text.len() < MAX_CELL_BYTES {
            self.text.push(c);
        } else if !self.text.ends_with("...") {
            self.text += "...";
        }
    }
}

impl Write for Parser {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|c| self.read(c))
    }
}

impl Parser {
    fn read(&mut self, c: char) -> fmt::Result {
        let is_between_items = self.cell.text.is_empty();
        match c {
            _ if self.result.is_some() => return Err(fmt::Error),
            '[' if is_between_items && self.open.len() < MAX_DEPTH => {
                self.open.push(List::default())
            }
            _ if self.open.is_empty() => return Err(fmt::Error),
            ' ' if is_between_items => {}
            ',' if !self.cell.is_nested() => {
                self.end_cell()?;
                self.stop_if_enough()?;
            }
            ']' if !self.cell.is_nested() => {
                self.end_cell()?;
                self.end_list()?;
            }
            _ => self.cell.push(c),
        }
        Ok(())
    }

    fn end_cell(&mut self) -> fmt::Result {
        if !self.cell.text.is_empty() {
            let list = self.open.last_mut().filter(|list| list.lists.is_empty());
            let list = list.ok_or(fmt::Error)?;
            list.length += 1;
            if list.length <= MAX_ITEMS {
                list.cells.push(self.cell.text.clone());
            }
            self.cell.text.clear();
        }
        Ok(())
    }

    fn end_list(&mut self) -> fmt::Result {
        let list = self.open.pop().ok_or(fmt::Error)?;
        match self.open.last_mut() {
            None => self.result = Some(list),
            Some(outer) if outer.cells.is_empty() => {
                self.rows_seen += 1;
                outer.length += 1;
                if outer.length <= MAX_ROWS {
                    outer.lists.push(list);
                }
            }
            Some(_) => return Err(fmt::Error),
        }
        Ok(())
    }

    fn stop_if_enough(&mut self) -> fmt::Result {
        let ([outermost], Some(length)) = (&mut self.open[..], self.known_length) else {
            return Ok(());
        };
        if outermost.length < MAX_ITEMS && self.rows_seen < MAX_ROWS {
            return Ok(());
        }
        outermost.length = length;
        self.result = self.open.pop();
        self.has_enough = true;
        Err(fmt::Error)
    }
}
