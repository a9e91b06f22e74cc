//! Reads JSON, as cargo, rustc and the browser send it.

/// Cargo refuses deeper TOML than this, so its own output never comes close.
const MAX_DEPTH: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Table(Vec<(String, Json)>),
}

impl Json {
    pub fn parse(text: &str) -> Option<Self> {
        let mut parser = Parser(text);
        let value = parser.value(0)?;
        parser.0.trim().is_empty().then_some(value)
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn is_true(&self) -> bool {
        *self == Self::Bool(true)
    }

    pub fn list(&self) -> &[Json] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.list().iter().filter_map(Self::text)
    }

    pub fn entries(&self) -> &[(String, Json)] {
        match self {
            Self::Table(entries) => entries,
            _ => &[],
        }
    }
}

/// A missing key gives `Null`.
impl std::ops::Index<&str> for Json {
    type Output = Json;

    fn index(&self, key: &str) -> &Json {
        let entry = self.entries().iter().find(|(name, _)| name == key);
        entry.map_or(&Json::Null, |(_, value)| value)
    }
}

struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(prefix);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Json> {
        if depth > MAX_DEPTH {
            None
        } else if self.eat("\"") {
            self.rest_of_text().map(Json::Text)
        } else if self.eat("[") {
            self.items("]", |this| this.value(depth + 1))
                .map(Json::List)
        } else if self.eat("{") {
            self.items("}", |this| this.entry(depth)).map(Json::Table)
        } else {
            let end = self.0.find([',', ']', '}']).unwrap_or(self.0.len());
            let (word, rest) = self.0.split_at(end);
            self.0 = rest;
            match word.trim() {
                "null" => Some(Json::Null),
                "true" => Some(Json::Bool(true)),
                "false" => Some(Json::Bool(false)),
                number => number.parse().ok().map(Json::Number),
            }
        }
    }

    fn entry(&mut self, depth: usize) -> Option<(String, Json)> {
        self.eat("\"").then_some(())?;
        let key = self.rest_of_text()?;
        self.eat(":").then_some(())?;
        Some((key, self.value(depth + 1)?))
    }

    fn items<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return None;
            }
            items.push(item(self)?);
        }
        Some(items)
    }

    fn rest_of_text(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            let stop = self.0.bytes().position(|b| b == b'"' || b == b'\\')?;
            text += &self.0[..stop];
            let mut chars = self.0[stop..].chars();
            if chars.next()? == '"' {
                self.0 = chars.as_str();
                return Some(text);
            }
            text.push(match chars.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'b' => '\x08',
                'f' => '\x0c',
                'u' => escaped_character(&mut chars)?,
                other => other,
            });
            self.0 = chars.as_str();
        }
    }
}

/// Reads what follows `\u`. A character beyond 16 bits is two such escapes.
fn escaped_character(chars: &mut std::str::Chars) -> Option<char> {
    let unit = |text: &str| u16::from_str_radix(text.get(..4)?, 16).ok();
    let first = unit(chars.as_str())?;
    let second = chars.as_str()[4..].strip_prefix("\\u").and_then(unit);
    let decoded = char::decode_utf16([first].into_iter().chain(second)).next()?;
    let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
    chars.nth(if character.len_utf16() == 2 { 9 } else { 3 });
    Some(character)
}

#[cfg(test)]
mod tests {
    use super::Json;

    #[test]
    fn values_nest() {
        let json = Json::parse(r#" {"a": [1.5e1, true, null, "x"], "b": {}} "#).unwrap();
        let list = [
            Json::Number(15.0),
            Json::Bool(true),
            Json::Null,
            Json::Text("x".into()),
        ];
        assert_eq!(json["a"].list(), list);
        assert_eq!(
            (&json["b"], &json["c"]["d"]),
            (&Json::Table(Vec::new()), &Json::Null)
        );
    }

    #[test]
    fn escapes_and_surrogate_pairs_are_decoded() {
        let json = Json::parse(r#""\"\\\/\n\u001b\uac00\u0041\ud83d\ude00\ud83d!""#).unwrap();
        assert_eq!(json.text(), Some("\"\\/\n\x1b가A😀\u{fffd}!"));
    }

    #[test]
    fn broken_or_bottomless_text_is_refused() {
        for text in [
            "",
            "{",
            "[1 2]",
            r#"{"a" 1}"#,
            r#""\u12""#,
            "[] x",
            &"[".repeat(100_000),
        ] {
            assert_eq!(Json::parse(text), None, "{text}");
        }
    }
}
