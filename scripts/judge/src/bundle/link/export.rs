//! Keeps a library's exported macros at the library's root.
//!
//! `#[macro_export]` would put them at the root of the bundle, among the solution's names. So each
//! goes into a small module that imports it, and every module around that one passes it outwards.
//!
//! ```text
//! #[macro_export]                  #[macro_use] pub(crate) mod exported_m {
//! macro_rules! m { .. }     ->         macro_rules! m { .. }
//!                                      pub(crate) use m;
//!                                  }
//! ```

use crate::bundle::syntax::item::{attributes, find_attribute, macro_head, prefix_start};
use crate::bundle::syntax::print::to_text;
use crate::bundle::syntax::tree::{text_back, Token, Tree};

pub struct Export {
    pub name: String,
    /// This is `None` while it is in a module that has only this macro, and so serves as its wrapper.
    wrapper: Option<String>,
    conditions: String,
}

/// Wraps the exported macro whose rules are at `body`. `#[macro_use]` keeps its textual scope.
/// With `renames`, it is defined under another name, and has its own only through the import.
pub fn wrap_exported_macro(trees: &mut [Tree], body: usize, renames: bool) -> Export {
    let start = body - macro_head(&trees[..body]).len();
    let name = trees[body - 1].text().to_owned();
    let wrapper = format!("exported_{}", name.trim_start_matches("r#"));
    let conditions = conditions_of(&trees[start..]);
    trees[start].token_mut().lead +=
        &format!("{conditions}#[macro_use]\npub(crate) mod {wrapper} {{\n");
    if renames {
        trees[body - 1].token_mut().text = wrapper.clone();
    }
    export_in_place(trees, body, renames.then_some(&name)).text += "\n}";
    Export {
        name,
        wrapper: Some(wrapper),
        conditions,
    }
}

/// Exports the macro whose rules are at `body`, which is the only item of its module.
pub fn export_from_own_module(trees: &mut [Tree], body: usize) -> Export {
    let export = Export {
        name: trees[body - 1].text().to_owned(),
        wrapper: None,
        conditions: conditions_of(&trees[body - macro_head(&trees[..body]).len()..]),
    };
    export_in_place(trees, body, None);
    export
}

/// Makes the macro an item of the module that it is defined in, and returns its last token.
pub fn export_in_place<'a>(
    trees: &'a mut [Tree],
    body: usize,
    alias: Option<&str>,
) -> &'a mut Token {
    let start = body - macro_head(&trees[..body]).len();
    let dollar = if text_back(&trees[..body], 2) == "$" {
        "$"
    } else {
        ""
    };
    let import = format!(
        "\n{}pub(crate) use {dollar}{}{};",
        conditions_of(&trees[start..]),
        trees[body - 1].text(),
        alias
            .map(|alias| format!(" as {alias}"))
            .unwrap_or_default()
    );
    if let Some((offset, _)) = find_attribute(&trees[start..], "macro_export") {
        // What follows the attribute takes its place on the line.
        trees[start + offset].token_mut().text.clear();
        trees[start + offset + 1] = Tree::verbatim("", "");
        trees[start + offset + 2].token_mut().lead.clear();
    }
    let last =
        match &mut trees[body + usize::from(trees[body].text() != "{" && body + 1 < trees.len())] {
            Tree::Group(rules) => &mut rules.close,
            Tree::Token(semicolon) => semicolon,
        };
    last.text += &import;
    last
}

impl Export {
    /// Gives the line that follows a module, given the trees that end in its `mod name`.
    pub fn lift_out_of(&mut self, before: &[Tree]) -> String {
        self.conditions += &conditions_of(&before[prefix_start(&before[..before.len() - 2])..]);
        let module = text_back(before, 1);
        let Some(wrapper) = &self.wrapper else {
            self.wrapper = Some(module.to_owned());
            return String::new();
        };
        format!(
            "\n{}pub(crate) use self::{module}::{wrapper};",
            self.conditions
        )
    }

    /// Imports the macro alone, and no other item of its name, given the path of the library's root.
    pub fn import_from(&self, root: &str) -> String {
        let wrapper = self.wrapper.as_ref().expect("it has been lifted");
        format!(
            "{}pub(crate) use {root}::{wrapper}::{};",
            self.conditions, self.name
        )
    }
}

fn conditions_of(item: &[Tree]) -> String {
    let conditions = attributes(item, false).filter(|(_, attribute)| attribute.name() == "cfg");
    conditions
        .map(|(_, attribute)| format!("#[{}] ", to_text(attribute.body)))
        .collect()
}
