//! Rewrites what refers to a crate, so that it means the same once crates have become modules.
//!
//! Every edit changes a token's text or lead in place, so indexes stay valid.

use super::export::{export_from_own_module, export_in_place, wrap_exported_macro, Export};
use super::layout::{Layout, STD_MACROS};
use super::macros::Macros;
use crate::base::error::Result;
use crate::bundle::load::loader::Loader;
use crate::bundle::load::part::{Crate, SOLUTION};
use crate::bundle::load::scope::{Module, Position, Scope};
use crate::bundle::syntax::item::{
    after_attributes, find_attribute, is_keyword, items, macro_head, prefix_start, Item, ItemKind,
    Role,
};
use crate::bundle::syntax::print::to_text;
use crate::bundle::syntax::tree::{text_at, text_back, Group, Tree};
use crate::bundle::syntax::use_tree::imports;
use std::collections::BTreeMap;

pub struct Linker<'a> {
    pub crates: &'a [Crate],
    pub layout: &'a Layout,
    pub macros: &'a Macros,
    pub loader: &'a mut Loader,
}

#[derive(Clone, Copy)]
struct Context {
    /// `$crate` means this crate, which the code is written in.
    owner: usize,
    /// `crate` means this crate, which the code is compiled in. In an exported macro it is not the
    /// owner.
    caller: usize,
    in_exported_macro: bool,
    local_inner_macros: bool,
    position: Position,
    /// How many modules lie around the code.
    depth: usize,
}

impl Linker<'_> {
    /// Returns the crate's exported macros.
    pub fn link_crate(&mut self, file: &mut Group, owner: usize) -> Result<Vec<Export>> {
        let context = Context {
            owner,
            caller: owner,
            in_exported_macro: false,
            local_inner_macros: false,
            position: Position::Code,
            depth: 0,
        };
        let exports = self.link_module(
            file,
            context,
            owner == SOLUTION && self.layout.is_root_complete(),
        )?;
        exports
            .iter()
            .for_each(|export| append_line(file, &export.import_from("self")));
        let forwarders = self.layout.forwarding_macros(owner);
        if !forwarders.is_empty() {
            let start = after_attributes(&file.trees, true);
            file.trees.insert(start, Tree::verbatim("", forwarders));
        }
        Ok(exports)
    }

    /// A module that may name a dependency gets the last line `use crate::lib_imports::*;`.
    fn link_module(
        &mut self,
        module: &mut Group,
        context: Context,
        has_all_names: bool,
    ) -> Result<Vec<Export>> {
        let placement = &self.layout.crates[context.caller];
        let needs_imports = !has_all_names && placement.is_needed_in(&module.trees);
        let overrides = placement.overrides_in(&module.trees);
        let is_module = context.position == Position::Code;
        let exports = self.link(&mut module.trees, context, is_module)?;
        let imports = self.layout.imports_of(context.caller);
        for name in needs_imports.then_some("*").into_iter().chain(overrides) {
            append_line(module, &format!("#[allow(unused)]\nuse {imports}::{name};"));
        }
        Ok(exports)
    }

    /// Returns the exported macros that can be named from this module.
    fn link(
        &mut self,
        trees: &mut [Tree],
        context: Context,
        is_module: bool,
    ) -> Result<Vec<Export>> {
        let mut exports = Vec::new();
        for index in 0..trees.len() {
            match (trees[index].text(), text_at(trees, index + 1)) {
                ("extern", "crate") => self.link_extern_crate(trees, index, context),
                ("use", next) if next != "<" => self.link_use(trees, index, context),
                ("crate" | "::", _) => self.link_path_root(trees, index, context),
                ("(" | "[" | "{", _) => {
                    exports.extend(self.link_group(trees, index, context, is_module)?)
                }
                _ => {}
            }
        }
        Ok(exports)
    }

    fn link_group(
        &mut self,
        trees: &mut [Tree],
        index: usize,
        mut context: Context,
        is_module: bool,
    ) -> Result<Vec<Export>> {
        let (before, [Tree::Group(group), ..]) = trees.split_at_mut(index) else {
            return Ok(Vec::new());
        };
        match Role::after(before) {
            Role::Module if group.open.text == "{" => {
                if !is_module {
                    context.position = Position::MacroInput;
                }
                context.depth += 1;
                let mut exports = self.link_module(group, context, false)?;
                for export in &mut exports {
                    group.close.text += &export.lift_out_of(before);
                }
                return Ok(exports);
            }
            Role::MacroDefinition(name) => {
                let is_generated = match context.position {
                    Position::Code => false,
                    Position::MacroDefinition => !context.in_exported_macro,
                    // In `wrap! { macro_rules! m { .. } }`, an added `pub(crate) use m;` might not
                    // match the rules of `wrap!`. So that is added only if another crate calls `m!`.
                    Position::MacroInput => {
                        self.macros.callers(name, context.owner) != [context.owner]
                    }
                };
                context.position = Position::MacroDefinition;
                let export = find_attribute(macro_head(before), "macro_export");
                if let Some((_, export)) = export.filter(|_| context.owner != SOLUTION) {
                    context.local_inner_macros = !export.arguments().is_empty();
                    **group = self.link_exported_macro(name, group, context)?;
                    // Rustc 1.70 finds `use println;` ambiguous, so such a macro is defined as
                    // `exported_println` and imported `as println`. One that its own crate calls with
                    // no path has to keep its name.
                    let renames = STD_MACROS.contains(&name)
                        && !(self.macros.called_bare).contains(&(context.owner, name.to_owned()));
                    if is_generated && !is_module {
                        export_in_place(trees, index, None);
                    }
                    if !is_module {
                        return Ok(Vec::new());
                    }
                    return Ok(vec![
                        match !renames && self.needs_no_wrapper(trees, index, context) {
                            true => export_from_own_module(trees, index),
                            false => wrap_exported_macro(trees, index, renames),
                        },
                    ]);
                }
            }
            Role::MacroInput(name) => {
                let is_quote = name == "stringify";
                context.position = Position::MacroInput;
                // Under `local_inner_macros`, `helper!()` becomes `$crate::lib::helper!()`.
                if context.local_inner_macros && !matches!(text_back(before, 3), "::" | "$") {
                    let root = &self.layout.crates[context.owner].root;
                    before[index - 2].token_mut().lead += &format!("$crate{root}::");
                }
                if is_quote {
                    return Ok(Vec::new());
                }
            }
            _ if text_back(before, 1) == "pub" && to_text(&group.trees).trim() == "crate" => {
                // `pub(crate)` becomes `pub(in crate::lib)`, since a method or a name that
                // the solution can see could hide one of its own.
                if context.owner != SOLUTION && !context.in_exported_macro {
                    group.trees[0].token_mut().text =
                        format!("in crate{}", self.layout.crates[context.owner].root);
                }
                return Ok(Vec::new());
            }
            _ => {}
        }
        self.link(&mut group.trees, context, false)
    }

    /// A module with only one macro needs no wrapper module, if it is a child of the library's root,
    /// and no imports module names the macro.
    fn needs_no_wrapper(&self, module: &[Tree], body: usize, context: Context) -> bool {
        let has_imports = !self.layout.crates[context.owner].names.is_empty();
        let is_imported = self.layout.imports_macro(module[body - 1].text());
        context.depth == 1 && items(module).count() == 1 && !has_imports && !is_imported
    }

    /// Links an exported macro as its callers see it: `crate::N` in it stays so if the solution calls
    /// it, and becomes `crate::other::N` if the library `other` does.
    fn link_exported_macro(&mut self, name: &str, body: &Group, context: Context) -> Result<Group> {
        let mut linked: Option<Group> = None;
        for caller in self.macros.callers(name, context.owner) {
            let (mut version, module) = (body.clone(), Module::default());
            let scope = Scope::new(&self.crates[caller], true, &module);
            self.loader.expand_macro_body(name, &mut version, scope)?;
            if self.loader.builtins.including_macros.contains_key(name) {
                return Err(body.open.fault(
                    "cannot bundle an exported macro that includes a file by a relative path",
                ));
            }
            let context = Context {
                caller,
                in_exported_macro: true,
                ..context
            };
            self.link(&mut version.trees, context, false)?;
            if linked.is_some_and(|other| to_text(&other.trees) != to_text(&version.trees)) {
                return Err(body.open.fault(format!(
                    "cannot bundle `{name}!`: its `crate::` or features mean something else in each crate that calls it; write `$crate::`"
                )));
            }
            linked = Some(version);
        }
        Ok(linked.unwrap_or_else(|| body.clone()))
    }

    /// In a library, `crate::f` and `$crate::f` become `crate::lib::f` and the like, and
    /// `::dep::f` becomes `crate::lib_imports::dep::f`.
    fn link_path_root(&self, trees: &mut [Tree], index: usize, context: Context) {
        let (before, tree) = (&trees[..index], &trees[index]);
        let text = if tree.text() == "crate" {
            let meant = match text_back(before, 1) {
                "extern" => return,
                "$" => context.owner,
                _ => context.caller,
            };
            format!("crate{}", self.layout.crates[meant].root)
        } else {
            let continues_path = before.last().is_some_and(|last| match last.text() {
                ">" => tree.token().lead.is_empty(),
                text => last.word().is_some() && !is_keyword(text),
            });
            let first = text_at(trees, index + 1);
            let start = match self.root_of_2015_path(first, context) {
                _ if continues_path => return,
                Some(root) => root,
                None if self.layout.crates[context.caller].names.contains(first) => {
                    self.layout.imports_of(context.caller)
                }
                None => return,
            };
            let follows_word = before.last().and_then(Tree::word).is_some();
            let needs_gap = follows_word && tree.token().lead.is_empty();
            format!("{}{start}::", if needs_gap { " " } else { "" })
        };
        trees[index].token_mut().text = text;
    }

    /// In edition 2015 an import starts at the crate's root, so a library's `use a::b;` becomes `use
    /// crate::lib::a::b;`, and so does its `::a::b`. This gives that prefix.
    fn root_of_2015_path(&self, first: &str, context: Context) -> Option<String> {
        let has_moved = context.caller != SOLUTION && self.crates[context.caller].edition == "2015";
        let is_own = !matches!(first, "std" | "core" | "self" | "super" | "crate");
        (has_moved && is_own).then(|| format!("crate{}", self.layout.crates[context.caller].root))
    }

    fn link_use(&mut self, trees: &mut [Tree], index: usize, context: Context) {
        let Some(item) = Item::at(&trees[index..]) else {
            return;
        };
        let end = index + item.trees.len() - 1;
        let is_public = matches!(
            [2, 1].map(|steps| text_back(&trees[..index], steps)),
            [_, "pub"] | ["pub", "("]
        );
        // `use dep::dep;` would hide the name that it goes through, and `pub use dep;` would publish
        // a private import. So they become `use crate::lib_imports::dep::dep;` and the like.
        let mut prefixes = BTreeMap::new();
        for import in imports(item.header()) {
            let Some(&root) = import.path.first() else {
                continue;
            };
            let is_whole_crate = import.path.len() == 1 && import.binding.is_some();
            let is_local =
                || items(trees).any(|other| other.kind == ItemKind::Module && other.name() == root);
            if let Some(prefix) = self.root_of_2015_path(root, context) {
                prefixes.insert(root.to_owned(), prefix);
            } else if self.layout.crates[context.caller].names.contains(root)
                && (import.binding == Some(root) || is_public && is_whole_crate)
                && !is_local()
            {
                prefixes.insert(root.to_owned(), self.layout.imports_of(context.caller));
            }
        }
        // `pub use` becomes `pub(crate) use`, since it may name a macro. Without `#[macro_export]`, a
        // macro cannot be published any further.
        if text_back(&trees[..index], 1) == "pub" && self.macros.any_exported() {
            trees[index - 1].token_mut().text += "(crate)";
        }
        make_absolute(&mut trees[index + 1..end], &prefixes);
    }

    fn link_extern_crate(&mut self, trees: &mut [Tree], index: usize, context: Context) {
        let name = text_at(trees, index + 2);
        let path = if self.crates[context.caller].dependencies.contains_key(name) {
            Some(format!(
                "{}::{name}",
                self.layout.imports_of(context.caller)
            ))
        } else if context.caller == SOLUTION {
            return;
        } else {
            (name == "self").then(|| format!("crate{}", self.layout.crates[context.caller].root))
        };
        // Only a crate's root may have `#[macro_use]`, so the imports module does its work.
        // `#[macro_use] extern crate dep;` becomes `use crate::lib_imports::dep;`.
        let start = prefix_start(&trees[..index]);
        if let Some((offset, _)) = find_attribute(&trees[start..], "macro_use") {
            trees[start + offset + 1] = Tree::verbatim("", "[allow(unused_imports)]");
        }
        if let Some(path) = path {
            trees[index].token_mut().text = "use".to_owned();
            trees[index + 1] = Tree::verbatim("", "");
            trees[index + 2].token_mut().text = path;
        }
    }
}

/// With the prefix `p` for `a`, this turns `{a::x, b::y}` into `{p::a::x, b::y}`.
fn make_absolute(use_tree: &mut [Tree], prefixes: &BTreeMap<String, String>) {
    match use_tree.first_mut() {
        Some(Tree::Token(root)) if prefixes.contains_key(&root.text) => {
            root.text = format!("{}::{}", prefixes[&root.text], root.text)
        }
        Some(Tree::Group(list)) => {
            let parts = list.trees.split_mut(|tree| tree.text() == ",");
            parts.for_each(|part| make_absolute(part, prefixes));
        }
        _ => {}
    }
}

/// Adds a line after everything in a module, the author's last comments too.
fn append_line(module: &mut Group, line: &str) {
    let lead = &mut module.close.lead;
    *lead = format!("{}\n\n{line}\n", lead.trim_end());
}
