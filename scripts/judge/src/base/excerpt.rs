//! Short pieces of files that may be huge.

use super::text::{escape_bytes, labelled, shorten};
use std::fs::File;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::path::Path;

const CONTEXT: usize = 28;
const MAX_LINE: usize = 200;
const TAIL_BYTES: u64 = 8192;
/// The most lines of an input that are shown under a case.
pub const SHORT_LINES: usize = 12;

/// A place in an output, with the escaped text around it.
pub struct Spot {
    pub line: u64,
    pub column: u64,
    pub before: String,
    pub after: String,
    /// This is set if the output has nothing on this line or after it.
    pub is_past_end: bool,
}

impl Spot {
    pub fn at(mut stream: impl BufRead, offset: u64) -> io::Result<Self> {
        let (mut line, mut column, mut before) = (1, 1, Vec::new());
        let mut head = stream.by_ref().take(offset);
        while let chunk @ [_, ..] = head.fill_buf()? {
            let mut on_line = chunk;
            if let Some(end) = chunk.iter().rposition(|&byte| byte == b'\n') {
                line += chunk.iter().filter(|&&byte| byte == b'\n').count() as u64;
                (column, on_line) = (1, &chunk[end + 1..]);
                before.clear();
            }
            column += on_line
                .iter()
                .filter(|&&byte| starts_character(byte))
                .count() as u64;
            before.extend_from_slice(on_line);
            before.drain(..before.len().saturating_sub(4 * (CONTEXT + 2)));
            let length = chunk.len();
            head.consume(length);
        }
        let mut after = Vec::new();
        stream
            .take(4 * (CONTEXT as u64 + 2))
            .read_until(b'\n', &mut after)?;
        let is_past_end = before.is_empty() && after.is_empty();
        // Two characters can differ in a later byte only.
        while after.first().is_some_and(|&byte| !starts_character(byte)) {
            let Some(byte) = before.pop() else { break };
            column -= u64::from(starts_character(byte));
            after.insert(0, byte);
        }
        let cut_before = character_starts(&before)
            .nth_back(CONTEXT - 1)
            .filter(|&start| start > 0);
        let after = after.strip_suffix(b"\n").unwrap_or(&after);
        let cut_after = character_starts(after).nth(CONTEXT);
        let dots = |cut: Option<usize>| cut.map_or("", |_| "...");
        Ok(Self {
            line,
            column,
            before: format!(
                "{}{}",
                dots(cut_before),
                escape_bytes(&before[cut_before.unwrap_or(0)..])
            ),
            after: format!(
                "{}{}",
                escape_bytes(&after[..cut_after.unwrap_or(after.len())]),
                dots(cut_after)
            ),
            is_past_end,
        })
    }
}

pub fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

fn character_starts(bytes: &[u8]) -> impl DoubleEndedIterator<Item = usize> + '_ {
    (0..bytes.len()).filter(|&index| starts_character(bytes[index]))
}

fn escaped_lines(bytes: &[u8]) -> impl DoubleEndedIterator<Item = String> + '_ {
    let lines = bytes
        .strip_suffix(b"\n")
        .unwrap_or(bytes)
        .split(|&byte| byte == b'\n');
    lines.map(|line| start_of_line(line.strip_suffix(b"\r").unwrap_or(line), MAX_LINE))
}

/// Escapes and shortens a line, and looks at no more of it than can show.
pub fn start_of_line(line: &[u8], max_chars: usize) -> String {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    // No character has more than four bytes.
    shorten(
        &escape_bytes(&line[..line.len().min(4 * (max_chars + 1))]),
        max_chars,
    )
}

/// Gives the first lines of a text, and `...` if there are more.
pub fn head(bytes: &[u8], count: usize) -> Vec<String> {
    let mut lines: Vec<_> = escaped_lines(bytes).take(count + 1).collect();
    if let Some(extra) = lines.get_mut(count) {
        *extra = "...".to_owned();
    }
    lines
}

/// Gives the first lines of a text, under a label.
pub fn block(label: &str, text: &[u8]) -> Vec<String> {
    match text {
        [] => labelled(label, &["(nothing)".to_owned()]),
        _ => labelled(label, &head(text, 20)),
    }
}

/// Gives the offset at which each line starts, and then the text's length.
pub fn line_bounds(text: &[u8]) -> Vec<usize> {
    let mut bounds = vec![0];
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        bounds.push(bounds[bounds.len() - 1] + line.len());
    }
    bounds
}

pub fn start_of(path: &Path, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Gives all of a file's lines, if they are few and short.
pub fn whole_if_short(path: &Path) -> Option<Vec<String>> {
    let bytes = start_of(path, MAX_LINE as u64 + 1).ok()?;
    let lines: Vec<_> = escaped_lines(&bytes).collect();
    (bytes.len() <= MAX_LINE && lines.len() <= SHORT_LINES).then_some(lines)
}

/// Gives the last lines of a file that say something, after `...` if there are more.
pub fn tail(path: &Path, count: usize) -> io::Result<Vec<String>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    let length = file.metadata()?.len();
    if length == 0 {
        return Ok(Vec::new());
    }
    file.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
    file.take(TAIL_BYTES).read_to_end(&mut bytes)?;
    let says_something =
        |line: &String| !line.is_empty() && !line.starts_with("note: run with `RUST_BACKTRACE");
    let mut lines: Vec<_> = escaped_lines(&bytes)
        .filter(says_something)
        .rev()
        .take(count + 1)
        .collect();
    if lines.len() > count || length > TAIL_BYTES {
        lines.truncate(count);
        lines.push("...".to_owned());
    }
    lines.reverse();
    if lines.is_empty() {
        lines.push("(blank lines)".to_owned());
    }
    Ok(lines)
}

pub fn end_of_stderr(path: &Path) -> io::Result<Vec<String>> {
    tail(path, 6)
}

/// Gives the line on which a Rust program's stderr first reports a panic, and the line after it.
pub fn first_panic(path: &Path) -> io::Result<Option<Vec<String>>> {
    let mut lines = io::BufReader::new(File::open(path)?).split(b'\n');
    while let Some(line) = lines.next().transpose()? {
        let text = String::from_utf8_lossy(&line);
        let report = text.find("thread '").map(|start| &text[start..]);
        if let Some(report) = report.filter(|report| report.contains(" panicked at ")) {
            let message = lines.next().transpose()?.unwrap_or_default();
            let both = [report.as_bytes(), &message];
            return Ok(Some(both.map(|line| start_of_line(line, MAX_LINE)).into()));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spot_counts_characters_and_escapes_them() {
        let spot = Spot::at("ok\n가나\t\x1b[2J\nmore".as_bytes(), 9).unwrap();
        assert_eq!((spot.line, spot.column), (2, 3));
        assert_eq!((&*spot.before, &*spot.after), ("가나", "\\t\\u{1b}[2J"));
    }

    #[test]
    fn a_spot_inside_a_character_moves_to_its_start() {
        let spot = Spot::at("가각".as_bytes(), 5).unwrap();
        assert_eq!((spot.column, &*spot.before, &*spot.after), (2, "가", "각"));
    }

    #[test]
    fn a_spot_in_a_long_line_is_cut_on_both_sides() {
        let spot = Spot::at("x".repeat(2_000_001).as_bytes(), 1_000_000).unwrap();
        let side = "x".repeat(CONTEXT);
        assert_eq!(spot.column, 1_000_001);
        assert_eq!(
            [spot.before, spot.after],
            [format!("...{side}"), format!("{side}...")]
        );
    }

    #[test]
    fn a_head_says_that_there_is_more() {
        assert_eq!(head(b"a\r\nb\nc\n", 2), ["a", "b", "..."]);
        assert_eq!(head(b"a\nb\n", 2), ["a", "b"]);
    }
}
