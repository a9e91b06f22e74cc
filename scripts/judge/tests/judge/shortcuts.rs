//! However a program mixes its ways to read and print, its bundle does what plain std would.

use crate::support::libraries::{app_with_libraries, bundle_of, program_of};
use crate::support::ran::{run, Ran};
use crate::support::sandbox::{package, repository, Sandbox};
use judge::{Bundle, Unused};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::Stdio;

const TOOLS: &str = r#"pub struct Table(pub u32);
    impl Table { pub fn dump(&self) { std::println!("{}", self.0) } }
    pub fn show(value: u32) { println!("{value}") }
    pub fn ask() -> String { std::io::stdin().lines().next().unwrap().unwrap() }"#;

/// What these words stand for in a source.
const SHORTHAND: [(&str, &str); 4] = [
    ("USE", "use shared_io::input;"),
    ("WRITE", "use std::io::{BufWriter, Write};"),
    ("LINE", "std::io::stdin().lines().next().unwrap().unwrap()"),
    ("BIG", "std::thread::Builder::new().stack_size(64 << 20)"),
];

struct App {
    sandbox: Sandbox,
    bundle: Bundle,
}

impl App {
    fn new(source: &str) -> Self {
        Self::named("app", source)
    }

    /// The package's name tells its judge.
    fn named(name: &str, source: &str) -> Self {
        let spell_out = |source: String, (word, text): &(&str, &str)| source.replace(word, text);
        let source = SHORTHAND.iter().fold(source.to_owned(), spell_out);
        let sandbox = app_with_libraries(&format!("=== main\n{source}\n=== lib\n{TOOLS}"));
        let library = repository().join("shared-io");
        let libraries = format!(
            "[[bin]]\nname = 'app'\npath = 'src/main.rs'\n[dependencies]\ntools.path = '../tools'\nshared-io.path = '{}'",
            library.display()
        );
        sandbox.write("app/Cargo.toml", package(name) + &libraries);
        let bundle = bundle_of(&sandbox, "app", Unused::Drop);
        Self { sandbox, bundle }
    }

    fn program(&self) -> PathBuf {
        program_of(&self.sandbox, &self.bundle)
    }

    /// Runs it in a shell line, where it is `$0`.
    fn run_as(&self, program: &PathBuf, line: &str) -> Ran {
        run(self.sandbox.command("sh").args(["-c", line]).arg(program))
    }

    fn note(&self) -> &str {
        self.bundle.shortcuts.note.as_deref().unwrap_or_default()
    }
}

/// Each program gets the lines 1, 2 and 3, and has to print them. The last text is in the bundle's note.
macro_rules! mixtures {
    ($($name:ident: $source:literal, $note:literal;)+) => {$(
        #[test]
        fn $name() {
            let app = App::new($source);
            let ran = app.run_as(&app.program(), "printf '1\n2\n3\n' > input; \"$0\" < input");
            assert_eq!(ran.exits(0).stdout, "1\n2\n3\n");
            assert!(app.note().contains($note), "{}", app.note());
            assert_eq!(app.note().is_empty(), $note.is_empty(), "{}", app.note());
        }
    )+};
}

mixtures! {
    a_glob_import_and_a_println_that_ends_a_block_with_a_temporary:
        r#"use shared_io::*; fn main() { input! { all: [u8; 3] } assert!(at_end()); println!("{}", join(&all, "\n")) }"#, "";
    macro_use_and_a_module:
        r#"#[macro_use] extern crate shared_io; mod a { pub fn f() { input! { n: u8 } print!("{n}"); println!(); } }
        fn main() { a::f(); a::f(); a::f(); shared_io::flush(); }"#, "";
    a_library_that_prints_and_has_unused_code_with_other_ways:
        r#"USE fn main() { input! { a: u32, b: u32, c: u32 } println!("{a}"); tools::show(b); tools::show(c) }"#, "";
    a_comment_is_no_sign:
        r#"USE /// stdin, stdout, thread
        fn main() { /* stdout */ input! { all: [u8; 3] } all.iter().for_each(|n| println!("{n}")) }"#, "";
    handles_beside_input_and_println:
        r#"USE fn main() { shared_io::run(|input, output| {
            output.line(input.read::<u8>()?); input! { n: u8 } println!("{n}"); output.line(input.word()?); Ok(()) }); }"#, "";
    two_runs_in_a_row:
        r#"fn main() { for _ in 0..3 { shared_io::run(|input, output| Ok(output.line(input.read::<u8>()?))); } }"#, "";
    an_exit:
        r#"USE fn main() { input! { all: [u8; 3] } println!("{}", shared_io::join(all, "\n")); std::process::exit(0) }"#, "";
    a_println_before_a_bufwriter:
        r#"USE WRITE fn main() { input! { a: u8, b: u8, c: u8 } println!("{a}");
            writeln!(BufWriter::new(std::io::stdout().lock()), "{b}\n{c}").unwrap() }"#,
        "main.rs:2: because of `stdout`, println! is not buffered";
    a_macro_that_is_given_the_name_print:
        r#"USE macro_rules! each { ($m:ident, $n:expr) => { $m!("{}\n", $n) } }
        fn main() { input! { a: u8, b: u8, c: u8 } println!("{a}"); each!(print, b); println!("{c}") }"#, "";
    a_macro_that_is_given_the_path_of_print:
        r#"USE macro_rules! each { ($n:expr, $($m:tt)+) => { $($m)+!("{}\n", $n) } }
        fn main() { input! { a: u8, b: u8, c: u8 } println!("{a}"); each!(b, std::print); println!("{c}") }"#, "`std`";
    names_of_the_solutions_own_change_no_macro_of_ours:
        r#"USE enum Cell { None, Some, Ok } use Cell::*; struct String; struct Vec; static count: u8 = 0; static values: u8 = 0;
        macro_rules! format_args { () => {} } macro_rules! stringify { () => {} } static reader: u8 = 0; static position: u8 = 0;
        fn lists() -> shared_io::Result<()> {
            input! { from shared_io::Reader::new(&b"1 a 1 2"[..]), _: [Chars], _: [Isize1] } Result::Ok(()) }
        fn main() { lists().unwrap(); input! { all: [Chars], last: u8 } print!("1\n{}\n", all[0][0]); println!("{last}") }"#, "";
    the_markers_of_proconio_by_any_path:
        r#"use shared_io::{input, marker::{self, Bytes}}; fn main() {
            input! { mut a: shared_io::marker::Chars, b: [(marker::Usize1,); 1], c: [marker::Bytes; 1] }
            println!("{}\n{}\n{}", a.remove(0), b[0].0 + 1, c[0][0] as char) }"#, "";
    words_that_are_not_those_of_std_process:
        r#"USE enum Command { Print } fn process(_: Command) { input! { n: u8 } println!("{n}") }
        fn main() -> std::process::ExitCode { (0..3).for_each(|_| process(Command::Print)); 0.into() }"#, "";
    names_that_are_only_imported:
        r#"USE use std::io::{stdin, stdout}; use std::{process::Command, thread};
        fn main() { input! { all: [u8; 3] } all.iter().for_each(|n| println!("{n}")) }"#, "";
    a_stream_that_is_imported_under_another_name:
        r#"USE use std::io::{stdout as out, Write};
        fn main() { input! { a: u8, b: u8, c: u8 } println!("{a}"); writeln!(out(), "{b}\n{c}").unwrap() }"#, "`stdout`";
    a_child_process_through_a_glob:
        r#"USE use std::process::*; fn main() { input! { a: u8, b: String, c: u8 } println!("{a}");
            Command::new("echo").arg(b).status().unwrap(); println!("{c}") }"#, "`Command`";
    a_run_inside_a_run:
        r#"fn main() { shared_io::run(|input, output| { output.line(input.read::<u8>()?);
            shared_io::run(|input, output| Ok(output.line(input.read::<u8>()?))); Ok(output.line(input.read::<u8>()?)) }); }"#, "";
    a_run_that_calls_itself:
        r#"fn main() { fn next() { shared_io::run(|input, output| { output.line(input.read::<u8>()?);
            if !input.at_end()? { next() } Ok(()) }); } next() }"#, "";
    a_display_that_prints_on_a_thread:
        r#"USE struct Loud(u8); impl std::fmt::Display for Loud { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(print!("{}", self.0)) } }
        fn main() { BIG.spawn(|| { input! { a: u8, b: u8, c: u8 } println!("{a}\n{}\n{c}", Loud(b)) }).unwrap().join().unwrap() }"#, "`thread`";
    a_println_of_the_solutions_own:
        r#"USE fn first() { println!("1") } fn main() { input! { all: [u8; 3] } first();
            macro_rules! println { ($n:expr) => { print!("{}\n", $n) } } println!(all[1]); println!(all[2]); }"#, "`macro_rules`";
    println_by_its_path_in_a_library:
        r#"USE fn main() { input! { a: u32, b: u32, c: u32 } println!("{a}"); tools::Table(b).dump(); println!("{c}") }"#, "lib.rs:2: ";
    println_under_another_name:
        r#"USE use std::println as say; fn main() { input! { a: u8, b: u8, c: u8 } println!("{a}"); say!("{b}"); println!("{c}") }"#, "`use`";
    a_raw_descriptor:
        r#"USE WRITE use std::os::fd::FromRawFd; fn main() { input! { a: u8, b: u8, c: u8 } println!("{a}");
            writeln!(unsafe { std::fs::File::from_raw_fd(1) }, "{b}\n{c}").unwrap() }"#, "`from_raw_fd`";
    a_function_of_c:
        r#"USE extern "C" { fn write(to: i32, bytes: *const u8, count: usize) -> isize; }
        fn main() { input! { a: u8, _: u8, c: u8 } println!("{a}"); unsafe { write(1, b"2\n".as_ptr(), 2) }; println!("{c}") }"#, "`extern`";
    a_stream_by_its_path:
        r#"USE WRITE fn main() { input! { a: u8, b: u8, c: u8 } println!("{a}");
            writeln!(std::fs::File::options().append(true).open("/dev/stdout").unwrap(), "{b}").unwrap(); println!("{c}") }"#, "/dev/stdout";
    a_child_process:
        r#"USE fn main() { input! { a: u8, b: String, c: u8 } println!("{a}");
            std::process::Command::new("echo").arg(b).status().unwrap(); println!("{c}") }"#, "`Command`";
    std_lines_around_a_token:
        r#"USE fn main() { println!("{}", LINE); input! { n: u8 } println!("{n}\n{}", tools::ask()) }"#,
        "because of `stdin`, input is read a line at a time, and println! is not buffered";
    handles_around_a_std_line:
        r#"fn main() { shared_io::run(|input, output| {
            output.line(input.read::<u8>()?); output.line(LINE); output.line(input.read_line()?); Ok(()) }); }"#, "`stdin`";
    main_and_then_a_thread:
        r#"USE fn step() { input! { n: u8 } println!("{n}") } fn main() { step(); BIG.spawn(step).unwrap().join().unwrap(); step() }"#,
        "because of `thread`, each read and print takes a lock";
    the_manuals_large_stack:
        r#"USE fn main() { BIG.spawn(solve).unwrap().join().unwrap() }
        fn solve() { input! { all: [u8; 3] } all.iter().for_each(|n| println!("{n}")) }"#,
        "because of `thread`, each print takes a lock";
    main_reads_while_it_starts_its_thread:
        r#"USE fn step() -> usize { input! { n: u8 } println!("{n}"); 1 << 20 }
        fn main() { std::thread::Builder::new().stack_size(step()).spawn(|| { step(); step(); }).unwrap().join().unwrap() }"#,
        "each read and print takes a lock";
    main_reads_while_it_makes_the_threads_closure:
        r#"USE fn step() { input! { n: u8 } println!("{n}") }
        fn main() { BIG.spawn({ step(); || { step(); step() } }).unwrap().join().unwrap() }"#,
        "each read and print takes a lock";
    the_large_stack_and_a_second_thread:
        r#"USE fn step() { input! { n: u8 } println!("{n}") } fn main() { BIG.spawn(solve).unwrap().join().unwrap() }
        fn solve() { step(); std::thread::spawn(step).join().unwrap(); step() }"#,
        "each read and print takes a lock";
    a_from_str_that_reads:
        r#"USE use std::str::FromStr as Parse; struct Pair(u8, u8);
        impl Parse for Pair { type Err = (); fn from_str(first: &str) -> Result<Self, ()> {
            input! { second: u8 } Ok(Pair(first.parse().unwrap(), second)) } }
        fn main() { input! { pair: Pair, last: u8 } println!("{}\n{}\n{last}", pair.0, pair.1) }"#, "";
    types_of_several_tokens:
        r#"USE fn main() { input! { a: std::num::NonZeroU8, b: [std::primitive::u8; 1], (c,): (::std::primitive::u8,) }
            println!("{a}\n{}\n{c}", b[0]) }"#, "";
    a_thread_reads_while_main_holds_stdout:
        r#"USE WRITE fn main() { let mut out = BufWriter::new(std::io::stdout().lock());
            let all = BIG.spawn(|| { input! { all: [u8; 3] } all }).unwrap().join().unwrap();
            all.iter().for_each(|n| writeln!(out, "{n}").unwrap()) }"#, "`thread`";
    an_exit_after_a_thread:
        r#"USE fn main() { BIG.spawn(|| { input! { all: [u8; 3] } all.iter().for_each(|n| println!("{n}")) }).unwrap().join().unwrap();
            std::process::exit(0) }"#, "because of `exit`, println! is not buffered";
}

#[test]
fn only_a_solution_that_names_the_library_gets_the_buffer() {
    let body = r#"fn main() { for n in 0..2 { println!("out"); eprintln!("error {n}") } }"#;
    let alone = App::new(body).bundle.text;
    assert_eq!(alone, format!("{body}\n// End of the bundle.\n"));
    let app = App::new(&format!("USE {body}"));
    app.sandbox.write("Main.rs", &app.bundle.text);
    let ran = app
        .sandbox
        .shell("rustc --edition 2021 Main.rs 2> /dev/null && ./Main 2>&1");
    assert_eq!(ran.stdout, "error 0\nerror 1\nout\nout\n");
}

#[test]
fn a_dialogue_needs_no_flush() {
    let app =
        App::new(r#"USE fn main() { for n in 0..3 { println!("{n}"); input! { _: [u8; 2] } } }"#);
    let mut command = app.sandbox.command(app.program());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut queries = BufReader::new(child.stdout.take().unwrap()).lines();
    for number in 0..3 {
        assert_eq!(queries.next().unwrap().unwrap(), number.to_string());
        writeln!(child.stdin.as_ref().unwrap(), "7 8").unwrap();
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_ending_keeps_the_output_so_far() {
    let app = App::new(
        r#"USE struct Rude(String);
        impl std::fmt::Display for Rude { fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            print!("b");
            f.write_str("c")?;
            match &*self.0 {
                "panic" => panic!(),
                "exit" => std::process::exit(3),
                "read" => { input! { _: u8 } }
                "flood" => loop { println!("more") },
                _ => {}
            }
            Ok(())
        } }
        fn main() { input! { order: String } println!("a{}d", Rude(order)) }"#,
    );
    let program = app.program();
    let given = |order, rest| app.run_as(&program, &format!("echo {order} | \"$0\" {rest}"));
    for (order, status, output) in [
        ("return", 0, "abcd\n"),
        ("panic", 101, "abc"),
        ("exit", 3, "abc"),
        ("read", 1, "abc"),
    ] {
        assert_eq!(given(order, "").exits(status).stdout, output);
    }
    given("flood", "| head -n 1").says("failed printing to stdout");
    if cfg!(target_os = "linux") {
        given("return", "> /dev/full")
            .exits(101)
            .says("failed printing to stdout");
        given("return", "> /dev/full 2>&1").exits(101);
    }
}

/// A bundle that reads only integers has a way of its own for an unusual token.
#[test]
fn a_bundle_of_integers_takes_untidy_input_and_names_what_is_wrong() {
    let app = App::new(r#"USE fn main() { input! { n: i8, all: [i64; n] } println!("{all:?}") }"#);
    let program = app.program();
    let given = |input: &str| {
        app.sandbox.write("input", input);
        app.run_as(&program, "\"$0\" < input")
    };
    let untidy = "\u{feff}3\r\n+5\u{a0}-007\t\r\n\r\n-9223372036854775808\x1a";
    assert_eq!(
        given(untidy).exits(0).stdout,
        "[5, -7, -9223372036854775808]\n"
    );
    for (input, error) in [
        ("2\n1\n5x\n", "line 3: expected i64, found \"5x\""),
        ("2\n1\n", "line 3: expected i64, found the end of the input"),
        ("128", "line 1: expected i8, found \"128\""),
        ("\n-1", "line 2: expected a count that fits a usize"),
    ] {
        assert_eq!(given(input).exits(1).stderr, format!("{error}\n"));
    }
    app.run_as(&program, "\"$0\" < .")
        .exits(1)
        .says("cannot read the input: ");
}

#[test]
fn the_code_for_windows_is_only_where_it_may_be_needed() {
    for (name, ending, is_needed) in [
        ("cf-1a", "std::process::exit(0)", true),
        ("app", "std::process::exit(0)", true),
        ("cf-1a", "", false),
        ("boj-1", "std::process::exit(0)", false),
    ] {
        let app = App::named(name, &format!("USE fn main() {{ println!(); {ending} }}"));
        assert_eq!(
            app.bundle.text.contains("FlsAlloc"),
            is_needed,
            "{name} {ending}"
        );
    }
}

#[test]
fn the_bundle_of_a_plus_b_is_short() {
    let app = App::new(r#"USE fn main() { input! { a: i64, b: i64 } println!("{}", a + b); }"#);
    let text = app.bundle.text;
    assert!(text.len() <= 7700 && text.lines().count() <= 280, "{text}");
}

#[test]
fn an_exit_beside_a_thread_costs_the_buffer_only_where_the_judge_may_run_on_windows() {
    let source = r#"USE fn main() { BIG.spawn(|| { input! { n: u8 } println!("{n}"); std::process::exit(0) }).unwrap().join().unwrap() }"#;
    assert!(App::named("cf-1a", source)
        .note()
        .contains("because of `exit`"));
    let app = App::named("boj-1", source);
    assert!(!app.note().contains("buffered"), "{}", app.note());
    assert_eq!(app.run_as(&app.program(), "echo 7 | \"$0\"").stdout, "7\n");
}

#[test]
fn bundle_names_a_shortcut_that_is_off() {
    let app = App::new(r#"USE fn main() { let _ = std::io::stdout(); println!("1") }"#);
    let bundled = app.sandbox.judge("bundle app").exits(0);
    assert!(bundled
        .stderr
        .contains("because of `stdout`, println! is not buffered\n"));
}

#[test]
fn a_solution_that_names_no_marker_gets_nothing_of_them() {
    for call in [
        "input! { n: u8 }",
        "macro_rules! own { ($($all:tt)*) => { input! { $($all)* } } } own!(n: [u8]);",
    ] {
        let text = App::new(&format!("USE fn main() {{ {call} }}")).bundle.text;
        assert!(!text.contains("marker"), "{text}");
    }
}

#[test]
fn a_variable_named_exit_beside_a_thread_keeps_the_buffer() {
    let app = App::new(
        r#"USE fn main() { BIG.spawn(|| { input! { exit: u8 } println!("{exit}") }).unwrap().join().unwrap() }"#,
    );
    let ran = app.run_as(&app.program(), "echo 1 | \"$0\"");
    assert_eq!(ran.exits(0).stdout, "1\n");
    assert!(app
        .note()
        .contains("because of `thread`, each print takes a lock"));
    assert!(!app.note().contains("not buffered"), "{}", app.note());
}

#[test]
fn racing_threads_tear_no_line() {
    let app = App::new(
        r#"USE fn main() { std::thread::scope(|scope| for _ in 0..4 {
            scope.spawn(|| for _ in 0..20_000 { input! { n: u32 } println!("{}{}", n / 10, n % 10) }); }) }"#,
    );
    let ran = app.run_as(
        &app.program(),
        "seq 10 80009 > input; \"$0\" < input | sort -n | cmp - input",
    );
    ran.exits(0);
}
