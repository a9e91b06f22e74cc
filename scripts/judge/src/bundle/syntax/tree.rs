//! Token trees that remember their spacing and where they came from.

use super::lexer::{lex, Kind};
use crate::base::error::{Error, Result};
use crate::base::text::shown;
use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

/// How deep brackets and modules may nest, together.
pub const MAX_NESTING: usize = 256;

#[derive(Clone)]
pub struct Place {
    pub file: Arc<Path>,
    pub line: usize,
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", shown(&self.file), self.line)
    }
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    /// The white space and comments before the token.
    pub lead: String,
    /// This is `None` for what the bundler wrote.
    pub place: Option<Place>,
}

impl Token {
    /// Gives text that is printed as it is, and that no later step looks into.
    pub fn verbatim(lead: &str, text: impl Into<String>) -> Self {
        Self {
            kind: Kind::Punct,
            text: text.into(),
            lead: lead.to_owned(),
            place: None,
        }
    }

    pub fn describe(&self, reason: impl Display) -> String {
        match &self.place {
            Some(place) => format!("{place}: {reason}"),
            None => reason.to_string(),
        }
    }

    pub fn fault(&self, reason: impl Display) -> Error {
        Error::solution(self.describe(reason))
    }
}

/// Trees between brackets. A whole file is a group whose brackets are empty.
#[derive(Clone)]
pub struct Group {
    pub open: Token,
    pub trees: Vec<Tree>,
    pub close: Token,
}

#[derive(Clone)]
pub enum Tree {
    Token(Token),
    Group(Box<Group>),
}

impl Tree {
    pub fn verbatim(lead: &str, text: impl Into<String>) -> Self {
        Self::Token(Token::verbatim(lead, text))
    }

    pub fn token(&self) -> &Token {
        match self {
            Self::Token(token) => token,
            Self::Group(group) => &group.open,
        }
    }

    pub fn token_mut(&mut self) -> &mut Token {
        match self {
            Self::Token(token) => token,
            Self::Group(group) => &mut group.open,
        }
    }

    pub fn text(&self) -> &str {
        &self.token().text
    }

    /// Gives an identifier or keyword, without any `r#`.
    pub fn word(&self) -> Option<&str> {
        let text = self.text();
        (self.token().kind == Kind::Word).then(|| text.strip_prefix("r#").unwrap_or(text))
    }

    pub fn group(&self) -> Option<&Group> {
        match self {
            Self::Token(_) => None,
            Self::Group(group) => Some(group),
        }
    }

    pub fn group_mut(&mut self) -> Option<&mut Group> {
        match self {
            Self::Token(_) => None,
            Self::Group(group) => Some(group),
        }
    }

    pub fn inside(&self) -> &[Tree] {
        self.group().map_or(&[], |group| &group.trees)
    }
}

/// Gives the text of the tree at `index`, or nothing past the end.
pub fn text_at(trees: &[Tree], index: usize) -> &str {
    trees.get(index).map_or("", Tree::text)
}

pub fn text_back(trees: &[Tree], steps: usize) -> &str {
    text_at(trees, trees.len().wrapping_sub(steps))
}

/// Gives what stands in the first `{ }` among these trees, such as the body of the item that they
/// start.
pub fn first_braces(trees: &[Tree]) -> &[Tree] {
    let braces = trees.iter().find(|tree| tree.text() == "{");
    braces.map_or(&[], Tree::inside)
}

pub fn split_commas(trees: &[Tree]) -> impl Iterator<Item = &[Tree]> {
    let parts = trees.split(|tree| tree.text() == ",");
    parts.filter(|part| !part.is_empty())
}

/// Calls `visit` for each tree at any depth, with the trees that follow it in its group.
pub fn walk<'a>(trees: &'a [Tree], visit: &mut impl FnMut(&'a [Tree])) {
    for (index, tree) in trees.iter().enumerate() {
        visit(&trees[index..]);
        walk(tree.inside(), visit);
    }
}

pub fn any(trees: &[Tree], mut test: impl FnMut(&[Tree]) -> bool) -> bool {
    let mut found = false;
    walk(trees, &mut |from| found = found || test(from));
    found
}

/// Parses text that the bundler put together from balanced parts.
pub fn snippet(text: &str) -> Result<Vec<Tree>> {
    Ok(parse(text, None, Comments::Keep)?.trees)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Comments {
    Keep,
    Drop,
}

pub fn parse(source: &str, file: Option<Arc<Path>>, comments: Comments) -> Result<Group> {
    let token = |kind, text: &str, lead, line| Token {
        kind,
        text: text.to_owned(),
        lead,
        place: file.clone().map(|file| Place { file, line }),
    };
    let mut outer: Vec<(Token, Vec<Tree>)> = Vec::new();
    let (mut trees, mut lead, mut line) = (Vec::new(), String::new(), 1);
    for lexeme in lex(source) {
        let never_ends = |what| {
            token(Kind::Punct, "", String::new(), line).fault(format!("this {what} never ends"))
        };
        let (kind, text) = lexeme.map_err(|unfinished| never_ends(unfinished.what))?;
        let first_line = line;
        line += text.bytes().filter(|&byte| byte == b'\n').count();
        if matches!(kind, Kind::Space | Kind::Comment) {
            extend_lead(&mut lead, kind, text, comments);
            continue;
        }
        let token = token(kind, text, std::mem::take(&mut lead), first_line);
        match text {
            "(" | "[" | "{" if outer.len() == MAX_NESTING => return Err(too_deep(&token)),
            "(" | "[" | "{" => outer.push((token, std::mem::take(&mut trees))),
            ")" | "]" | "}" => {
                let pairs = |(open, _): &(Token, _)| {
                    matches!((&*open.text, text), ("(", ")") | ("[", "]") | ("{", "}"))
                };
                let Some((open, siblings)) = outer.pop().filter(pairs) else {
                    return Err(
                        token.fault(format!("this `{text}` has no opening bracket to match"))
                    );
                };
                trees.shrink_to_fit();
                let group = Group {
                    open,
                    trees: std::mem::replace(&mut trees, siblings),
                    close: token,
                };
                trees.push(Tree::Group(Box::new(group)));
            }
            _ => trees.push(Tree::Token(token)),
        }
    }
    if let Some((open, _)) = outer.pop() {
        return Err(open.fault(format!("this `{}` is never closed", open.text)));
    }
    Ok(Group {
        open: Token::verbatim("", ""),
        trees,
        close: Token::verbatim(&lead, ""),
    })
}

pub fn too_deep(token: &Token) -> Error {
    token.fault(format!(
        "brackets and modules nest more than {MAX_NESTING} deep"
    ))
}

/// Without comments, a lead is a space, or one or two line ends and the indentation.
fn extend_lead(lead: &mut String, kind: Kind, text: &str, comments: Comments) {
    match (comments, text.rsplit_once('\n')) {
        // A byte-order mark or a shebang is legal only at the very start of a file.
        _ if text.starts_with(['\u{feff}', '#']) => {}
        (Comments::Keep, _) => lead.push_str(text),
        (_, Some((above, indentation))) if kind == Kind::Space => {
            let blank_line = lead.starts_with("\n\n") || above.contains('\n');
            *lead = format!("{}\n{indentation}", if blank_line { "\n" } else { "" });
        }
        _ if lead.is_empty() => lead.push(' '),
        _ => {}
    }
}
