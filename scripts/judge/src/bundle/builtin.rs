//! The built-in macros whose value depends on cargo or on files: `include_str!`, `env!` and so on.

use super::configure::{mentions_feature, Position};
use super::item::{find_attribute, prefix_start, Item};
use super::lexer::Kind;
use super::literal::string_value;
use super::load::{Loader, Module, Scope};
use super::predicate::Predicate;
use super::tree::{any, snippet, split_commas, text_at, text_back, Group, Token, Tree};
use crate::error::Result;
use crate::files::folder_of;
use crate::text::escape;
use std::iter::Peekable;
use std::path::PathBuf;

impl Loader {
    /// Expands the call whose `name!` ends `done`. Returns whether it replaced the whole call.
    pub fn expand_call(
        &mut self,
        done: &mut Vec<Tree>,
        input: &mut Group,
        rest: &mut Peekable<impl Iterator<Item = Tree>>,
        scope: Scope,
    ) -> Result<bool> {
        let mut start = done.len() - 2;
        let call = done[start].token().clone();
        if self
            .including_macros
            .get(&call.text)
            .is_some_and(|folder| *folder != folder_of_token(&call))
        {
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
            _ => match self.value_of(name, &call, &input.trees, scope)? {
                Some(text) => snippet(&text)?,
                None => {
                    return self
                        .expand(input, scope.deeper(Position::MacroInput))
                        .map(|()| false)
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

    /// The source text that stands for a built-in call, unless the call means the same in a bundle.
    fn value_of(
        &mut self,
        name: &str,
        call: &Token,
        input: &[Tree],
        scope: Scope,
    ) -> Result<Option<String>> {
        Ok(match name {
            "cfg" if mentions_feature(input) => {
                refuse_variable_feature(input, scope)?;
                Some(format!(
                    "cfg!({})",
                    scope.configuration().evaluate(input).text()
                ))
            }
            "include_str" => {
                let path = self.included_path(call, input, scope)?;
                Some(format!("{:?}", self.read_text(&path, call)?))
            }
            "include_bytes" => {
                let path = self.included_path(call, input, scope)?;
                Some(format!(
                    "b\"{}\"",
                    self.read_bytes(&path, call)?.escape_ascii()
                ))
            }
            "env" | "option_env" => {
                let variable = first_text(input, scope).unwrap_or_default();
                match cargo_variable(&variable, scope) {
                    Some(value) if name == "env" => Some(format!("{value:?}")),
                    Some(value) => Some(format!("::core::option::Option::Some({value:?})")),
                    // Such as ONLINE_JUDGE: asking the judge's own environment is the point.
                    None if name == "option_env" && !variable.starts_with("CARGO") => None,
                    None => {
                        let variable = escape(&variable);
                        return Err(call.fault(format!(
                            "cannot bundle {name}!(\"{variable}\"): the judge has no such variable"
                        )));
                    }
                }
            }
            "line" if scope.defining.is_none() => call
                .place
                .as_ref()
                .map(|place| format!("{}u32", place.line)),
            "module_path" if scope.defining.is_none() => Some(format!("{:?}", scope.module.path)),
            _ => None,
        })
    }

    fn include(
        &mut self,
        call: &Token,
        input: &Group,
        before: &[Tree],
        rest: &mut Peekable<impl Iterator<Item = Tree>>,
        scope: Scope,
    ) -> Result<Vec<Tree>> {
        let path = self.included_path(call, &input.trees, scope)?;
        let module = Module {
            path: scope.module.path.clone(),
            folder: folder_of(&path).to_owned(),
            subfolder: PathBuf::new(),
        };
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

    fn included_path(&mut self, call: &Token, input: &[Tree], scope: Scope) -> Result<PathBuf> {
        let unknown = || {
            call.fault(format!(
                "cannot bundle {}!: its path is no constant text",
                call.text
            ))
        };
        let path = PathBuf::from(first_text(input, scope).ok_or_else(unknown)?);
        let folder = folder_of_token(call);
        if let Some(name) = scope.defining.filter(|_| path.is_relative()) {
            self.including_macros
                .insert(name.to_owned(), folder.clone());
        }
        Ok(folder.join(path))
    }

    /// Handles features that reach a `cfg` through a macro, as in `when!(feature = "big")`.
    pub fn decide_passed_features(&mut self, group: &mut Group, scope: Scope) -> Result<()> {
        let trees = &mut group.trees;
        for index in 0..trees.len() {
            if scope.defining.is_some() && matches!(trees[index].text(), "cfg" | "cfg_attr") {
                let arguments = &trees[index..trees.len().min(index + 3)];
                refuse_variable_feature(arguments, scope)?;
                self.cfg_from_input |= any(arguments, |from| from[0].text() == "$");
            }
            let passed = self.cfg_from_input && scope.position == Position::MacroInput;
            let Some(predicate) = trees
                .get_mut(index..index + 3)
                .filter(|found| passed && found[0].text() == "feature")
            else {
                continue;
            };
            if scope.configuration().evaluate(predicate) == Predicate::Known(true) {
                let lead = predicate[0].token().lead.clone();
                predicate.fill(Tree::verbatim("", ""));
                predicate[0] = Tree::verbatim(&lead, "all()");
            }
        }
        Ok(())
    }
}

fn refuse_variable_feature(trees: &[Tree], scope: Scope) -> Result<()> {
    let is_variable =
        |from: &[Tree]| [0, 1, 2].map(|index| text_at(from, index)) == ["feature", "=", "$"];
    if !scope.owner.features.is_empty() && any(trees, is_variable) {
        return Err(trees[0]
            .token()
            .fault("cannot bundle a feature whose name is a macro's parameter"));
    }
    Ok(())
}

fn folder_of_token(token: &Token) -> PathBuf {
    let folder = token.place.as_ref().map(|place| folder_of(&place.file));
    folder.map(PathBuf::from).unwrap_or_default()
}

fn first_text(input: &[Tree], scope: Scope) -> Option<String> {
    constant_text(split_commas(input).next()?, scope)
}

/// The value of a string literal, or of `concat!` and `env!` over such.
fn constant_text(expression: &[Tree], scope: Scope) -> Option<String> {
    let [.., name, _, input] = expression else {
        return string_value(expression.first()?);
    };
    match name.text() {
        "concat" => split_commas(input.inside())
            .map(|part| constant_text(part, scope))
            .collect(),
        "env" => match first_text(input.inside(), scope)?.as_str() {
            "CARGO_MANIFEST_DIR" => Some(scope.owner.package.folder().to_str()?.to_owned()),
            variable => cargo_variable(variable, scope),
        },
        _ => None,
    }
}

/// The variables of cargo's that hold no local path.
fn cargo_variable(name: &str, scope: Scope) -> Option<String> {
    let package = &scope.owner.package;
    let version = || {
        package
            .field("version")
            .text()
            .unwrap_or_default()
            .split(['.', '-', '+'])
    };
    match name.strip_prefix("CARGO_")? {
        "CRATE_NAME" => Some(scope.owner.name.clone()),
        "BIN_NAME" if !scope.is_library => Some(package.binary().ok()?.name.to_owned()),
        "PKG_VERSION_MAJOR" => version().next().map(str::to_owned),
        "PKG_VERSION_MINOR" => version().nth(1).map(str::to_owned),
        "PKG_VERSION_PATCH" => version().nth(2).map(str::to_owned),
        "PKG_AUTHORS" => Some(
            package
                .field("authors")
                .texts()
                .collect::<Vec<_>>()
                .join(":"),
        ),
        "PKG_NAME" | "PKG_VERSION" | "PKG_DESCRIPTION" | "PKG_LICENSE" | "PKG_REPOSITORY" => {
            let key = name.trim_start_matches("CARGO_PKG_").to_lowercase();
            Some(package.field(&key).text().unwrap_or_default().to_owned())
        }
        _ => None,
    }
}
