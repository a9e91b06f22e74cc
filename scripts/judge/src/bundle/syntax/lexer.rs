//! Splits Rust source into lexemes that join back into the exact text.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Space,
    Comment,
    OuterDoc,
    InnerDoc,
    /// An identifier or a keyword, raw ones too.
    Word,
    Lifetime,
    Literal,
    /// One character, or one of `::`, `->` and `=>`.
    Punct,
}

#[derive(Debug)]
pub struct Unfinished {
    pub what: &'static str,
}

/// Yields lexemes, and then an error if the source ends inside one.
pub struct Lexer<'a> {
    source: &'a str,
    offset: usize,
}

pub fn lex(source: &str) -> Lexer<'_> {
    Lexer { source, offset: 0 }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Result<(Kind, &'a str), Unfinished>;

    fn next(&mut self) -> Option<Self::Item> {
        const BYTE_ORDER_MARK: &str = "\u{feff}";
        let (before, rest) = self.source.split_at(self.offset);
        let lexeme = match before {
            _ if rest.is_empty() => return None,
            "" if rest.starts_with(BYTE_ORDER_MARK) => Ok((Kind::Space, BYTE_ORDER_MARK.len())),
            "" | BYTE_ORDER_MARK if is_shebang(rest) => Ok((Kind::Comment, line_length(rest))),
            _ => first_lexeme(rest).map_err(|what| Unfinished { what }),
        };
        self.offset += lexeme.as_ref().map_or(rest.len(), |&(_, length)| length);
        Some(lexeme.map(|(kind, length)| (kind, &rest[..length])))
    }
}

/// `#!` starts an attribute instead if the next token is `[`.
fn is_shebang(text: &str) -> bool {
    let Some(mut rest) = text.strip_prefix("#!") else {
        return false;
    };
    while let Ok((Kind::Space | Kind::Comment, length)) = first_lexeme(rest) {
        rest = &rest[length..];
    }
    !rest.starts_with('[')
}

fn first_lexeme(text: &str) -> Result<(Kind, usize), &'static str> {
    let first = text.chars().next().ok_or("source")?;
    Ok(match text.as_bytes() {
        [b'/', b'/', ..] => (comment_kind(text), line_length(text)),
        [b'/', b'*', ..] => (comment_kind(text), block_comment(text).ok_or("comment")?),
        [b'"', ..] => (Kind::Literal, quoted(text, 0).ok_or("string")?),
        [b'b' | b'c', b'"', ..] => (Kind::Literal, quoted(text, 1).ok_or("string")?),
        [b'b', b'\'', ..] => (Kind::Literal, quoted(text, 1).ok_or("byte")?),
        [b'\'', ..] => lifetime_or_character(text).ok_or("character")?,
        [b':', b':', ..] | [b'-' | b'=', b'>', ..] => (Kind::Punct, 2),
        [b'0'..=b'9', ..] => (Kind::Literal, run(text, is_word)),
        _ if is_space(first) => (Kind::Space, run(text, is_space)),
        _ if is_word(first) => word_or_raw_string(text).ok_or("raw string")?,
        _ => (Kind::Punct, 1),
    })
}

fn is_space(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}'
    )
}

/// Outside literals and comments, valid Rust has non-ASCII characters only in identifiers.
pub fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii() && !is_space(c)
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn comment_kind(text: &str) -> Kind {
    match &text.as_bytes()[1..] {
        [_, b'!', ..] => Kind::InnerDoc,
        [b'/', b'/', b'/', ..] | [b'*', b'*', b'*' | b'/', ..] => Kind::Comment,
        [b'/', b'/', ..] | [b'*', b'*', ..] => Kind::OuterDoc,
        _ => Kind::Comment,
    }
}

fn block_comment(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1usize);
    while depth > 0 {
        (at, depth) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

/// Gives the length up to and with the quote that closes the one at `open`.
fn quoted(text: &str, open: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = open + 1;
    while *bytes.get(at)? != bytes[open] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn lifetime_or_character(text: &str) -> Option<(Kind, usize)> {
    let mut chars = text[1..].chars();
    if is_word(chars.next()?) && chars.next() != Some('\'') {
        let start = if text.starts_with("'r#") { 3 } else { 1 };
        return Some((Kind::Lifetime, start + run(&text[start..], is_word)));
    }
    Some((Kind::Literal, quoted(text, 0)?))
}

fn word_or_raw_string(text: &str) -> Option<(Kind, usize)> {
    let length = run(text, is_word);
    let (word, rest) = text.split_at(length);
    if !matches!(word, "r" | "br" | "cr") {
        return Some((Kind::Word, length));
    }
    let hashes = run(rest, |c| c == '#');
    if let Some(body) = rest[hashes..].strip_prefix('"') {
        let close = format!("\"{}", &rest[..hashes]);
        let body_start = text.len() - body.len();
        Some((Kind::Literal, body_start + body.find(&close)? + close.len()))
    } else if word == "r" && hashes == 1 && rest[1..].starts_with(is_word) {
        Some((Kind::Word, 2 + run(&rest[1..], is_word)))
    } else {
        Some((Kind::Word, length))
    }
}
