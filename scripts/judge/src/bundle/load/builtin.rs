//! The built-in macros whose value depends on cargo or on files: `include_str!`, `env!` and so on.

use super::configure::mentions_feature;
use super::scope::{Position, Scope};
use super::sources::Sources;
use crate::base::error::Result;
use crate::base::files::folder_of;
use crate::base::text::escape;
use crate::bundle::syntax::literal::string_value;
use crate::bundle::syntax::predicate::Predicate;
use crate::bundle::syntax::tree::{any, split_commas, text_at, Group, Token, Tree};
use std::collections::HashMap;
use std::path::PathBuf;

#[derive(Default)]
pub struct Builtins {
    pub sources: Sources,
    /// Macros that include a file, with the folder that its path was taken to start from.
    pub including_macros: HashMap<String, PathBuf>,
    /// This is set if some macro makes a `cfg` out of its input.
    pub cfg_from_input: bool,
}

impl Builtins {
    /// Gives the source text that stands for a built-in call, unless the call means the same in a
    /// bundle.
    pub fn value_of(
        &mut self,
        name: &str,
        call: &Token,
        input: &[Tree],
        scope: Scope,
    ) -> Result<Option<String>> {
        Ok(match name {
            "cfg" if mentions_feature(input) => {
                refuse_variable_feature(input, scope)?;
                Some(format!("cfg!({})", scope.evaluate(input).text()))
            }
            "include_str" => {
                let path = self.included_path(call, input, scope)?;
                Some(format!("{:?}", self.sources.read_text(&path, call)?))
            }
            "include_bytes" => {
                let path = self.included_path(call, input, scope)?;
                let bytes = self.sources.read_bytes(&path, call)?;
                Some(format!("b\"{}\"", bytes.escape_ascii()))
            }
            "env" | "option_env" => {
                let variable = first_text(input, scope).unwrap_or_default();
                match cargo_variable(&variable, scope) {
                    Some(value) if name == "env" => Some(format!("{value:?}")),
                    Some(value) => Some(format!("::core::option::Option::Some({value:?})")),
                    // A variable such as ONLINE_JUDGE is left to the judge's own environment.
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

    pub fn included_path(&mut self, call: &Token, input: &[Tree], scope: Scope) -> Result<PathBuf> {
        let Some(path) = first_text(input, scope).map(PathBuf::from) else {
            let reason = format!("cannot bundle {}!: its path is no constant text", call.text);
            return Err(call.fault(reason));
        };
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
            if scope.evaluate(predicate) == Predicate::Known(true) {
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

pub fn folder_of_token(token: &Token) -> PathBuf {
    let folder = token.place.as_ref().map(|place| folder_of(&place.file));
    folder.map(PathBuf::from).unwrap_or_default()
}

fn first_text(input: &[Tree], scope: Scope) -> Option<String> {
    constant_text(split_commas(input).next()?, scope)
}

/// Gives the value of a string literal, or of `concat!` and `env!` over such.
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

/// Gives the variables of cargo's that hold no local path.
fn cargo_variable(name: &str, scope: Scope) -> Option<String> {
    let package = &scope.owner.package;
    let field = |key: &str| package.field(key).text().unwrap_or_default();
    let version = || field("version").split(['.', '-', '+']);
    match name.strip_prefix("CARGO_")? {
        "CRATE_NAME" => Some(scope.owner.name.clone()),
        "BIN_NAME" if !scope.is_library => Some(package.binary().ok()?.name.to_owned()),
        "PKG_VERSION_MAJOR" => version().next().map(str::to_owned),
        "PKG_VERSION_MINOR" => version().nth(1).map(str::to_owned),
        "PKG_VERSION_PATCH" => version().nth(2).map(str::to_owned),
        "PKG_AUTHORS" => Some(Vec::from_iter(package.field("authors").texts()).join(":")),
        "PKG_NAME" | "PKG_VERSION" | "PKG_DESCRIPTION" | "PKG_LICENSE" | "PKG_REPOSITORY" => {
            Some(field(&name.trim_start_matches("CARGO_PKG_").to_lowercase()).to_owned())
        }
        _ => None,
    }
}
