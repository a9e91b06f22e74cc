//! Making text safe and short enough for a terminal.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// Escapes control characters, and others that are invisible or look like a space.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' | '\r' | '\n' | '\0' => escaped.extend(c.escape_debug()),
            _ if is_invisible(c) => escaped.extend(c.escape_unicode()),
            _ => escaped.push(c),
        }
    }
    escaped
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || c.is_whitespace() && c != ' '
        || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{3164}' | '\u{feff}')
}

/// Does what [`escape`] does, and writes a byte that is no UTF-8 as `\xFF`.
pub fn escape_bytes(mut bytes: &[u8]) -> String {
    let mut escaped = String::new();
    loop {
        let valid = std::str::from_utf8(bytes).map_or_else(|e| e.valid_up_to(), str::len);
        escaped += &escape(&String::from_utf8_lossy(&bytes[..valid]));
        let Some((stray, rest)) = bytes[valid..].split_first() else {
            return escaped;
        };
        escaped += &format!("\\x{stray:02X}");
        bytes = rest;
    }
}

pub fn shorten(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Gives the columns that text takes in a terminal, where Hangul and other East Asian letters take
/// two.
pub fn width(text: &str) -> usize {
    let columns = |c| match u32::from(c) {
        0x300..=0x36F | 0x1160..=0x11FF => 0,
        0x1100..=0x115F | 0x2E80..=0xA4CF | 0xAC00..=0xD7A3 | 0xF900..=0xFAFF => 2,
        0xFF01..=0xFF60 | 0x1F300..=0x1FAFF => 2,
        _ => 1,
    };
    text.chars().map(columns).sum()
}

pub fn pad(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

pub fn is_blank(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_whitespace)
}

/// The last line that has text keeps its line end.
pub fn without_closing_blank_lines(text: &[u8]) -> &[u8] {
    let Some(last) = text.iter().rposition(|byte| !byte.is_ascii_whitespace()) else {
        return &[];
    };
    let line_end = text[last..].iter().position(|&byte| byte == b'\n');
    line_end.map_or(text, |offset| &text[..=last + offset])
}

pub fn count_tokens(text: &[u8]) -> usize {
    let pieces = text.split(u8::is_ascii_whitespace);
    pieces.filter(|piece| !piece.is_empty()).count()
}

/// Gives `1 case` or `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", with_commas(count as u64))
}

/// Gives a list such as `a, b, and 5 more`.
pub fn listed(mut names: impl Iterator<Item = String>, most: usize) -> String {
    let first = Vec::from_iter(names.by_ref().take(most)).join(", ");
    match names.count() {
        0 => first,
        more => format!("{first}, and {more} more"),
    }
}

/// Sorts `case-2` before `case-10`.
pub fn natural_key(name: &str) -> (Vec<(String, usize, String)>, String) {
    let mut parts = Vec::new();
    let mut rest = name;
    while !rest.is_empty() {
        let from_digits = rest.trim_start_matches(|c: char| !c.is_ascii_digit());
        let after = from_digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let word = &rest[..rest.len() - from_digits.len()];
        let number = from_digits[..from_digits.len() - after.len()].trim_start_matches('0');
        parts.push((word.to_owned(), number.len(), number.to_owned()));
        rest = after;
    }
    (parts, name.to_owned())
}

/// Quotes a word of a command that the user may paste into a shell.
pub fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Gives a path as the user should see it: escaped, and relative if it lies under the current folder.
pub fn shown(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    static HERE: OnceLock<PathBuf> = OnceLock::new();
    let here = HERE.get_or_init(|| std::env::current_dir().unwrap_or_default());
    let short = match path.strip_prefix(here) {
        Ok(rest) if rest.as_os_str().is_empty() => Path::new("."),
        Ok(rest) if here.parent().is_some() => rest,
        _ => path,
    };
    escape(&short.to_string_lossy())
}

/// Escapes a word of the user's, and puts it between quotes.
pub fn quoted(word: impl AsRef<std::ffi::OsStr>) -> String {
    format!("\"{}\"", escape(&word.as_ref().to_string_lossy()))
}

/// Gives 12345 as `12,345`.
pub fn with_commas(number: u64) -> String {
    match number {
        0..=999 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// Lines with a label before the first, and aligned under it.
pub fn labelled(label: &str, lines: &[String]) -> Vec<String> {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels
        .zip(lines)
        .map(|(label, line)| format!("{label:<10}{line}"))
        .collect()
}
