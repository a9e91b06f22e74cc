//! Partial evaluation of `cfg` predicates.

use super::literal::string_value;
use super::print::to_text;
use super::tree::{split_commas, text_at, Tree};

#[derive(Clone, PartialEq)]
pub enum Predicate {
    Known(bool),
    /// What is left for the judge's compiler to decide, such as the target.
    Open(String),
}

/// Says whether `name` or `name = "value"` is set, if that is known.
pub type Decide<'a> = &'a dyn Fn(&str, Option<&str>) -> Option<bool>;

impl Predicate {
    pub fn evaluate(trees: &[Tree], decide: Decide) -> Self {
        let trees = match trees {
            [rest @ .., comma] if comma.text() == "," => rest,
            _ => trees,
        };
        let known = match trees {
            [name] => name
                .text()
                .parse()
                .ok()
                .or_else(|| decide(name.text(), None)),
            [name, _, value] if text_at(trees, 1) == "=" => {
                string_value(value).and_then(|value| decide(name.text(), Some(&value)))
            }
            [operator, list] => match operator.text() {
                "all" => return Self::combine("all", list.inside(), false, decide),
                "any" => return Self::combine("any", list.inside(), true, decide),
                "not" => match Self::evaluate(list.inside(), decide) {
                    Self::Known(value) => Some(!value),
                    Self::Open(text) => return Self::Open(format!("not({text})")),
                },
                _ => None,
            },
            _ => None,
        };
        known.map_or_else(
            || Self::Open(to_text(trees).trim_start().to_owned()),
            Self::Known,
        )
    }

    /// One part that is `decisive` settles the whole list.
    fn combine(operator: &str, list: &[Tree], decisive: bool, decide: Decide) -> Self {
        // A macro's repetition, as in `$($part),*`, has commas that separate nothing yet.
        if list
            .windows(2)
            .any(|pair| pair[0].text() == "$" && pair[1].text() == "(")
        {
            return Self::Open(format!("{operator}({})", to_text(list)));
        }
        let mut open = Vec::new();
        for part in split_commas(list) {
            match Self::evaluate(part, decide) {
                Self::Known(value) if value == decisive => return Self::Known(decisive),
                Self::Known(_) => {}
                Self::Open(text) => open.push(text),
            }
        }
        match &open[..] {
            [] => Self::Known(!decisive),
            [only] => Self::Open(only.clone()),
            _ => Self::Open(format!("{operator}({})", open.join(", "))),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Known(true) => "all()",
            Self::Known(false) => "any()",
            Self::Open(text) => text,
        }
    }
}
