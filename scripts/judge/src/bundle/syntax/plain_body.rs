//! Skips a function's body that means the same in a bundle, and has no effect outside itself.

use super::lexer::{Kind, Lexer};

const MAX_DEPTH: usize = 16;

/// Takes a lexer after a `{`, and gives one after its `}`.
pub fn skip_plain_body(mut lexer: Lexer) -> Option<Lexer> {
    let (mut depth, mut last_two) = (1, [(Kind::Space, ""); 2]);
    while depth > 0 {
        let (kind, text) = lexer.next()?.ok()?;
        match text {
            _ if matches!(kind, Kind::Space | Kind::Comment) => continue,
            _ if matches!(kind, Kind::InnerDoc | Kind::OuterDoc) => return None,
            "#" | "$" | "extern" | "feature" | "impl" | "macro_rules" | "mod" | "use" => {
                return None
            }
            "(" | "[" | "{" => match last_two {
                [(Kind::Word, name), (_, "!")] if !is_harmless_before_bang(name) => return None,
                _ if depth == MAX_DEPTH => return None,
                _ => depth += 1,
            },
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        last_two = [last_two[1], (kind, text)];
    }
    (last_two[1].1 == "}").then_some(lexer)
}

/// A macro of std's that only makes an expression, or a keyword before a negation.
fn is_harmless_before_bang(word: &str) -> bool {
    const WORDS: &str =
        "format if matches panic print println return todo unreachable vec while write writeln";
    word.contains("assert") || WORDS.split(' ').any(|known| known == word)
}
