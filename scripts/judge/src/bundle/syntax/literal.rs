//! The values of string literals.

use super::lexer::Kind;
use super::tree::Tree;

pub fn string_value(tree: &Tree) -> Option<String> {
    if tree.token().kind != Kind::Literal {
        return None;
    }
    let (prefix, rest) = tree.text().split_once('"')?;
    let (body, _) = rest.rsplit_once('"')?;
    match prefix.trim_end_matches('#') {
        "" => unescape(body),
        "r" => Some(body.to_owned()),
        _ => None,
    }
}

fn unescape(mut rest: &str) -> Option<String> {
    let from_hex =
        |digits: &str| char::from_u32(u32::from_str_radix(&digits.replace('_', ""), 16).ok()?);
    let mut value = String::new();
    while let Some((plain, escape)) = rest.split_once('\\') {
        value += plain;
        let letter = escape.chars().next()?;
        rest = &escape[letter.len_utf8()..];
        match letter {
            'n' => value.push('\n'),
            'r' => value.push('\r'),
            't' => value.push('\t'),
            '0' => value.push('\0'),
            '\n' => rest = rest.trim_start_matches([' ', '\t', '\n', '\r']),
            'x' => {
                value.push(from_hex(rest.get(..2)?)?);
                rest = &rest[2..];
            }
            'u' => {
                let (digits, after) = rest.strip_prefix('{')?.split_once('}')?;
                value.push(from_hex(digits)?);
                rest = after;
            }
            other => value.push(other),
        }
    }
    Some(value + rest)
}

/// Gives the words between braces, which a format string could capture.
pub fn captured_names(format: &str) -> impl Iterator<Item = &str> {
    let fields = format.split('{').skip(1);
    fields
        .filter_map(|field| Some(field.split_once('}')?.0))
        .flat_map(|field| field.split(|c| !super::lexer::is_word(c)))
        // A width may follow the zero flag directly, as in `{:0WIDTH$}`.
        .map(|name| name.trim_start_matches('0'))
        .filter(|name| !name.is_empty())
}
