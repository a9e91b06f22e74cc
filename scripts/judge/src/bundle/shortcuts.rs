//! Turns on each of `shared-io`'s shortcuts that the program could not notice.
//!
//! Under cargo, `println!` is std's and the reader takes a line at a time. A shortcut is a feature of
//! the library, and stays off if the user's kept code has certain words. A doubt costs only speed.

use super::load::part::Crate;
use super::syntax::item::{items, Item, ItemKind};
use super::syntax::lexer::Kind;
use super::syntax::tree::{text_at, walk, Group, Token, Tree};
use super::syntax::use_tree::{imports, Import};
use crate::base::json::Json;
use crate::base::text::shorten;
use std::collections::HashMap;

const LIBRARY: &str = "shared-io";
const READ_AHEAD: &str = "read-ahead";
const BUFFER: &str = "buffer";
const ONE_THREAD: &str = "one-thread";
/// `run`'s reader does not share its input with `input!`.
const ONE_READER: &str = "one-reader";
/// The library's function behind the bundle's `print!` and `println!`.
const PRINT_FUNCTION: &str = "buffered_print";

/// What a word says that the program may do.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Stdin,
    /// It reaches the system without std's streams, and so may do anything.
    Raw,
    Stdout,
    /// Together, these two start a child process.
    Process,
    Command,
    /// `print!` or `println!` may be named by a path, or be the user's own.
    OtherPrint,
    Thread,
    Exit,
    Print,
    Println,
}

#[derive(Default)]
pub struct Shortcuts {
    features: Vec<&'static str>,
    /// The print macros that the bundle defines.
    macros: Vec<&'static str>,
    /// One line on the shortcuts that the solution would use, and that are off.
    pub note: Option<String>,
    /// Whether it prints, and has no buffer for that.
    pub is_unbuffered: bool,
}

/// The index of `shared-io` among the crates. Another library of that name has none of its features.
pub fn library_in(crates: &[Crate]) -> Option<usize> {
    crates.iter().position(|part| {
        part.package.name() == LIBRARY && part.package.field("features")[READ_AHEAD] != Json::Null
    })
}

impl Shortcuts {
    /// Takes the kept code of all crates.
    pub fn choose(files: &[Group], library: usize) -> Self {
        let mut signs = HashMap::new();
        for (_, file) in files.iter().enumerate().filter(|&(at, _)| at != library) {
            walk(&file.trees, &mut |from| {
                if let Some(sign) = sign_at(from) {
                    signs.entry(sign).or_insert(from[0].token());
                }
            });
        }
        let first = |sign| signs.get(&sign).copied();
        let both = |sign, other| first(sign).filter(|_| signs.contains_key(&other));
        let against_reading = first(Sign::Stdin).or(first(Sign::Raw));
        let against_buffer = (first(Sign::Stdout).or(against_reading))
            .or(both(Sign::Command, Sign::Process))
            .or(first(Sign::OtherPrint))
            // Windows has no way to send the buffer when any thread may call `exit`.
            .or(both(Sign::Exit, Sign::Thread));
        let against_one_thread = first(Sign::Thread).or(first(Sign::Raw));

        let [has_run, has_input] = ["run", "input"].map(|module| offers(&files[library], module));
        let called = [(Sign::Print, "print"), (Sign::Println, "println")];
        let mut macros = Vec::from_iter(
            called
                .iter()
                .filter_map(|&(sign, name)| first(sign).map(|_| name)),
        );
        let (reads, prints) = (has_run || has_input, has_run || !macros.is_empty());
        let has_buffer = prints && against_buffer.is_none();
        if !has_buffer {
            macros.clear();
        }
        let features = [
            (READ_AHEAD, against_reading.is_none()),
            (BUFFER, has_buffer),
            (ONE_THREAD, against_one_thread.is_none()),
            (ONE_READER, !(has_run && has_input)),
        ];
        let unbuffered = match first(Sign::Stdout) {
            Some(_) => "println! is not buffered, and a BufWriter can fall behind it",
            None => "println! is not buffered",
        };
        let losses = [
            (
                against_reading.filter(|_| reads),
                "input is read a line at a time",
            ),
            (against_buffer.filter(|_| prints), unbuffered),
            (
                against_one_thread.filter(|_| reads || has_buffer),
                "each read and print takes a lock",
            ),
        ];
        Self {
            features: features
                .iter()
                .filter_map(|&(name, is_on)| is_on.then_some(name))
                .collect(),
            macros,
            note: note_on(&losses),
            is_unbuffered: prints && !has_buffer,
        }
    }

    /// Sets the library's features, and asks it for what the print macros call.
    pub fn apply_to(&self, library: &mut Crate) {
        let is_shortcut = |name: &str| [READ_AHEAD, BUFFER, ONE_THREAD, ONE_READER].contains(&name);
        library.features.retain(|name| !is_shortcut(name));
        library
            .features
            .extend(self.features.iter().map(ToString::to_string));
        library.entry_point = (!self.macros.is_empty()).then_some(PRINT_FUNCTION);
    }

    /// At the top of the bundle, these hide std's macros in every module. `root` follows `crate` in
    /// the library's path. Each expands to a block with a statement, as std's do, where temporaries end.
    pub fn print_macros(&self, root: &str) -> String {
        let define = |&name: &&str| {
            let (no_text, line_end) = match name {
                "println" => ("\t() => { println!(\"\") };\n", "Some(b'\\n')"),
                _ => ("", "None"),
            };
            let call =
                format!("$crate{root}::{PRINT_FUNCTION}(format_args!($($text)+), {line_end});");
            format!(
                "#[allow(unused_macros)]\nmacro_rules! {name} {{\n{no_text}\t($($text:tt)+) => {{{{ {call} }}}};\n}}"
            )
        };
        Vec::from_iter(self.macros.iter().map(define)).join("\n")
    }
}

fn sign_at(from: &[Tree]) -> Option<Sign> {
    if from[0].token().kind == Kind::Literal {
        return sign_in_string(&from[0].text().to_ascii_lowercase());
    }
    let word_at = |index: usize| from.get(index).and_then(Tree::word).unwrap_or_default();
    Some(match (from[0].word()?, text_at(from, 1)) {
        (_, "::") if is_print(word_at(2)) && text_at(from, 3) == "!" => Sign::OtherPrint,
        ("stdin", _) => Sign::Stdin,
        ("stdout", _) => Sign::Stdout,
        ("from_raw_fd" | "from_raw_handle" | "borrow_raw" | "asm" | "global_asm", _) => Sign::Raw,
        ("extern", next) if next == "{" || next.starts_with('"') && text_at(from, 2) == "{" => {
            Sign::Raw
        }
        ("process", _) => Sign::Process,
        ("Command", _) => Sign::Command,
        ("thread", _) => Sign::Thread,
        ("exit", _) => Sign::Exit,
        ("macro_rules", "!") if is_print(word_at(2)) => Sign::OtherPrint,
        ("use", _)
            if imports(Item::at(from)?.header())
                .iter()
                .any(may_bring_print) =>
        {
            Sign::OtherPrint
        }
        ("print", "!") => Sign::Print,
        ("println", _) => Sign::Println,
        _ => return None,
    })
}

/// A path may open one of the process's own streams.
fn sign_in_string(text: &str) -> Option<Sign> {
    let signs = [
        ("/fd/", Sign::Raw),
        ("stdin", Sign::Stdin),
        ("stdout", Sign::Stdout),
    ];
    signs
        .into_iter()
        .find_map(|(part, sign)| text.contains(part).then_some(sign))
}

fn is_print(name: &str) -> bool {
    matches!(name, "print" | "println")
}

fn may_bring_print(import: &Import) -> bool {
    match import.binding {
        Some(name) => is_print(name) || is_print(import.target()),
        None => matches!(import.path[..], ["std"] | ["std", "prelude", ..]),
    }
}

/// Whether the library still exports anything of this module of its.
fn offers(library: &Group, module: &str) -> bool {
    let declarations = items(&library.trees).filter(|item| item.kind == ItemKind::Use);
    let mut exported = declarations.flat_map(|item| imports(item.header()));
    exported.any(|import| import.path.contains(&module))
}

/// Takes each loss, with the word that causes it if it applies.
fn note_on(losses: &[(Option<&Token>, &str)]) -> Option<String> {
    let mut parts: Vec<(String, String)> = Vec::new();
    for (word, loss) in losses {
        let Some(word) = word else { continue };
        let cause = word.describe(format!("because of `{}`", shorten(&word.text, 30)));
        match parts.iter_mut().find(|(known, _)| *known == cause) {
            Some((_, effects)) => *effects += &format!(", and {loss}"),
            None => parts.push((cause, loss.to_string())),
        }
    }
    let parts = parts
        .iter()
        .map(|(cause, effects)| format!("{cause}, {effects}"));
    parts.reduce(|line, part| format!("{line}; {part}"))
}
