//! Refuses code that prints, or reads, through two buffers.
//!
//! `shared-io` holds output back and reads ahead. So what goes around it comes out of order, or misses
//! input, and often only in a branch that no case takes. Types are guessed from declarations.

use super::load::graph::{Crate, SOLUTION};
use super::syntax::item::{find_attribute, items, ItemKind, Role};
use super::syntax::tree::{any, text_at, text_back, walk, Group, Token, Tree};
use super::traps::{defines, walk_released};
use crate::base::error::Result;
use std::collections::HashSet;

const LIBRARY: &str = "shared_io";
const PRINTS: [&str; 2] = ["print", "println"];

#[derive(Clone, Copy, PartialEq)]
enum Buffer {
    Ours,
    /// That of a `Writer` which the user has made on stdout.
    Writers,
    Std,
}

/// The first place of each way to print or read.
#[derive(Default)]
struct Ways<'a> {
    our_print: Option<&'a Token>,
    std_print: Option<&'a Token>,
    /// A write to a `Writer`, and one to anything else that may be stdout.
    writer: Option<&'a Token>,
    other_write: Option<&'a Token>,
    /// A `stdout()` that is not flushed right away, and so may be written to.
    stdout: Option<&'a Token>,
    stdin: Option<&'a Token>,
    plain_input: Option<&'a Token>,
}

/// The variables and fields that are declared as a `Writer`, and as what is no stream.
#[derive(Default)]
struct Names<'a> {
    writers: HashSet<&'a str>,
    others: HashSet<&'a str>,
    /// Those that are declared as a stream too, somewhere else.
    streams: HashSet<&'a str>,
    /// Macros that are the user's own, and so neither std's nor the library's.
    macros: HashSet<&'a str>,
}

/// Takes the crates once their unreached code is gone.
pub fn refuse_mixed_streams(crates: &[Crate], files: &[Group]) -> Result<()> {
    let Some(library) = crates.iter().position(|part| part.name == LIBRARY) else {
        return Ok(());
    };
    let offers = |name| {
        let mut imports = items(&files[library].trees).filter(|item| item.kind == ItemKind::Use);
        imports.any(|item| {
            any(item.header(), |from| {
                from[0].text() == name && text_at(from, 1) != "::"
            })
        })
    };
    let users = || {
        (0..files.len())
            .filter(|&index| index != library)
            .map(|index| &files[index])
    };
    let (mut names, mut ways) = (Names::default(), Ways::default());
    users().for_each(|file| names.collect(file));
    for file in users() {
        // A library's macro may expand in the solution.
        let imports = [file, &files[SOLUTION]].map(takes_all_macros);
        ways.scan(&file.trees, imports[0], imports[1], &names);
    }
    let functions = ["read", "read_line", "next_line", "at_end"];
    let reads = ways.plain_input.is_some() || functions.into_iter().any(offers);
    if let Some(stdin) = ways.stdin.filter(|_| reads) {
        return Err(stdin.fault(
            "stdin() would miss what shared_io has read ahead; read only with input!, read and read_line",
        ));
    }
    // Each way to print, with the buffer that it goes through. `println!` is std's until we read.
    let (runs, has_stdout) = (offers("run"), ways.stdout.is_some());
    let writer = if runs { Buffer::Ours } else { Buffer::Writers };
    let our_print = if runs || reads {
        Buffer::Ours
    } else {
        Buffer::Std
    };
    let prints = [
        (ways.writer.filter(|_| runs || has_stdout), writer),
        (ways.our_print, our_print),
        (ways.std_print, Buffer::Std),
        (ways.other_write.filter(|_| has_stdout), Buffer::Std),
    ];
    let mut prints = prints
        .into_iter()
        .filter_map(|(call, buffer)| Some((call?, buffer)));
    let Some((first, buffer)) = prints.next() else {
        return Ok(());
    };
    let Some((second, _)) = prints.find(|(_, other)| *other != buffer) else {
        return Ok(());
    };
    let remedy = match buffer == Buffer::Ours && PRINTS.contains(&&*second.text) {
        true => "put `#[macro_use] extern crate shared_io;` at the top of this crate",
        false => "print in one of the two ways only",
    };
    let place = first
        .place
        .as_ref()
        .map(ToString::to_string)
        .unwrap_or_default();
    Err(second.fault(format!(
        "this output and that at {place} have separate buffers, and would come out of order; {remedy}"
    )))
}

fn takes_all_macros(file: &Group) -> bool {
    let mut crates = items(&file.trees).filter(|item| item.kind == ItemKind::ExternCrate);
    crates.any(|item| {
        let attribute = find_attribute(item.trees, "macro_use");
        item.name() == LIBRARY && attribute.is_some_and(|(_, found)| found.arguments().is_empty())
    })
}

/// Whether a module takes this macro from the library by name.
fn imports(module: &[Tree], name: &str) -> bool {
    let has = |trees, word| any(trees, |from| from[0].text() == word);
    let mut declarations =
        items(module).filter(|item| matches!(item.kind, ItemKind::Use | ItemKind::ExternCrate));
    declarations.any(|item| has(item.trees, LIBRARY) && has(item.trees, name))
}

impl<'a> Names<'a> {
    fn collect(&mut self, file: &'a Group) {
        let own = ["input", "print", "println"].into_iter();
        self.macros.extend(own.filter(|name| defines(file, name)));
        walk(&file.trees, &mut |from| {
            // `run(|input, output| ...)`
            if let ("run", Some(call)) = (from[0].text(), from.get(1)) {
                let mut rest = call.inside().iter().skip_while(|tree| tree.text() != ",");
                self.writers.extend(rest.nth(1).and_then(Tree::word));
            }
            // `name: &mut Type` or `name = Type::new()`
            let (Some(name), ":" | "=") = (from[0].word(), text_at(from, 1)) else {
                return;
            };
            let declared = from[2..].iter().map(Tree::text);
            for word in declared.take_while(|text| !matches!(*text, "," | ";" | "(" | "{" | "|")) {
                let kind = match word {
                    "Writer" => &mut self.writers,
                    "Formatter" | "String" | "Vec" | "File" | "stderr" => &mut self.others,
                    "BufWriter" | "Write" | "Stdout" | "StdoutLock" | "stdout" => &mut self.streams,
                    _ => continue,
                };
                kind.insert(name);
            }
        });
    }
}

impl<'a> Ways<'a> {
    /// `is_ours` says whether `#[macro_use]` brings the library's macros here, and `in_macros` the
    /// same for the definitions of macros.
    fn scan(&mut self, module: &'a [Tree], is_ours: bool, in_macros: bool, names: &Names) {
        walk_released(module, &mut |before, from| {
            match Role::after(before) {
                Role::Module if from[0].text() == "{" => {
                    self.scan(from[0].inside(), is_ours, in_macros, names)
                }
                Role::MacroDefinition(_) if in_macros && !is_ours => {
                    self.scan(from[0].inside(), true, true, names)
                }
                _ => {
                    let takes = |name: &str| is_ours || imports(module, name);
                    if let Some(way) = self.way_at(before, from, &takes, names) {
                        way.get_or_insert(from[0].token());
                    }
                    return true;
                }
            }
            false
        });
    }

    fn way_at(
        &mut self,
        before: &[Tree],
        from: &[Tree],
        takes: &dyn Fn(&str) -> bool,
        names: &Names,
    ) -> Option<&mut Option<&'a Token>> {
        let (name, previous, owner) = (from[0].word()?, text_back(before, 1), text_back(before, 2));
        let is_macro = text_at(from, 1) == "!";
        let arguments = from.get(1 + usize::from(is_macro))?.group()?.contents();
        let is_ours = || {
            if previous == "::" {
                owner == LIBRARY
            } else {
                takes(name)
            }
        };
        let is_followed_by = |methods: &[&str]| {
            let mut later = from[2..]
                .iter()
                .step_by(3)
                .zip(from[2..].iter().skip(1).step_by(3));
            let call = later.find(|(_, method)| method.text() != "lock");
            call.is_some_and(|(dot, method)| dot.text() == "." && methods.contains(&method.text()))
        };
        let target = match (name, is_macro, previous) {
            (_, true, _) if previous != "::" && names.macros.contains(name) => return None,
            ("print" | "println", true, _) if is_ours() => return Some(&mut self.our_print),
            ("print" | "println", true, _) => return Some(&mut self.std_print),
            ("input", true, _)
                if is_ours()
                    && (text_at(arguments, 0) != "from" || text_at(arguments, 1) == ":") =>
            {
                return Some(&mut self.plain_input)
            }
            (_, false, "fn") => return None,
            ("stdin" | "stdout", false, _) if is_followed_by(&["flush", "is_terminal"]) => {
                return None
            }
            ("stdin", false, _) => return Some(&mut self.stdin),
            ("stdout", false, _) => return Some(&mut self.stdout),
            ("line" | "put" | "row" | "bytes", false, ".") if names.writers.contains(owner) => {
                owner
            }
            ("write" | "write_all" | "write_fmt", false, ".") if !arguments.is_empty() => owner,
            ("copy", false, "::") if owner == "io" => "",
            ("write" | "writeln", true, _) => {
                let first = arguments.split(|tree| tree.text() == ",").next()?;
                first.iter().rev().find_map(Tree::word)?
            }
            _ => return None,
        };
        match names.writers.contains(target) {
            true => Some(&mut self.writer),
            false if names.streams.contains(target) => Some(&mut self.other_write),
            false if names.others.contains(target) || target == "stderr" => None,
            false => Some(&mut self.other_write),
        }
    }
}
