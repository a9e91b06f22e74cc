//! What is judged is built from the sources as they are now, with its checks on.

use crate::support::actor::kit_dependency;
use crate::support::libraries::{app_with_libraries, bundle_prints};
use crate::support::sandbox::{package, real_rustc, Sandbox, ADD};

/// Gives the right answer under `-O`, by way of a wrap.
const OVERFLOWS: &str = "fn main() { println!(\"{}\", (std::hint::black_box(i32::MAX) + 4) & 3); }";

fn adding() -> Sandbox {
    let sandbox = Sandbox::with_problem("", ADD);
    sandbox.case("a", "1 2", "3");
    sandbox
}

/// As `cp -p` of an old file does.
fn put_old(sandbox: &Sandbox, file: &str, content: &str) {
    sandbox.write(file, content);
    sandbox
        .shell(&format!("touch -t 200101010000 {file}"))
        .exits(0);
}

#[test]
fn a_restored_backup_passes_again() {
    let sandbox = adding();
    sandbox
        .shell("sed -i.bak 's/ + / - /' boj-1/src/main.rs")
        .exits(0);
    sandbox.judge("check").gives("a", "WA");
    sandbox
        .shell("mv boj-1/src/main.rs.bak boj-1/src/main.rs")
        .exits(0);
    let time = || {
        sandbox
            .root
            .join("boj-1/src/main.rs")
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    let before = time();
    sandbox.judge("check").exits(0);
    assert_eq!(time(), before);
}

#[test]
fn an_older_file_with_an_overflow_fails() {
    let sandbox = adding();
    sandbox.judge("check").exits(0);
    put_old(&sandbox, "boj-1/src/main.rs", OVERFLOWS);
    sandbox.judge("check").gives("a", "RE");
}

#[test]
fn an_older_library_is_built_anew() {
    let sandbox = adding();
    sandbox.write("boj-1/src/main.rs", "fn main() { tools::main() }");
    sandbox.edit(
        "boj-1/Cargo.toml",
        "[package.m",
        "[dependencies]\ntools.path = '../tools'\n[package.m",
    );
    sandbox.write("tools/Cargo.toml", package("tools"));
    sandbox.write("tools/src/lib.rs", format!("pub {ADD}"));
    sandbox.judge("check").exits(0);
    put_old(&sandbox, "tools/src/lib.rs", &format!("pub {OVERFLOWS}"));
    sandbox.judge("check").gives("a", "RE");
}

#[test]
fn an_older_checker_is_built_anew() {
    let sandbox = Sandbox::acting("echo", "checker = 'checker.rs'");
    sandbox.case("a", "1", "1");
    sandbox.write("boj-1/checker.rs", "fn main() {}");
    sandbox.judge("check").exits(0);
    put_old(
        &sandbox,
        "boj-1/checker.rs",
        "fn main() { std::process::exit(1) }",
    );
    sandbox.judge("check").gives("a", "WA");
}

/// `adding`, with a stress test.
fn hunted() -> Sandbox {
    let sandbox = Sandbox::with_problem(&kit_dependency(), ADD).with_builds();
    let test = r#"#[test] fn zero() { judge::stress!(|random| format!("{0} -{0}", random.int(1..=9)), |_| "0".into()); }"#;
    sandbox.write("boj-1/tests/stress.rs", test);
    sandbox
}

#[test]
fn a_hunt_sees_an_older_solution_and_an_older_test_also_in_a_copied_workspace() {
    let (original, elsewhere) = (hunted(), Sandbox::empty());
    original.judge("stress 1 --seed 1 --runs 5").exits(0);
    elsewhere
        .shell(&format!("cp -a '{}' copy", original.root.display()))
        .exits(0);
    put_old(
        &elsewhere,
        "copy/boj-1/src/main.rs",
        &ADD.replace(" + ", " - "),
    );
    elsewhere
        .judge("stress copy/boj-1 --seed 1 --runs 5")
        .exits(1);
    assert!(elsewhere.has("copy/testdata/boj-1/stress-1.in") && !original.has("testdata"));
    put_old(&original, "boj-1/tests/stress.rs", "");
    original
        .judge("stress 1")
        .exits(2)
        .says("no stress test ran");
}

#[test]
fn plain_cargo_test_hunts_in_cargos_own_build_and_saves_nothing() {
    let sandbox = hunted();
    sandbox.edit("boj-1/src/main.rs", " + ", " - ");
    // This saves building the tool. `stress!` looks for it there first.
    sandbox
        .shell(r#"mkdir target/debug && cp "$JUDGE" target/debug"#)
        .exits(0);
    sandbox
        .cargo("test --test stress")
        .exits(101)
        .says("input     1 -1\n")
        .says("scripts/stress.sh boj-1 --runs");
    assert!(!sandbox.has("testdata"));
}

#[test]
fn a_profile_cannot_turn_overflow_checks_off() {
    let sandbox = adding();
    sandbox.write("boj-1/src/main.rs", OVERFLOWS);
    sandbox.write(
        "Cargo.toml",
        sandbox.read("Cargo.toml") + "[profile.release.package.boj-1]\noverflow-checks = false\n",
    );
    sandbox.judge("check").gives("a", "RE");
}

#[test]
fn rustflags_cannot_turn_overflow_checks_off() {
    let sandbox = adding();
    sandbox.write("boj-1/src/main.rs", OVERFLOWS);
    sandbox
        .shell(r#"RUSTFLAGS='-C overflow-checks=off' "$JUDGE" check"#)
        .gives("a", "RE");
}

#[test]
fn settings_that_move_or_wrap_a_build_change_nothing() {
    let sandbox = adding();
    sandbox.write(
        ".cargo/config.toml",
        "[build]\ntarget = 'wasm32-unknown-unknown'\ntarget-dir = 'elsewhere'\nrustc-wrapper = 'false'\n",
    );
    sandbox.judge("check").exits(0);
    assert!(!sandbox.has("elsewhere"));
}

#[test]
fn bundle_compiles_with_the_workspaces_toolchain() {
    let sandbox = adding();
    // As rustup does, this picks a toolchain by the folder that it runs in.
    sandbox.script(
        "pinned/bin/rustc",
        r#"[ "$1" = -vV ] || { echo 'the pinned compiler refuses' >&2; exit 1; }"#,
    );
    sandbox.script(
        "bin/rustc",
        &format!(r#"top=${{0%/bin/*}}; case $PWD in "$top"*) [ -e "$top/rust-toolchain" ] && exec "$top/pinned/bin/rustc" "$@" ;; esac; exec '{}' "$@""#, real_rustc().display()),
    );
    sandbox.judge("bundle 1").exits(0);
    sandbox.write("rust-toolchain", "pinned");
    sandbox
        .judge("bundle 1")
        .exits(1)
        .says("the pinned compiler refuses");
}

#[test]
fn under_resolver_1_a_dev_dependencys_feature_counts() {
    let sandbox = app_with_libraries(
        "=== Cargo.toml
        [workspace]
        resolver = '1'
        members = ['app']
        === app.toml
        [dependencies]
        tools = { path = '../tools' }
        [dev-dependencies]
        tools = { path = '../tools', features = ['extra'] }
        === tools.toml
        [features]
        extra = []
        === lib
        pub const HAS_EXTRA: bool = cfg!(feature = \"extra\");
        === main
        fn main() { println!(\"{}\", tools::HAS_EXTRA); }",
    );
    bundle_prints(&sandbox, "true\n");
}

#[test]
fn every_command_removes_a_stale_bundle() {
    let sandbox = Sandbox::with_problem("", "fn main() {}");
    sandbox.case("a", "", "");
    for command in ["run 1", "bundle 1"] {
        sandbox.write("boj-1/src/main.rs", "fn main() {}");
        sandbox.judge("check 1").exits(0);
        assert!(sandbox.has("target/submit/boj-1.rs"));
        sandbox.write("boj-1/src/main.rs", "fn main() {} // edited");
        sandbox.judge(command).exits(0);
        assert!(!sandbox.has("target/submit/boj-1.rs"));
    }
}

#[test]
fn a_clean_during_either_build_is_no_compile_error() {
    for moment in ["Main.rs", "boj-1/src/main.rs"] {
        let sandbox = Sandbox::with_problem("", "fn main() {}");
        sandbox.case("a", "", "");
        let (root, cargo) = (sandbox.root.display(), env!("CARGO"));
        let clean = format!(
            r#"case " $* " in *" {moment} "*) rm -rf '{root}/target' ;; esac
            exec "$(dirname '{cargo}')/rustc" "$@""#
        );
        sandbox.script("bin/rustc", &clean);
        sandbox.judge("check 1").exits(2).never_says("CE");
    }
}

#[test]
fn bundle_uses_the_build_of_a_check() {
    let sandbox = Sandbox::acting("", "");
    let asks_only = r#"case $1 in -vV) exec "$REAL_RUSTC" -vV ;; esac; echo compiled >&2; exit 1"#;
    sandbox.script("bin/rustc", asks_only);
    sandbox.judge("bundle 1").exits(0);
}
