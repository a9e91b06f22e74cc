//! Token trees that remember their spacing and where they came from.

use super::lexer::{lex, Kind};
use super::plain_body::skip_plain_body;
use crate::base::error::{Error, Result};
use crate::base::text::shown;
use std::cell::OnceCell;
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
    /// `None` for what the bundler wrote.
    pub place: Option<Place>,
}

impl Token {
    /// Text that is printed as it is, and that no later step looks into.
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
    /// What stands between the brackets, if `trees` is empty because that is not parsed yet.
    pub folded: Option<Folded>,
}

/// The body of a library's function. Most of a large library is such bodies, and few are kept, so
/// one that holds nothing for the loader or the index is parsed only when it is reached.
#[derive(Clone)]
pub struct Folded {
    text: String,
    parsed: OnceCell<Result<Box<Group>>>,
}

impl Group {
    /// Its trees, also if it is folded. An error in them waits for [`unfold`].
    pub fn contents(&self) -> &[Tree] {
        match &self.folded {
            Some(folded) => folded
                .parsed
                .get_or_init(|| self.parse_folded(&folded.text))
                .as_ref()
                .map_or(&[], |body| &body.trees),
            None => &self.trees,
        }
    }

    fn parse_folded(&self, text: &str) -> Result<Box<Group>> {
        let place = self.open.place.as_ref();
        parse_from(
            text,
            place.map(|place| place.file.clone()),
            place.map_or(1, |place| place.line),
            Comments::Drop,
        )
        .map(Box::new)
    }
}

/// Parses every body that is still folded.
pub fn unfold(group: &mut Group) -> Result<()> {
    if let Some(Folded { text, parsed }) = group.folded.take() {
        let body = parsed
            .into_inner()
            .unwrap_or_else(|| group.parse_folded(&text))?;
        (group.trees, group.close.lead) = (body.trees, body.close.lead);
    }
    group
        .trees
        .iter_mut()
        .filter_map(Tree::group_mut)
        .try_for_each(unfold)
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

    /// The token itself, or the opening bracket.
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

    /// An identifier or keyword, without any `r#`.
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

/// The text of the tree at `index`, or nothing past the end.
pub fn text_at(trees: &[Tree], index: usize) -> &str {
    trees.get(index).map_or("", Tree::text)
}

/// The text of the tree `steps` before the end.
pub fn text_back(trees: &[Tree], steps: usize) -> &str {
    text_at(trees, trees.len().wrapping_sub(steps))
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
    /// Also folds the bodies of functions.
    DropAndFold,
}

pub fn parse(source: &str, file: Option<Arc<Path>>, comments: Comments) -> Result<Group> {
    parse_from(source, file, 1, comments)
}

fn parse_from(
    source: &str,
    file: Option<Arc<Path>>,
    mut line: usize,
    comments: Comments,
) -> Result<Group> {
    let token = |kind, text: &str, lead, line| Token {
        kind,
        text: text.to_owned(),
        lead,
        place: file.clone().map(|file| Place { file, line }),
    };
    let mut outer: Vec<(Token, Vec<Tree>)> = Vec::new();
    let (mut trees, mut lead, mut lexer) = (Vec::new(), String::new(), lex(source));
    // Whether an `fn` has come since the last `{` or `;`, so that the next `{` opens its body.
    let mut is_in_signature = false;
    while let Some(lexeme) = lexer.next() {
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
        let may_fold = comments == Comments::DropAndFold
            && text == "{"
            && std::mem::take(&mut is_in_signature);
        is_in_signature = text == "fn"
            && !matches!(text_back(&trees, 1), ":" | "=" | "<" | "," | "->" | "for")
            || is_in_signature && text != ";";
        if let Some(after) = may_fold.then(|| skip_plain_body(lexer.clone())).flatten() {
            let text = source[lexer.offset..after.offset - 1].to_owned();
            let open = token(kind, "{", std::mem::take(&mut lead), line);
            line += text.bytes().filter(|&byte| byte == b'\n').count();
            let parsed = OnceCell::new();
            trees.push(Tree::Group(Box::new(Group {
                open,
                trees: Vec::new(),
                close: token(kind, "}", String::new(), line),
                folded: Some(Folded { text, parsed }),
            })));
            lexer = after;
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
                    folded: None,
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
        folded: None,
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
