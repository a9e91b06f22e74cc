//! The shell scripts. They build a stand-in for the tool, since the real one takes long.

use crate::support::ran::{run, Ran};
use crate::support::sandbox::{is_installed, repository, Sandbox, ADD, JUDGE};
use std::path::Path;

const COMMANDS: [&str; 7] = [
    "check", "run", "bundle", "new", "add-case", "stress", "bench",
];

/// The stand-in hands over to the real tool.
fn with_scripts() -> Sandbox {
    let sandbox = Sandbox::with_problem("", ADD);
    sandbox.case("a", "1 2", "3");
    for name in COMMANDS.iter().chain(&["judge"]) {
        // A file that this process had open for writing might not run.
        sandbox.script(
            &format!("scripts/{name}.sh"),
            &std::fs::read_to_string(repository().join(format!("scripts/{name}.sh"))).unwrap(),
        );
    }
    sandbox.copy_in(Path::new("scripts/judge/templates"));
    sandbox.copy_in(Path::new("scripts/judge/src/main.rs"));
    sandbox.write("scripts/judge/src/bulk.rs", "");
    sandbox.write("scripts/kit/src/lib.rs", "");
    sandbox.write(
        "scripts/judge/src/lib.rs",
        format!(
            "pub fn main() -> std::process::ExitCode {{
                let status = std::process::Command::new({JUDGE:?}).args(std::env::args().skip(1)).status();
                (status.unwrap().code().unwrap() as u8).into()
            }}"
        ),
    );
    sandbox
}

#[test]
fn they_work_from_any_folder_and_take_paths_from_there() {
    let (home, elsewhere) = (with_scripts(), Sandbox::empty());
    let script = |name, arguments: &[&str]| -> Ran {
        run(elsewhere
            .command(home.root.join(format!("scripts/{name}.sh")))
            .args(arguments))
    };
    script("check", &[]).exits(0).says("1 passed, 0 failed");
    script("check", &["404"]).refuses("unknown problem");
    script("bundle", &["1", "-o", "my file.rs"]).exits(0);
    assert_eq!(
        elsewhere.read("my file.rs"),
        home.read("target/submit/boj-1.rs")
    );
    elsewhere.unpack("=== in\n1 5\n=== out\n7\n");
    script("add-case", &["1", "--input", "in", "--output", "out"]).exits(0);
    script("check", &["1"]).exits(1).gives("sample-1", "WA");
    for name in COMMANDS {
        script(name, &["--help"])
            .exits(0)
            .says(&format!("Usage: scripts/{name}.sh"));
    }
}

#[test]
fn a_dependency_that_cargo_cannot_resolve_is_the_tools_to_explain() {
    let sandbox = with_scripts();
    sandbox.edit(
        "boj-1/Cargo.toml",
        "[package.m",
        "[dependencies]\nrand = { git = 'file:///missing' }\n[package.m",
    );
    sandbox.write("boj-1/src/main.rs", "fn main() { rand::random() }");
    sandbox
        .shell("scripts/bundle.sh 1")
        .exits(2)
        .says("cannot bundle rand");
}

#[test]
fn the_tool_is_built_anew_from_an_older_source() {
    let sandbox = with_scripts();
    sandbox
        .shell("scripts/check.sh --help")
        .exits(0)
        .says("Building the tool");
    sandbox
        .shell("scripts/check.sh --help")
        .exits(0)
        .never_says("Building the tool");
    sandbox.write(
        "scripts/judge/src/lib.rs",
        "pub fn main() -> std::process::ExitCode { println!(\"rebuilt\"); 0.into() }",
    );
    sandbox
        .shell("touch -t 200101010000 scripts/judge/src/lib.rs && scripts/check.sh")
        .exits(0)
        .says("rebuilt");
}

#[test]
fn neither_a_failed_build_nor_a_cargo_setting_breaks_the_next() {
    let sandbox = with_scripts();
    sandbox.script("bin/rustc", "exit 1");
    sandbox.shell("scripts/check.sh").exits(2);
    sandbox
        .shell("rm bin/rustc; CARGO_BUILD_TARGET=wasm32-unknown-unknown scripts/check.sh")
        .exits(0);
}

#[test]
fn a_checkout_with_autocrlf_has_working_scripts_and_the_same_cases() {
    if is_installed("git") {
        let sandbox = with_scripts();
        sandbox.copy_in(Path::new(".gitattributes"));
        sandbox.case("a", "1 2\n", "3\n");
        sandbox.case("b", "1 2\r\n", "3\r\n");
        let git = "git -c core.autocrlf=true";
        sandbox
            .shell(&format!(
                "git init -q && {git} add . && {git} checkout-index -a --prefix=copy/ && copy/scripts/check.sh"
            ))
            .exits(0)
            .says("2 passed");
        sandbox.shell("diff -r testdata copy/testdata").exits(0);
    }
}
