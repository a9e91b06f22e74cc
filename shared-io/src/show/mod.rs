//! What `debug!` calls. None of this is in a bundle.
//!
//! `parse` reads a value's `Debug` text as nested lists, and `draw` aligns them. So any container
//! that prints as `[a, b]` gets a table.

mod draw;
mod infinity;
mod length;
mod parse;
#[cfg(test)]
mod tests;

pub use length::{KnownLength, Measured, UnknownLength};

use infinity::Infinities;
use std::fmt::Debug;
use std::path::Path;
use std::sync::OnceLock;

/// The size of a screen.
const MAX_WIDTH: usize = 120;
const MAX_ROWS: usize = 50;

/// The tool sets this variable for each run that it judges.
#[inline]
pub fn is_on() -> bool {
    static IS_ON: OnceLock<bool> = OnceLock::new();
    *IS_ON.get_or_init(|| std::env::var_os("SHARED_IO_JUDGED").is_none())
}

/// `place` is `FILE:LINE`, and `length` is the value's number of items, if its type tells that.
pub fn print<T: Debug + ?Sized>(place: &str, name: &str, value: &T, length: Option<usize>) {
    let place = Path::new(place).file_name().unwrap_or_default();
    let shown = describe(value, length);
    eprintln!("{}  {name} ={shown}", place.to_string_lossy());
}

/// Gives what follows `name =`.
fn describe<T: Debug + ?Sized>(value: &T, length: Option<usize>) -> String {
    let infinities = Infinities::of(std::any::type_name::<T>());
    match parse::list(&value, length) {
        Some(list) if list.length > 0 => draw::lines(&list, &infinities)
            .iter()
            .fold(String::new(), |text, line| text + "\n" + line.trim_end()),
        _ => {
            let (start, is_cut) = parse::start_of_text(&value);
            let rest = match length {
                _ if !is_cut => String::new(),
                Some(length) => format!(" ... {length} in all"),
                None => " ...".to_owned(),
            };
            format!(" {}{rest}", infinities.replace_in(&start))
        }
    }
}
