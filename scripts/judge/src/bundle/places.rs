//! Maps a bundle's lines back to the files that they came from.

use super::syntax::tree::Place;
use crate::compile::rustc::FILE_NAME;
use std::sync::Arc;

/// The place of each line, unless the bundler wrote it. A program that is no bundle has none.
#[derive(Clone, Default)]
pub struct Places(pub Arc<Vec<Option<Place>>>);

impl Places {
    /// Replaces each `Main.rs:LINE` in a message with the real file and line.
    pub fn locate(&self, message: &str) -> String {
        let marker = format!("{FILE_NAME}:");
        let mut parts = message.split(&marker);
        let mut located = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let line = part[..part.len() - rest.len()].parse::<usize>().ok();
            located += &match line.and_then(|line| self.0.get(line.checked_sub(1)?)?.as_ref()) {
                Some(place) => format!("{place}{rest}"),
                None => format!("{marker}{part}"),
            };
        }
        located
    }

    pub fn locate_all(&self, lines: &[String]) -> Vec<String> {
        lines.iter().map(|line| self.locate(line)).collect()
    }
}
