//! Reads a crate into one tree: its module files and includes inlined, its features decided.

use super::configure::{Configuration, Position};
use super::graph::Crate;
use super::item::{attributes, find_attribute, macro_head, prefix_start, take_attribute, Role};
use super::literal::string_value;
use super::print::to_text;
use super::tree::{parse, snippet, text_at, too_deep, Comments, Group, Token, Tree, MAX_NESTING};
use crate::error::Result;
use crate::files::{folder_of, shown};
use crate::stamp::Stamp;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

/// The most source, counted each time that a file is inlined, that goes into one bundle.
const MAX_SOURCE: usize = 32 << 20;
/// What a file counts for at least, so that modules that multiply meet the limit quickly.
const MIN_FILE_COST: usize = 1 << 10;

#[derive(Default)]
pub struct Loader {
    /// Every file that was read.
    pub inputs: Vec<Stamp>,
    open_files: Vec<PathBuf>,
    bytes_read: usize,
    /// The names of the `macro_rules` seen so far, which hide the built-in macros.
    pub macros: HashSet<String>,
    /// Macros that include a file, with the folder that its path was taken to start from.
    pub including_macros: HashMap<String, PathBuf>,
    /// Whether some macro makes a `cfg` out of its input.
    pub cfg_from_input: bool,
}

/// A module, and where rustc looks for its children.
#[derive(Default)]
pub struct Module {
    /// As `module_path!` gives it.
    pub path: String,
    pub folder: PathBuf,
    /// In `a.rs`, children lie in `a/`, but a `#[path]` starts beside the file.
    pub subfolder: PathBuf,
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub owner: &'a Crate,
    pub is_library: bool,
    pub module: &'a Module,
    pub depth: usize,
    pub position: Position,
    /// The macro whose definition this is in.
    pub defining: Option<&'a str>,
    /// Under a `cfg` that is left to the judge, where a file may be missing.
    pub conditional: bool,
}

impl<'a> Scope<'a> {
    pub fn new(owner: &'a Crate, is_library: bool, module: &'a Module) -> Self {
        Self {
            owner,
            is_library,
            module,
            depth: 0,
            position: Position::Code,
            defining: None,
            conditional: false,
        }
    }

    pub fn configuration(&self) -> Configuration<'a> {
        Configuration {
            features: &self.owner.features,
            is_library: self.is_library,
        }
    }

    pub fn deeper(mut self, position: Position) -> Self {
        self.depth += 1;
        if position > self.position {
            self.position = position;
        }
        self
    }
}

impl Loader {
    pub fn load_crate(&mut self, owner: &Crate, is_library: bool) -> Result<Group> {
        let module = Module {
            path: owner.name.clone(),
            folder: folder_of(&owner.source).to_owned(),
            subfolder: PathBuf::new(),
        };
        self.inputs.push(Stamp::of(owner.package.manifest()));
        self.load_file(
            &owner.source,
            &Token::verbatim("", ""),
            Scope::new(owner, is_library, &module),
        )
    }

    /// `cause` is the token that asks for the file.
    pub fn load_file(&mut self, path: &Path, cause: &Token, scope: Scope) -> Result<Group> {
        if scope.depth > MAX_NESTING {
            return Err(too_deep(cause));
        }
        let source = self.read_text(path, cause)?.replace("\r\n", "\n");
        let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.open_files.contains(&real_path) {
            return Err(cause.fault(format!("circular module: {} contains itself", shown(path))));
        }
        let comments = if scope.is_library {
            Comments::Drop
        } else {
            Comments::Keep
        };
        let mut file = parse(&source, Some(path.into()), comments)?;
        self.open_files.push(real_path);
        self.expand(&mut file, scope)?;
        self.open_files.pop();
        Ok(file)
    }

    pub fn read_bytes(&mut self, path: &Path, cause: &Token) -> Result<Vec<u8>> {
        self.inputs.push(Stamp::of(path));
        let mut bytes = Vec::new();
        let room = MAX_SOURCE.saturating_sub(self.bytes_read) as u64;
        std::fs::File::open(path)
            .and_then(|file| file.take(room + 1).read_to_end(&mut bytes))
            .map_err(|error| cause.fault(format!("cannot read {}: {error}", shown(path))))?;
        self.bytes_read += bytes.len().max(MIN_FILE_COST);
        if self.bytes_read > MAX_SOURCE {
            let (path, limit) = (shown(path), MAX_SOURCE >> 20);
            return Err(cause.fault(format!(
                "{path} takes the sources past the limit of {limit} MiB"
            )));
        }
        Ok(bytes)
    }

    pub fn read_text(&mut self, path: &Path, cause: &Token) -> Result<String> {
        String::from_utf8(self.read_bytes(path, cause)?).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + valid.iter().filter(|&&byte| byte == b'\n').count();
            cause.fault(format!(
                "{}:{line}: this is not UTF-8; save the file as UTF-8",
                shown(path)
            ))
        })
    }

    pub fn expand(&mut self, group: &mut Group, scope: Scope) -> Result<()> {
        if scope.depth > MAX_NESTING {
            return Err(too_deep(&group.open));
        }
        scope.configuration().apply(group, scope.position)?;
        self.decide_passed_features(group, scope)?;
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
                (_, Tree::Group(inner)) => self.expand(inner, scope.deeper(Position::Code))?,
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
        let scope = Scope {
            conditional,
            ..scope.deeper(Position::Code)
        };
        if let Tree::Group(inline) = body {
            self.expand(
                inline,
                Scope {
                    module: &module,
                    ..scope
                },
            )?;
        } else {
            let (flat, nested) = (
                children.join(format!("{name}.rs")),
                module.folder.join("mod.rs"),
            );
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
            *body = Tree::Group(Box::new(in_braces(self.load_file(&file, cause, scope)?)));
        }
        if scope.position == Position::Code
            && scope.configuration().is_disabled(body.inside(), true)
        {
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
        let (condition, path) = (
            to_text(&arguments[..comma]),
            to_text(&arguments[comma + 1..]),
        );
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
