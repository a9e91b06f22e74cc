//! Turns on each of `shared-io`'s shortcuts that the program could not notice.
//!
//! Under cargo, `println!` is std's and the reader takes a line at a time. A shortcut is a feature of
//! the library, and stays off if the user's kept code has certain words. A doubt costs only speed.

use super::load::part::Crate;
use super::syntax::item::{items, Item, ItemKind};
use super::syntax::lexer::Kind;
use super::syntax::tree::{any, first_braces, text_at, walk, Group, Token, Tree};
use super::syntax::use_tree::{imports, Import};
use crate::base::json::Json;
use crate::base::text::shorten;
use crate::problem::judges::Judge;
use std::collections::{HashMap, HashSet};

const LIBRARY: &str = "shared-io";
const READ_AHEAD: &str = "read-ahead";
const BUFFER: &str = "buffer";
const ONE_THREAD: &str = "one-thread";
/// The only thread is one that `main` starts and waits for, and so the input needs no lock.
const ONE_READING_THREAD: &str = "one-reading-thread";
/// The program reads no words or reals, which need more code to be fast, and has no `from_str` of its
/// own, which might read input.
const INTEGERS_ONLY: &str = "integers-only";
/// The program never calls `exit` on Windows, which needs more code to send the buffer.
const NO_WINDOWS_EXIT: &str = "no-windows-exit";
/// `run`'s reader shares its input neither with `input!` nor with a `run` inside it.
const ONE_READER: &str = "one-reader";
const FEATURES: [&str; 7] = [
    READ_AHEAD,
    BUFFER,
    ONE_THREAD,
    ONE_READING_THREAD,
    INTEGERS_ONLY,
    NO_WINDOWS_EXIT,
    ONE_READER,
];
/// The library's function behind the bundle's `print!` and `println!`.
const PRINT_FUNCTION: &str = "buffered_print";

const PRINT_COMMENT: &str = "// A buffered replacement for std's macro.";

/// Something that the program may do, judging by a word in its code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Stdin,
    /// The program reaches the system without std's streams, and so may do anything.
    Raw,
    Stdout,
    BufWriter,
    Command,
    /// `print!` or `println!` may be named by a path, or be the user's own.
    OtherPrint,
    Thread,
    Exit,
    Print,
    Println,
    Run,
    /// The program may read a type that is no integer.
    OtherType,
}

#[derive(Default)]
pub struct Shortcuts {
    features: Vec<&'static str>,
    macros: Vec<&'static str>,
    /// One line on the shortcuts that the solution would use, and that are off.
    pub note: Option<String>,
    /// This is set if it prints, and has no buffer for that, neither the bundle's nor one of its own.
    pub is_unbuffered: bool,
}

/// Gives the index of `shared-io` among the crates. Another library of that name has none of its
/// features.
pub fn library_in(crates: &[Crate]) -> Option<usize> {
    crates.iter().position(|part| {
        part.package.name() == LIBRARY && part.package.field("features")[READ_AHEAD] != Json::Null
    })
}

/// Says whether the code names the library only in `shared_io::debug`, which must not change a bundle.
fn names_only_debug(users_files: &[&Group]) -> bool {
    let has_path = |is_to_debug| {
        let is_such_a_path = |from: &[Tree]| {
            from[0].text() == "shared_io" && (text_at(from, 2) == "debug") == is_to_debug
        };
        users_files
            .iter()
            .any(|file| any(&file.trees, is_such_a_path))
    };
    has_path(true) && !has_path(false)
}

impl Shortcuts {
    /// Takes the kept code of the user's crates, and that of the library if the solution names it.
    pub fn choose(users_files: &[&Group], library: Option<&Group>, judge: Option<Judge>) -> Self {
        let signs = signs_in(users_files);
        let first = |sign| signs.get(&sign).map(|words| words[0]);
        let has_own_buffer = signs.contains_key(&Sign::BufWriter);
        let Some(library) = library.filter(|_| !names_only_debug(users_files)) else {
            return Self {
                is_unbuffered: signs.contains_key(&Sign::Println) && !has_own_buffer,
                ..Self::default()
            };
        };
        // The word counts only if it may be the item of that name in `std::process`.
        let in_process = |sign, name| {
            let reaches = |file: &&Group| any(&file.trees, |from| leads_into_process(from, name));
            first(sign).filter(|_| users_files.iter().any(reaches))
        };
        let may_be_windows = judge.map_or(true, |judge| judge.runs_on_windows);
        let windows_exit = in_process(Sign::Exit, "exit").filter(|_| may_be_windows);
        let against_reading = first(Sign::Stdin).or(first(Sign::Raw));
        let against_buffer = (first(Sign::Stdout).or(against_reading))
            .or(in_process(Sign::Command, "Command"))
            .or(first(Sign::OtherPrint))
            // Windows has no way to send the buffer when any thread may call `exit`.
            .or(windows_exit.filter(|_| signs.contains_key(&Sign::Thread)));
        let against_one_thread = first(Sign::Thread).or(first(Sign::Raw));
        let has_one_worker = signs
            .get(&Sign::Thread)
            .is_some_and(|words| words.len() == 1)
            && main_only_waits_for_a_thread(users_files);
        let against_unlocked_reads =
            first(Sign::Raw).or(against_one_thread.filter(|_| !has_one_worker));

        let [has_run, has_input] = ["run", "input"].map(|module| offers(library, module));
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
        let has_one_run = signs.get(&Sign::Run).is_some_and(|words| words.len() == 1);
        let is_sole_reader = !has_input && has_one_run && main_calls_run(users_files);
        // Without reading ahead, the last tokens of each line go through the code for words.
        let reads_only_integers = first(Sign::OtherType).or(against_reading).is_none() && !has_run;
        let features = [
            (READ_AHEAD, against_reading.is_none()),
            (BUFFER, has_buffer),
            (ONE_THREAD, against_one_thread.is_none()),
            (ONE_READING_THREAD, against_unlocked_reads.is_none()),
            (INTEGERS_ONLY, reads_only_integers),
            (NO_WINDOWS_EXIT, windows_exit.is_none()),
            (ONE_READER, !has_run || is_sole_reader),
        ];
        let losses = [
            (
                against_reading.filter(|_| reads),
                "input is read a line at a time",
            ),
            (
                against_buffer.filter(|_| prints),
                "println! is not buffered",
            ),
            match against_unlocked_reads {
                Some(word) => (
                    Some(word).filter(|_| reads || has_buffer),
                    "each read and print takes a lock",
                ),
                None => (
                    against_one_thread.filter(|_| has_buffer),
                    "each print takes a lock",
                ),
            },
        ];
        Self {
            features: features
                .iter()
                .filter_map(|&(name, is_on)| is_on.then_some(name))
                .collect(),
            macros,
            note: note_on(&losses),
            is_unbuffered: prints && !has_buffer && !has_own_buffer,
        }
    }

    /// Sets the library's features, and asks it for what the print macros call.
    pub fn apply_to(&self, library: &mut Crate) {
        library
            .features
            .retain(|name| !FEATURES.contains(&name.as_str()));
        library
            .features
            .extend(self.features.iter().map(ToString::to_string));
        library.entry_point = (!self.macros.is_empty()).then_some(PRINT_FUNCTION);
    }

    /// At the top of the bundle, these hide std's macros in every module. `root` follows `crate` in
    /// the library's path. Each expands to a block with a statement, as std's do, where temporaries end.
    pub fn print_macros(&self, root: &str) -> String {
        let mut lines = Vec::new();
        for &name in &self.macros {
            let ends_line = name == "println";
            lines.push(format!("#[allow(unused_macros)]\nmacro_rules! {name} {{"));
            lines.extend(ends_line.then(|| "\t() => { println!(\"\") };".to_owned()));
            let end = if ends_line { "\n" } else { "" };
            let call =
                format!("$crate{root}::{PRINT_FUNCTION}(::std::format_args!($($text)+), {end:?});");
            lines.push(format!("\t($($text:tt)+) => {{{{ {call} }}}};\n}}"));
        }
        if !lines.is_empty() {
            lines.insert(0, PRINT_COMMENT.to_owned());
        }
        lines.join("\n")
    }
}

/// Gives the words that stand for each sign. A name that is only imported does nothing.
fn signs_in<'a>(files: &[&'a Group]) -> HashMap<Sign, Vec<&'a Token>> {
    let (mut signs, mut only_imported) = (HashMap::new(), HashSet::new());
    for file in files {
        walk(&file.trees, &mut |from| {
            if let Some(import) = (from[0].text() == "use").then(|| Item::at(from)).flatten() {
                walk(import.header(), &mut |from| {
                    only_imported
                        .extend(matches!(text_at(from, 1), "" | ",").then_some(from.as_ptr()));
                });
            }
            if let Some(sign) = sign_at(from).filter(|_| !only_imported.contains(&from.as_ptr())) {
                signs
                    .entry(sign)
                    .or_insert_with(Vec::new)
                    .push(from[0].token());
            }
        });
    }
    signs
}

/// Says whether these trees start with `process::NAME`, or with a form that may give that item a
/// short name, such as `process::*`, `process::{id, NAME}` or `process as p`.
fn leads_into_process(from: &[Tree], name: &str) -> bool {
    let may_be_it = |from: &[Tree]| [name, "*", "$", "as"].contains(&from[0].text());
    match [text_at(from, 0), text_at(from, 1)] {
        ["process", "as"] => true,
        ["process", "::"] => any(from.get(2..3).unwrap_or_default(), may_be_it),
        _ => false,
    }
}

/// Gives the body of `main`, unless other code may call that function too.
fn body_of_main<'a>(files: &[&'a Group]) -> &'a [Tree] {
    let mut mentions = Vec::new();
    for file in files {
        walk(&file.trees, &mut |from| {
            mentions.extend((from[0].text() == "main").then_some(from))
        });
    }
    match mentions[..] {
        [main] => first_braces(main),
        _ => &[],
    }
}

/// Says whether `main` calls `run` from a place that cannot be reached again while that call lasts.
fn main_calls_run(files: &[&Group]) -> bool {
    let body = body_of_main(files);
    any(body, |from| {
        from[0].text() == "run" && text_at(from, 1) == "("
    }) && !any(body, |from| matches!(from[0].text(), "fn" | "macro_rules"))
}

/// Says whether all of `main` is the manual's line for a large stack, so that it reads nothing itself:
///
/// ```text
/// std::thread::Builder::new().stack_size(256 << 20).spawn(solve).unwrap().join().unwrap()
/// ```
fn main_only_waits_for_a_thread(files: &[&Group]) -> bool {
    const SHAPE: &str = "thread::Builder::new(.stack_size(.spawn(.unwrap(.join(.unwrap(";
    let body = body_of_main(files);
    let shape = String::from_iter(body.iter().map(Tree::text));
    let arguments = Vec::from_iter(body.iter().filter_map(Tree::group));
    let [_, size, work, ..] = arguments[..] else {
        return false;
    };
    // `main` evaluates these two arguments, so neither may call anything.
    let is_constant = !any(&size.trees, |from| from[0].word().is_some());
    let is_function = work.trees.len() == 1 && work.trees[0].word().is_some();
    let is_closure = matches!(text_at(&work.trees, 0), "|" | "move");
    shape.trim_start_matches("std::").trim_end_matches(';') == SHAPE
        && is_constant
        && (is_function || is_closure)
}

fn sign_at(from: &[Tree]) -> Option<Sign> {
    if from[0].token().kind == Kind::Literal {
        return sign_in_string(&from[0].text().to_ascii_lowercase());
    }
    let word_at = |index: usize| from.get(index).and_then(Tree::word).unwrap_or_default();
    Some(match (from[0].word()?, text_at(from, 1)) {
        (root, "::") if is_print(word_at(2)) && (root == "std" || text_at(from, 3) == "!") => {
            Sign::OtherPrint
        }
        ("stdin", _) => Sign::Stdin,
        ("stdout", _) => Sign::Stdout,
        ("from_raw_fd" | "from_raw_handle" | "borrow_raw" | "asm" | "global_asm", _) => Sign::Raw,
        ("extern", next) if next == "{" || next.starts_with('"') && text_at(from, 2) == "{" => {
            Sign::Raw
        }
        ("FromStr" | "String" | "Chars" | "Bytes" | "char" | "f32" | "f64" | "Reader", _) => {
            Sign::OtherType
        }
        ("run", _) => Sign::Run,
        ("BufWriter", _) => Sign::BufWriter,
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
        // Even with no `!`, a macro may be given the name and call it.
        ("print", _) => Sign::Print,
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

/// Says whether the library still exports anything from this module.
fn offers(library: &Group, module: &str) -> bool {
    let declarations = items(&library.trees).filter(|item| item.kind == ItemKind::Use);
    let mut exported = declarations.flat_map(|item| imports(item.header()));
    exported.any(|import| import.path.contains(&module))
}

/// Takes the text for each lost shortcut, with the word that turns it off, if there is one.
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
