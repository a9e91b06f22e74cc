//! Reads a crate into one tree: its module files and includes inlined, its features decided.

use super::builtin::{folder_of_token, Builtins};
use super::notice::notices;
use super::part::Crate;
use super::scope::{Module, Position, Scope};
use crate::base::error::Result;
use crate::base::files::{folder_of, identity};
use crate::base::text::shown;
use crate::bundle::syntax::item::{
    after_attributes, attributes, find_attribute, macro_head, prefix_start, take_attribute, Item,
    Role,
};
use crate::bundle::syntax::lexer::Kind;
use crate::bundle::syntax::literal::string_value;
use crate::bundle::syntax::print::to_text;
use crate::bundle::syntax::tree::{
    parse, snippet, text_at, text_back, too_deep, Comments, Group, Token, Tree, MAX_NESTING,
};
use std::collections::HashSet;
use std::iter::Peekable;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Loader {
    pub builtins: Builtins,
    open_files: Vec<Option<(u64, u64)>>,
    pub notices: Vec<(PathBuf, String)>,
    /// The names of the `macro_rules` seen so far, which hide the built-in macros.
    pub macros: HashSet<String>,
}

impl Loader {
    pub fn load_crate(&mut self, owner: &Crate, is_library: bool) -> Result<Group> {
        let module = Module::beside(&owner.source, &owner.name);
        let scope = Scope::new(owner, is_library, &module);
        self.builtins.sources.inputs.add(owner.package.manifest());
        self.load_module(&owner.source, &Token::verbatim("", ""), scope)
    }

    /// Refuses a file whose last item is unfinished, since that would swallow what the bundler adds.
    fn load_module(&mut self, path: &Path, cause: &Token, scope: Scope) -> Result<Group> {
        let file = self.load_file(path, cause, scope)?;
        match file.trees[after_attributes(&file.trees, true)..].last() {
            Some(last) if !matches!(last.text(), ";" | "{") && !scope.conditional => {
                Err(last.token().fault("the file ends in the middle of an item"))
            }
            _ => Ok(file),
        }
    }

    /// `cause` is the token that asks for the file.
    fn load_file(&mut self, path: &Path, cause: &Token, scope: Scope) -> Result<Group> {
        if scope.depth > MAX_NESTING {
            return Err(too_deep(cause));
        }
        let sources = &mut self.builtins.sources;
        let source = sources.read_text(path, cause)?.replace("\r\n", "\n");
        let identity = identity(path);
        if self.open_files.contains(&identity) {
            return Err(cause.fault(format!("circular module: {} contains itself", shown(path))));
        }
        let mut comments = Comments::Keep;
        if scope.is_library {
            comments = Comments::Drop;
            let of_this_file = |notice| (path.to_owned(), notice);
            self.notices
                .extend(notices(&source).into_iter().map(of_this_file));
        }
        let mut file = parse(&source, Some(path.into()), comments)?;
        self.open_files.push(identity);
        self.expand(&mut file, scope)?;
        self.open_files.pop();
        Ok(file)
    }

    pub fn expand(&mut self, group: &mut Group, scope: Scope) -> Result<()> {
        if scope.depth > MAX_NESTING {
            return Err(too_deep(&group.open));
        }
        scope.configure(group)?;
        self.builtins.decide_passed_features(group, scope)?;
        let trees = std::mem::take(&mut group.trees);
        let done = &mut group.trees;
        done.reserve(trees.len());
        let mut rest = trees.into_iter().peekable();
        while let Some(mut tree) = rest.next() {
            if tree.group().is_none() && tree.text() != ";" {
                done.push(tree);
                continue;
            }
            match (Role::after(done), &mut tree) {
                (Role::Module, _) if done[done.len() - 2].text() == "mod" => {
                    let mut item = done.split_off(prefix_start(&done[..done.len() - 2]));
                    item.push(tree);
                    done.append(&mut self.inline_module(item, scope)?);
                    continue;
                }
                (Role::MacroDefinition(name), Tree::Group(body)) => {
                    self.macros.insert(name.to_owned());
                    // A library's exported macro takes on its caller's features. Linking does that.
                    if !scope.is_library
                        || find_attribute(macro_head(done), "macro_export").is_none()
                    {
                        self.expand_macro_body(name, body, scope)?;
                    }
                }
                (Role::MacroInput(_), Tree::Group(input)) => {
                    if self.expand_call(done, input, &mut rest, scope)? {
                        continue;
                    }
                }
                (_, Tree::Group(inner)) => {
                    // A rule's matcher has to stay as whole as the input that it matches.
                    let is_matcher = rest.peek().is_some_and(|next| next.text() == "=>");
                    let position = match is_matcher && scope.defining.is_some() {
                        true => Position::MacroInput,
                        false => Position::Code,
                    };
                    self.expand(inner, scope.deeper(position))?
                }
                (_, Tree::Token(_)) => {}
            }
            done.push(tree);
        }
        Ok(())
    }

    pub fn expand_macro_body(&mut self, name: &str, body: &mut Group, scope: Scope) -> Result<()> {
        let inside = Scope {
            defining: Some(name),
            ..scope.deeper(Position::MacroDefinition)
        };
        self.expand(body, inside)
    }

    /// Expands the call whose `name!` ends `done`. Returns whether it replaced the whole call.
    fn expand_call(
        &mut self,
        done: &mut Vec<Tree>,
        input: &mut Group,
        rest: &mut Peekable<impl Iterator<Item = Tree>>,
        scope: Scope,
    ) -> Result<bool> {
        let mut start = done.len() - 2;
        let call = done[start].token().clone();
        let folder = self.builtins.including_macros.get(&call.text);
        if folder.is_some_and(|folder| *folder != folder_of_token(&call)) {
            return Err(call.fault(
                "cannot bundle a macro that includes a file and is called from another folder",
            ));
        }
        let is_builtin = match [2, 1].map(|steps| text_back(&done[..start], steps)) {
            ["std" | "core", "::"] => {
                start -= 2 + usize::from(text_back(&done[..start], 3) == "::");
                true
            }
            [_, before] => !matches!(before, "::" | "$") && !self.macros.contains(&call.text),
        };
        let name = if is_builtin { call.text.as_str() } else { "" };
        let mut replacement = match name {
            "stringify" => return Ok(false),
            "include" => self.include(&call, input, &done[..start], rest, scope)?,
            _ => match self.builtins.value_of(name, &call, &input.trees, scope)? {
                Some(text) => snippet(&text)?,
                None => {
                    self.expand(input, scope.deeper(Position::MacroInput))?;
                    return Ok(false);
                }
            },
        };
        if let Some(first) = replacement.first_mut().map(Tree::token_mut) {
            first.lead.insert_str(0, &done[start].token().lead);
            first.place = first.place.take().or(call.place);
        }
        done.truncate(start);
        done.append(&mut replacement);
        Ok(true)
    }

    fn include(
        &mut self,
        call: &Token,
        input: &Group,
        before: &[Tree],
        rest: &mut Peekable<impl Iterator<Item = Tree>>,
        scope: Scope,
    ) -> Result<Vec<Tree>> {
        let path = self.builtins.included_path(call, &input.trees, scope)?;
        let module = Module::beside(&path, &scope.module.path);
        let inside = Scope {
            module: &module,
            position: Position::Code,
            ..scope.deeper(Position::Code)
        };
        let mut file = self.load_file(&path, call, inside)?;
        let holds_items = file.trees.is_empty() || Item::at(&file.trees).is_some();
        let ends_statement =
            input.open.text == "{" || rest.peek().is_some_and(|next| next.text() == ";");
        let starts_statement = before.last().map_or(true, |last| {
            matches!(last.text(), ";" | "{" | "[")
                || matches!(last.token().kind, Kind::InnerDoc | Kind::OuterDoc)
        });
        if !(holds_items && starts_statement && ends_statement) {
            (file.open.text, file.close.text) = ("(".to_owned(), ")".to_owned());
            file.close.lead.push('\n');
            return Ok(vec![Tree::Group(Box::new(file))]);
        }
        rest.next_if(|next| next.text() == ";");
        if find_attribute(&before[prefix_start(before)..], "cfg").is_some() {
            return Err(
                call.fault("cannot bundle an include! of items under a cfg; put it in a module")
            );
        }
        Ok(file.trees)
    }

    /// Takes a whole `mod` item, and returns what replaces it.
    fn inline_module(&mut self, mut item: Vec<Tree>, scope: Scope) -> Result<Vec<Tree>> {
        if let Some(alternatives) = split_on_conditional_path(&item)? {
            let [first, second] =
                alternatives.map(|item| self.inline_module(item, scope.deeper(Position::Code)));
            return Ok([first?, second?].concat());
        }
        let path = take_attribute(&mut item, "path").and_then(|body| string_value(body.last()?));
        let conditional = scope.conditional || find_attribute(&item, "cfg").is_some();
        let [.., name_tree, body] = &mut item[..] else {
            return Ok(item);
        };
        let (name, cause) = (name_tree.word().unwrap_or_default(), name_tree.token());
        let parent = scope.module;
        let children = parent.folder.join(&parent.subfolder);
        let mut module = Module {
            path: format!("{}::{}", parent.path, cause.text),
            folder: path
                .as_ref()
                .map_or_else(|| children.join(name), |path| parent.folder.join(path)),
            subfolder: PathBuf::new(),
        };
        let mut scope = scope.deeper(Position::Code);
        scope.conditional = conditional;
        if let Tree::Group(inline) = body {
            scope.module = &module;
            self.expand(inline, scope)?;
        } else {
            let flat = children.join(format!("{name}.rs"));
            let nested = module.folder.join("mod.rs");
            let file = match (path.is_some(), flat.is_file(), nested.is_file()) {
                (true, ..) => module.folder.clone(),
                (_, true, true) => {
                    let (flat, nested) = (shown(flat), shown(nested));
                    return Err(cause.fault(format!("module `{name}` is both {flat} and {nested}")));
                }
                (_, false, true) => nested,
                _ => {
                    module.subfolder = name.into();
                    flat
                }
            };
            if !file.is_file() {
                if conditional || scope.position != Position::Code {
                    return Ok(item);
                }
                return Err(cause.fault(format!(
                    "module `{name}` is missing: there is no {}",
                    shown(file)
                )));
            }
            module.folder = folder_of(&file).to_owned();
            let scope = Scope {
                module: &module,
                position: Position::Code,
                defining: None,
                ..scope
            };
            *body = Tree::Group(Box::new(in_braces(self.load_module(&file, cause, scope)?)));
        }
        if scope.position == Position::Code && scope.is_disabled(body.inside(), true) {
            item.clear();
        }
        Ok(item)
    }
}

/// Turns `#[cfg_attr(C, path = "x")] mod m;` into one item for C, and one for its absence.
fn split_on_conditional_path(item: &[Tree]) -> Result<Option<[Vec<Tree>; 2]>> {
    for (index, attribute) in
        attributes(item, false).take_while(|(_, found)| found.name() != "path")
    {
        let arguments = attribute.arguments();
        let comma = arguments.iter().position(|tree| tree.text() == ",");
        let Some(comma) = comma.filter(|comma| text_at(arguments, comma + 1) == "path") else {
            continue;
        };
        let condition = to_text(&arguments[..comma]);
        let path = to_text(&arguments[comma + 1..]);
        let with = |text: String| {
            Ok([
                &item[..index],
                &snippet(&text)?,
                &item[index + attribute.length..],
            ]
            .concat())
        };
        return Ok(Some([
            with(format!("\n#[cfg({condition})] #[{path}]"))?,
            with(format!("\n#[cfg(not({condition}))]"))?,
        ]));
    }
    Ok(None)
}

pub fn in_braces(mut file: Group) -> Group {
    if let Some(first) = file.trees.first_mut() {
        let lead = &mut first.token_mut().lead;
        *lead = format!("\n{}", lead.trim_start_matches('\n'));
    }
    file.open = Token::verbatim(" ", "{");
    file.close = Token::verbatim(&format!("{}\n", file.close.lead.trim_end()), "}");
    file
}
