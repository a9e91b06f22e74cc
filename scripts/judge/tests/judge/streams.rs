//! Code that prints or reads through two buffers is refused, and code that uses one is not.

use crate::support::ran::Ran;
use crate::support::sandbox::{package, Sandbox};

const PLAIN: &str = "#[macro_use] extern crate shared_io;";

/// `boj-1` may use `shared-io`, and a library `mine` whose `show` prints with std's `println!`.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::like_repository(&[]);
    let libraries = "[dependencies]\nshared-io.workspace = true\nmine.path = '../mine'";
    sandbox.problem("boj-1", libraries, "fn main() {}");
    sandbox.write("mine/Cargo.toml", package("mine"));
    sandbox.write(
        "mine/src/lib.rs",
        "pub const N: u8 = 1;\npub fn show() { println!(\"1\") }",
    );
    sandbox.case("a", "1\n", "1\n");
    sandbox
}

fn bundled(sandbox: &Sandbox, source: &str) -> Ran {
    sandbox.write("boj-1/src/main.rs", source);
    sandbox.judge("bundle 1")
}

fn with_handles(body: &str) -> String {
    format!(
        "use std::io::Write; fn main() {{ shared_io::run(solve); }}
        fn solve(input: &mut shared_io::Reader, output: &mut shared_io::Writer) -> shared_io::Result<()> {{
            {body}; Ok(()) }}"
    )
}

fn plain(body: &str) -> String {
    format!("{PLAIN} use std::io::Write;\nfn main() {{ input! {{ n: u8 }}\n{body} }}")
}

#[test]
fn two_ways_of_printing_are_refused_with_both_places_although_no_case_gets_there() {
    let sandbox = workspace();
    sandbox.write(
        "boj-1/src/main.rs",
        with_handles("output.line(1);\nif false { println!(\"NO\") }"),
    );
    sandbox
        .judge("check 1")
        .exits(1)
        .gives("boj-1", "CE")
        .says("boj-1/src/main.rs:4: this output and that at boj-1/src/main.rs:3 have separate buffers")
        .says("put `#[macro_use] extern crate shared_io;` at the top");
    let own_writer = "let mut out = shared_io::Writer::new(std::io::stdout()); out.line(1);";
    for (source, place) in [
        (
            plain("println!(\"{n}\"); mine::show()"),
            "mine/src/lib.rs:2: ",
        ),
        (plain("println!(\"{n}\"); std::println!()"), "main.rs:3: "),
        (
            plain("let out = String::new(); let mut out = std::io::stdout().lock(); print!(\"a\");\nwriteln!(out).unwrap()"),
            "main.rs:4: ",
        ),
        (
            with_handles("writeln!(output);\nstd::io::stdout().write_all(b\"1\").unwrap()"),
            "main.rs:4: ",
        ),
        (
            "fn main() { shared_io::run(|_, out| { out.put(1);\nprint!(\"2\"); Ok(()) }); }".into(),
            "main.rs:2: ",
        ),
        (
            format!("fn main() {{ {own_writer}\nprintln!() }}"),
            "main.rs:2: ",
        ),
    ] {
        bundled(&sandbox, &source)
            .exits(1)
            .says(&format!("{place}this output and"));
    }
}

#[test]
fn stdin_beside_plain_input_is_refused() {
    bundled(&workspace(), &plain("std::io::stdin().lines().count();"))
        .exits(1)
        .says("boj-1/src/main.rs:3: stdin() would miss what shared_io has read ahead");
}

#[test]
fn one_way_of_printing_is_never_refused() {
    let sandbox = workspace();
    let display = "struct A; impl std::fmt::Display for A {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result { write!(f, \"a\") } }";
    let buffered =
        "let mut out = std::io::BufWriter::new(std::io::stdout()); writeln!(out).unwrap()";
    for source in [
        with_handles(&format!("{display} println!(\"{{A}}\", A = A); \"a\".bytes(); mine::show()")),
        with_handles(buffered),
        with_handles("output.line(mine::N); if cfg!(debug_assertions) { println!() }"),
        plain(buffered),
        plain(&format!("{display} let mut out = std::io::stdout(); println!(\"{{}}\", A); out.flush().unwrap()")),
        "fn main() -> shared_io::Result<()> { let mut from = shared_io::Reader::new(std::io::stdin());
            shared_io::input! { from from, n: u8 } println!(\"{n}\"); Ok(()) }".into(),
    ] {
        bundled(&sandbox, &source).exits(0);
    }
}

#[test]
fn our_println_keeps_its_place_beside_output_and_exit_loses_nothing() {
    let sandbox = workspace();
    let body = "output.line(1); inner::show(); output.line(3); std::process::exit(0)";
    let inner = "mod inner { pub fn show() { println!(\"2\") } }";
    sandbox.write(
        "boj-1/src/main.rs",
        format!("{PLAIN} {inner} {}", with_handles(body)),
    );
    sandbox.case("a", "", "1\n2\n3\n");
    sandbox.judge("check 1").exits(0);
}
