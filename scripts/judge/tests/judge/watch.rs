//! `check --watch`.

use crate::support::processes::{assert_all_end, wait_until, Background};
use crate::support::sandbox::{package, Sandbox, ADD, JUDGE};

const IDLE: &str = "watching for a save";

fn adding() -> Sandbox {
    let sandbox = Sandbox::with_problem("", ADD);
    sandbox.case("a", "1 2", "3");
    sandbox
}

/// Saves as many editors do: into a new file, which then takes the old one's name.
fn save(sandbox: &Sandbox, file: &str, content: &str) {
    sandbox.write(".draft", content);
    std::fs::rename(sandbox.root.join(".draft"), sandbox.root.join(file)).unwrap();
}

#[test]
fn each_save_of_a_source_or_a_case_is_judged() {
    let sandbox = adding();
    let mut watch = Background::start(&sandbox, "check 1 --watch");
    watch.until(IDLE).gives("a", "AC");
    save(&sandbox, "boj-1/src/main.rs", &ADD.replace(" + ", " * "));
    watch.until(IDLE).gives("a", "WA");
    save(&sandbox, "testdata/boj-1/a.out", "2");
    watch.until(IDLE).gives("a", "AC");
    assert_eq!(watch.interrupt().stdout, "");
}

#[test]
fn a_save_of_a_library_is_judged() {
    let sandbox = adding();
    sandbox.write(
        "boj-1/src/main.rs",
        "fn main() { println!(\"{}\", tools::N) }",
    );
    sandbox.edit(
        "boj-1/Cargo.toml",
        "[package.m",
        "[dependencies]\ntools.path = '../tools'\n[package.m",
    );
    sandbox.write("tools/Cargo.toml", package("tools"));
    sandbox.write("tools/src/lib.rs", "pub const N: u8 = 2;");
    let mut watch = Background::start(&sandbox, "check 1 --watch");
    watch.until(IDLE).gives("a", "WA");
    save(&sandbox, "tools/src/lib.rs", "pub const N: u8 = 3;");
    watch.until(IDLE).gives("a", "AC");
}

#[test]
fn it_survives_a_compile_error_and_a_half_written_manifest() {
    let sandbox = adding();
    let manifest = sandbox.read("boj-1/Cargo.toml");
    sandbox.write("boj-1/src/main.rs", "fn main() { oops }");
    let mut watch = Background::start(&sandbox, "check 1 --watch");
    watch.until(IDLE).gives("boj-1", "CE");
    save(&sandbox, "boj-1/Cargo.toml", "[packa");
    watch.until(IDLE).says("fix boj-1/Cargo.toml");
    save(&sandbox, "boj-1/Cargo.toml", &manifest);
    watch.until(IDLE).gives("boj-1", "CE");
    save(&sandbox, "boj-1/src/main.rs", ADD);
    watch.until(IDLE).gives("a", "AC");
}

#[test]
fn with_no_problem_named_it_follows_the_last_save() {
    let sandbox = adding();
    // The clock of a file system ticks only every few milliseconds.
    std::thread::sleep(std::time::Duration::from_millis(20));
    sandbox.problem("boj-2", "", "fn main() { oops }");
    let mut watch = Background::start(&sandbox, "check --watch");
    watch.until(IDLE).gives("boj-2", "CE").never_says("boj-1");
    save(&sandbox, "boj-1/src/main.rs", ADD);
    watch.until(IDLE).gives("a", "AC").never_says("boj-2");
}

#[test]
fn in_a_problems_folder_it_starts_with_that_one_and_names_the_toolchain_once() {
    let sandbox = adding();
    std::thread::sleep(std::time::Duration::from_millis(20));
    sandbox.problem("boj-2", "", "fn main() { oops }");
    sandbox.script("inside", &format!("cd boj-1 && exec '{JUDGE}' \"$@\""));
    let mut watch = Background::of(&sandbox, &sandbox.root.join("inside"), "check --watch");
    watch.until(IDLE).gives("a", "AC").says("built by");
    save(&sandbox, "boj-2/src/main.rs", "fn main() { oops; }");
    watch.until(IDLE).gives("boj-2", "CE");
    save(&sandbox, "boj-1/src/main.rs", ADD);
    watch.until(IDLE).gives("a", "AC").never_says("built by");
}

#[test]
fn a_save_abandons_the_run_and_an_interrupt_leaves_no_process() {
    let sandbox = Sandbox::acting("obey", "time-limit-ms = 1000000");
    let order = format!("linger {}", sandbox.root.join("ids").display());
    sandbox.case("a", &order, "");
    sandbox.write("ids", "");
    let watch = Background::start(&sandbox, "check 1 --watch");
    wait_until(|| sandbox.read("ids").lines().count() == 2);
    save(&sandbox, "testdata/boj-1/a.in", &order);
    wait_until(|| sandbox.read("ids").lines().count() == 4);
    watch.interrupt().never_says("passed");
    assert_all_end(&sandbox);
}

#[test]
fn it_goes_on_after_cargo_clean() {
    let sandbox = adding();
    let install = r#"mkdir -p target/tool && cp "$JUDGE" target/tool/judge"#;
    sandbox.shell(install).exits(0);
    let program = sandbox.root.join("target/tool/judge");
    let mut watch = Background::of(&sandbox, &program, "check 1 --watch");
    watch.until(IDLE).gives("a", "AC");
    sandbox.shell("rm -r target").exits(0);
    save(&sandbox, "testdata/boj-1/a.out", "2");
    watch.until(IDLE).gives("a", "WA");
}
