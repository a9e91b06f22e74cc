//! The licence or copyright notice at the top of a library's file.

use crate::bundle::syntax::lexer::{lex, Kind};

const MARKS: [&str; 4] = ["copyright", "licence", "license", "©"];

/// Gives each block of comments that has one of the marks, as plain comments. Of documentation it
/// takes only the part from that mark on.
pub fn notices(source: &str) -> Vec<String> {
    let is_marked = |text: &str| MARKS.iter().any(|mark| text.to_lowercase().contains(mark));
    let mut blocks = vec![String::new()];
    for (kind, text) in lex(source).flatten() {
        let block = blocks.last_mut().expect("there is always one");
        match kind {
            Kind::Space if text.matches('\n').count() > 1 => blocks.push(String::new()),
            Kind::Comment if !text.starts_with("#!") => block.extend([text, "\n"]),
            Kind::InnerDoc if !block.is_empty() || is_marked(text) => {
                block.extend([&text[..2], " ", text[3..].trim_start_matches(' '), "\n"])
            }
            Kind::Space | Kind::InnerDoc => {}
            _ => break,
        }
    }
    blocks.retain(|block| is_marked(block));
    blocks
}
