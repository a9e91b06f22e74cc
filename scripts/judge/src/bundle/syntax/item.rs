//! Finds attributes and items in a list of trees, without parsing types or expressions.

use super::lexer::Kind;
use super::tree::{text_at, text_back, Tree};

/// `#[...]`, `#![...]` or a doc comment.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub inner: bool,
    /// This stands between the brackets. A doc comment has nothing here.
    pub body: &'a [Tree],
    pub length: usize,
}

impl<'a> Attribute<'a> {
    pub fn at(trees: &'a [Tree]) -> Option<Self> {
        let first = trees.first()?.token();
        let (inner, length) = match (first.kind, text_at(trees, 1)) {
            (Kind::OuterDoc, _) => (false, 1),
            (Kind::InnerDoc, _) => (true, 1),
            (_, "[") if first.text == "#" => (false, 2),
            (_, "!") if first.text == "#" && text_at(trees, 2) == "[" => (true, 3),
            _ => return None,
        };
        let body = trees[length - 1].inside();
        Some(Self {
            inner,
            body,
            length,
        })
    }

    pub fn name(&self) -> &'a str {
        self.body.first().map_or("doc", Tree::text)
    }

    pub fn arguments(&self) -> &'a [Tree] {
        self.body.get(1).map_or(&[], Tree::inside)
    }
}

/// Gives the inner or the outer attributes that start `trees`, each with its index.
pub fn attributes(trees: &[Tree], inner: bool) -> impl Iterator<Item = (usize, Attribute<'_>)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let attribute = Attribute::at(&trees[next..]).filter(|found| found.inner == inner)?;
        next += attribute.length;
        Some((next - attribute.length, attribute))
    })
}

pub fn after_attributes(trees: &[Tree], inner: bool) -> usize {
    attributes(trees, inner)
        .map(|(_, found)| found.length)
        .sum()
}

pub fn find_attribute<'a>(item: &'a [Tree], name: &str) -> Option<(usize, Attribute<'a>)> {
    attributes(item, false).find(|(_, attribute)| attribute.name() == name)
}

/// Removes an item's first attribute of this name, and returns its body.
pub fn take_attribute(item: &mut Vec<Tree>, name: &str) -> Option<Vec<Tree>> {
    let (index, attribute) = find_attribute(item, name)?;
    let (body, end) = (attribute.body.to_vec(), index + attribute.length);
    item[end].token_mut().lead = item[index].token().lead.clone();
    item.drain(index..end);
    Some(body)
}

/// Where the attributes and the visibility that end `trees` begin.
pub fn prefix_start(mut trees: &[Tree]) -> usize {
    match (text_back(trees, 2), text_back(trees, 1)) {
        (_, "pub") => trees = &trees[..trees.len() - 1],
        ("pub", "(") => trees = &trees[..trees.len() - 2],
        _ => {}
    }
    loop {
        match trees {
            [rest @ .., doc] if doc.token().kind == Kind::OuterDoc => trees = rest,
            [rest @ .., hash, body] if hash.text() == "#" && body.text() == "[" => trees = rest,
            _ => return trees.len(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ItemKind {
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    Impl,
    Trait,
    Struct,
    Enum,
    /// A function, constant, static or type alias.
    Named,
    MacroRules,
    MacroCall,
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub kind: ItemKind,
    /// The whole item, from its first attribute on.
    pub trees: &'a [Tree],
    /// The index of `fn`, `mod`, `macro_rules` and so on.
    pub keyword: usize,
}

impl<'a> Item<'a> {
    pub fn at(trees: &'a [Tree]) -> Option<Self> {
        let keyword = keyword_index(trees);
        let rest = trees.get(keyword..)?;
        let named = rest.get(1).and_then(Tree::word).is_some();
        let (kind, length) = match (text_at(rest, 0), text_at(rest, 1)) {
            ("use", _) => (ItemKind::Use, through_semicolon(rest)?),
            ("extern", "crate") => (ItemKind::ExternCrate, through_semicolon(rest)?),
            ("extern", _) => (ItemKind::ExternBlock, through_body(rest)?),
            ("impl", _) => (ItemKind::Impl, through_body(rest)?),
            ("macro_rules", "!") => (ItemKind::MacroRules, through_macro(rest, 3)?),
            ("mod", _) if named => (ItemKind::Module, through_body(rest)?),
            ("trait", _) if named => (ItemKind::Trait, through_body(rest)?),
            ("struct" | "union", _) if named => (ItemKind::Struct, through_body(rest)?),
            ("enum", _) if named => (ItemKind::Enum, through_body(rest)?),
            ("fn", _) if named => (ItemKind::Named, through_body(rest)?),
            ("const" | "static" | "type", _) if named => {
                (ItemKind::Named, through_semicolon(rest)?)
            }
            _ => {
                let in_path = |tree: &&Tree| tree.word().is_some() || tree.text() == "::";
                let bang = rest.iter().take_while(in_path).count();
                (bang > 0 && text_at(rest, bang) == "!").then_some(())?;
                (ItemKind::MacroCall, through_macro(rest, bang + 1)?)
            }
        };
        let trees = &trees[..keyword + length];
        Some(Self {
            kind,
            trees,
            keyword,
        })
    }

    pub fn name(&self) -> &'a str {
        let skip = matches!(text_at(self.trees, self.keyword + 1), "!" | "mut" | "crate");
        let name = self.trees.get(self.keyword + 1 + usize::from(skip));
        name.and_then(Tree::word).unwrap_or_default()
    }

    pub fn body(&self) -> &'a [Tree] {
        self.trees.last().map_or(&[], Tree::inside)
    }

    /// Gives what stands between the keyword and the closing `;` or braces.
    pub fn header(&self) -> &'a [Tree] {
        &self.trees[self.keyword + 1..self.trees.len() - 1]
    }

    pub fn is_private(&self) -> bool {
        text_at(self.trees, after_attributes(self.trees, false)) != "pub"
    }
}

/// Gives the items of a module, trait or impl. It ends early at anything that is no item.
pub fn items(body: &[Tree]) -> impl Iterator<Item = Item<'_>> {
    let mut rest = &body[after_attributes(body, true)..];
    std::iter::from_fn(move || {
        let item = Item::at(rest)?;
        rest = &rest[item.trees.len()..];
        Some(item)
    })
}

fn keyword_index(trees: &[Tree]) -> usize {
    let mut index = after_attributes(trees, false);
    loop {
        index += match [0, 1, 2].map(|ahead| text_at(trees, index + ahead)) {
            ["pub", "(", _] | ["extern", _, "fn"] => 2,
            ["pub", ..] | ["extern", "fn", _] => 1,
            ["const" | "async", "fn" | "unsafe" | "extern", _] => 1,
            ["unsafe", "fn" | "impl" | "trait" | "extern", _] => 1,
            _ => return index,
        };
    }
}

pub fn through_semicolon(trees: &[Tree]) -> Option<usize> {
    Some(trees.iter().position(|tree| tree.text() == ";")? + 1)
}

fn through_body(trees: &[Tree]) -> Option<usize> {
    Some(outside_angles(trees, |text| matches!(text, ";" | "{"))? + 1)
}

fn through_macro(trees: &[Tree], group: usize) -> Option<usize> {
    trees.get(group)?.group()?;
    Some(group + 1 + usize::from(text_at(trees, group + 1) == ";"))
}

/// Gives the first tree outside `<...>` that `wanted` takes. In a header, every `<` is a bracket.
pub fn outside_angles(trees: &[Tree], wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let mut depth = 0;
    trees.iter().map(Tree::text).position(|text| {
        depth += i32::from(text == "<") - i32::from(text == ">");
        depth <= 0 && wanted(text)
    })
}

/// What a group is, going by the trees before it.
#[derive(Clone, Copy, PartialEq)]
pub enum Role<'a> {
    Module,
    MacroDefinition(&'a str),
    MacroInput(&'a str),
    Other,
}

impl<'a> Role<'a> {
    pub fn after(before: &'a [Tree]) -> Self {
        let word = |steps: usize| {
            before
                .get(before.len().wrapping_sub(steps))
                .and_then(Tree::word)
        };
        match (
            [4, 3, 2, 1].map(|steps| text_back(before, steps)),
            word(2),
            word(1),
        ) {
            ([_, _, "mod", _] | [_, "mod", "$", _], _, Some(_)) => Self::Module,
            ([_, "macro_rules", "!", _] | ["macro_rules", "!", "$", _], _, Some(name)) => {
                Self::MacroDefinition(name)
            }
            ([_, _, text, "!"], Some(name), _) if !is_keyword(text) => Self::MacroInput(name),
            _ => Self::Other,
        }
    }
}

/// The keywords that can stand right before a path or an expression.
pub fn is_keyword(text: &str) -> bool {
    const KEYWORDS: [&str; 18] = [
        "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "move",
        "mut", "pub", "return", "use", "where", "while",
    ];
    KEYWORDS.contains(&text)
}

/// Gives the attributes of the `macro_rules! name` or `macro_rules! $name` that ends `before`, with
/// those trees.
pub fn macro_head(before: &[Tree]) -> &[Tree] {
    let length = 3 + usize::from(text_back(before, 2) == "$");
    &before[prefix_start(&before[..before.len() - length])..]
}
