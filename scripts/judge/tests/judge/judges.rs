//! Each problem is built as its judge builds it.

use crate::support::sandbox::{is_installed, package, skip, Sandbox, ECHO};

/// Cargo's keys for a judge with Rust 1.62, which lacks `ilog2` of 1.67.
const OLD_JUDGE: &str = "edition = '2021'\nrust-version = '1.62'";

fn has_rust(minor_version: u32) -> bool {
    let version = Sandbox::empty().cargo("--version").stdout;
    let installed: u32 = version.split('.').nth(1).unwrap().parse().unwrap();
    if installed < minor_version {
        skip(&format!("it needs Rust 1.{minor_version}"));
    }
    installed >= minor_version
}

/// Makes `cargo --version` name this version, and gives the line that starts the tool with it.
fn with_cargo_version(sandbox: &Sandbox, version: &str, arguments: &str) -> String {
    let cargo = env!("CARGO");
    let body =
        format!("[ \"$1\" = --version ] && exec echo cargo {version}\nexec '{cargo}' \"$@\"");
    sandbox.script("bin/cargo", &body);
    format!("CARGO=\"$PWD/bin/cargo\" \"$JUDGE\" {arguments}")
}

#[track_caller]
fn assert_rust(sandbox: &Sandbox, problem: &str, edition: &str, version: &str) {
    let manifest = sandbox.read(&format!("{problem}/Cargo.toml"));
    let lines = format!("\nedition = \"{edition}\"\nrust-version = \"{version}\"\n");
    assert!(manifest.contains(&lines), "{manifest}");
}

#[test]
fn new_problems_get_their_judges_rust_and_build_side_by_side() {
    if !has_rust(89) {
        return;
    }
    let sandbox = Sandbox::like_repository(&[]);
    sandbox
        .judge("new 1 cf-1a kattis-a atcoder-a luogu-1 codechef-a other-1")
        .exits(0)
        .never_says("warning");
    assert_rust(&sandbox, "boj-1", "2024", "1.88");
    assert_rust(&sandbox, "cf-1a", "2021", "1.89");
    assert_rust(&sandbox, "atcoder-a", "2024", "1.89");
    assert_rust(&sandbox, "luogu-1", "2024", "1.88");
    let manifest = |problem| sandbox.read(&format!("{problem}/Cargo.toml"));
    for unknown in ["codechef-a", "other-1"].map(manifest) {
        assert!(!unknown.contains("rust-version") && unknown.contains("\nstack-limit-mb = 8\n"));
    }
    assert!(manifest("cf-1a").contains("\nstack-limit-mb = 256\n"));
    assert!(!manifest("boj-1").contains("stack-limit-mb"));
    for (problem, by_tokens) in [("cf-1a", true), ("kattis-a", true), ("boj-1", false)] {
        assert_eq!(
            manifest(problem).contains("\ncompare = \"tokens\"\n"),
            by_tokens
        );
    }

    sandbox.case("a", "", "3");
    sandbox.write(
        "boj-1/src/main.rs",
        "fn main() { if let Ok(n @ 0..10) = \"9\".parse::<u8>() && n > 0 { println!(\"{}\", n.isqrt()) } }",
    );
    sandbox
        .judge("check 1")
        .exits(0)
        .says("\nsubmit as Rust 2024\n1 passed")
        .never_says("warning");
    sandbox.write("boj-1/src/main.rs", "fn main() { let gen = 3; }");
    sandbox
        .judge("check 1")
        .exits(1)
        .gives("boj-1", "CE")
        .never_says("submit as");
}

#[test]
fn one_bad_name_starts_no_problem() {
    let sandbox = Sandbox::like_repository(&["boj-2579"]);
    let before = sandbox.list("");
    sandbox
        .judge("new 1 12a")
        .refuses("expected a problem number");
    assert_eq!(sandbox.list(""), before);
    sandbox
        .judge("new 1 2579")
        .refuses("boj-2579 already exists");
    assert!(!sandbox.has("boj-1") && !sandbox.has("testdata/boj-1"));
}

#[test]
fn a_rust_that_is_older_than_the_judges_gets_what_it_can_build() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox
        .shell(&with_cargo_version(&sandbox, "1.70.0", "new atcoder-a 1"))
        .exits(0)
        .says("its judge has Rust 1.89 and edition 2024, but yours is older");
    assert_rust(&sandbox, "atcoder-a", "2021", "1.70");
    assert_rust(&sandbox, "boj-1", "2021", "1.70");
}

/// A problem that uses std of 1.67, and whose manifest has these lines.
fn too_new(package_lines: &str) -> Sandbox {
    let source = "fn main() {\n    println!(\"{}\", 8u8.ilog2());\n}\n";
    let sandbox = Sandbox::with_problem("", source);
    sandbox.edit("boj-1/Cargo.toml", "edition = '2021'", package_lines);
    sandbox.case("a", "", "3");
    sandbox
}

#[test]
fn std_that_the_judge_lacks_is_a_compile_error_at_its_place() {
    if !has_rust(78) || !is_installed("clippy-driver") {
        return;
    }
    let sandbox = too_new(OLD_JUDGE);
    sandbox.write("clippy.toml", "msrv = '1.90'\nunknown-key = 1");
    // The second check takes all from the cache.
    for command in ["check 1", "check 1", "bundle 1"] {
        sandbox
            .judge(command)
            .exits(1)
            .says("boj-1/src/main.rs:2:24: error: `ilog2` needs Rust 1.67, and the judge has 1.62")
            .says("boj-1/Cargo.toml:5 says that the judge has Rust 1.62");
    }
    assert!(!sandbox.has("target/submit/boj-1.rs"));
}

#[test]
fn a_traits_method_that_our_std_would_replace_has_to_be_called_by_its_path() {
    if !has_rust(78) || !is_installed("clippy-driver") {
        return;
    }
    let sandbox = too_new(OLD_JUDGE);
    let wrong = "trait Log { fn ilog2(self) -> u32; }\nimpl Log for u8 { fn ilog2(self) -> u32 { 4 } }\nfn main()";
    sandbox.edit("boj-1/src/main.rs", "fn main()", wrong);
    sandbox
        .judge("check 1")
        .gives("boj-1", "CE")
        .says("call it by its path, or type: rustup toolchain install 1.62");
    sandbox.edit("boj-1/src/main.rs", "8u8.ilog2()", "Log::ilog2(8u8)");
    sandbox.judge("check 1").gives("a", "WA");
    sandbox.edit("boj-1/src/main.rs", "{ 4 }", "{ 3 }");
    sandbox.judge("check 1").exits(0);
}

#[test]
fn new_syntax_is_a_compile_error_only_for_a_judge_that_lacks_it() {
    if !has_rust(95) {
        return;
    }
    let sandbox = too_new("edition = '2021'\nrust-version = '1.89'");
    // No real 1.89 may answer in the tool's place.
    sandbox.script("bin/rustup", "exit 1");
    sandbox.write(
        "boj-1/src/main.rs",
        "fn main() {\nmatch Some(3) { n if let Some(m @ 0..10) = n => println!(\"{m}\"), _ => {} } }",
    );
    sandbox
        .judge("check 1")
        .gives("boj-1", "CE")
        .says("main.rs:2: error: an `if let` guard needs Rust 1.95, and the judge has 1.89")
        .never_says("range pattern");
    sandbox.edit("boj-1/Cargo.toml", "1.89", "1.95");
    sandbox.judge("check 1").exits(0);
}

#[test]
fn std_for_unix_is_a_compile_error_only_for_a_judge_on_windows() {
    let source = "fn main() {\n    std::os::unix::process::parent_id();\n}";
    let sandbox = Sandbox::workspace();
    sandbox.edit("Cargo.toml", "boj-*", "*-*");
    sandbox.problem("atcoder-a", "", source);
    sandbox
        .judge("bundle atcoder-a")
        .exits(0)
        .never_says("submit as");
    sandbox.problem("cf-1a", "", source);
    sandbox
        .judge("bundle cf-1a")
        .exits(1)
        .says("main.rs:2: error: Codeforces compiles on Windows, which has no `std::os::unix`");
    sandbox.edit("cf-1a/src/main.rs", "std::", "#[cfg(unix)] std::");
    sandbox
        .judge("bundle cf-1a")
        .exits(0)
        .says("submit as Rust 2021\n");
}

#[test]
fn helpers_get_the_judges_flag() {
    let sandbox = Sandbox::workspace();
    sandbox.edit("Cargo.toml", "boj-*", "*-*");
    // A helper never goes to the judge, so it may use std for Unix.
    sandbox.unpack(
        "=== input\n
        === easy.rs
        use std::os::unix as _;
        fn main() { println!(\"{}\", u8::from(cfg!(ONLINE_JUDGE))) }
        === easy.c
        #include <stdio.h>
        #ifndef ONLINE_JUDGE
        #define ONLINE_JUDGE 0
        #endif
        int main() { printf(\"%d\", ONLINE_JUDGE); }",
    );
    for (problem, reference, answer) in [
        ("cf-1a", "easy.rs", "1\n"),
        ("boj-1", "easy.rs", "0\n"),
        ("boj-2", "easy.c", "1\n"),
        ("cses-1", "easy.c", "0\n"),
    ] {
        if reference.ends_with(".rs") || is_installed("cc") {
            sandbox.problem(problem, "", ECHO);
            sandbox
                .judge(&format!(
                    "add-case {problem} a --input input --reference {reference}"
                ))
                .exits(0);
            assert_eq!(sandbox.read(&format!("testdata/{problem}/a.out")), answer);
        }
    }
}

#[test]
fn a_typo_is_not_blamed_on_the_judges_rust() {
    let sandbox = too_new(OLD_JUDGE);
    sandbox.edit("boj-1/src/main.rs", "ilog2", "ilgo2");
    sandbox
        .judge("bundle 1")
        .exits(1)
        .says("ilgo2")
        .never_says("the judge has");
}

#[test]
fn both_builds_get_the_judges_cfg_and_run_gets_none() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.write("mine/Cargo.toml", package("mine"));
    sandbox.write(
        "mine/src/lib.rs",
        "pub const IS_JUDGED: bool = cfg!(any(ONLINE_JUDGE, atcoder));",
    );
    let source = r#"fn main() {
        if !mine::IS_JUDGED { return println!("local") }
        #[cfg(not(CFG))]
        std::fs::File::open("input.txt").unwrap();
        let n: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        debug_assert!(n != 2);
        #[cfg(CFG)]
        println!("{}", n + 100);
    }"#;
    for (problem, cfg) in [("cf-1a", "ONLINE_JUDGE"), ("atcoder-a", "atcoder")] {
        sandbox.judge(&format!("new {problem}")).exits(0);
        let manifest = format!("{problem}/Cargo.toml");
        sandbox.write(
            &format!("{problem}/src/main.rs"),
            source.replace("CFG", cfg),
        );
        sandbox.edit(
            &manifest,
            "shared-io = { workspace = true }",
            "mine.path = '../mine'",
        );
        for (name, input, answer) in [
            ("plain", "1", "101"),
            ("asserts", "2", "102"),
            ("wraps", "200", "44"),
        ] {
            sandbox.write(&format!("testdata/{problem}/{name}.in"), input);
            sandbox.write(&format!("testdata/{problem}/{name}.out"), answer);
        }
        sandbox
            .cargo(&format!("check -p {problem}"))
            .never_says("src/main.rs:3");
        // A problem of an earlier release has no lints of its own.
        sandbox.edit(&manifest, "unexpected_cfgs", "# ");
        sandbox
            .judge(&format!("check {problem}"))
            .gives("plain", "AC")
            .gives("asserts", "RE")
            .gives("wraps", "RE")
            .never_says("warning");
        assert!(sandbox.has(&format!("target/judge/checked-{cfg}")));
        assert_eq!(
            sandbox.judge(&format!("run {problem} plain")).stdout,
            "local\n"
        );
    }
}

#[test]
fn a_dbg_is_named_if_its_judge_would_run_it() {
    let source = "fn main() {
        #[cfg(not(ONLINE_JUDGE))] dbg!(2);
        #[cfg(ONLINE_JUDGE)] dbg!(3);
        if !cfg!(atcoder) { dbg!(4); }
    }";
    let sandbox = Sandbox::workspace();
    sandbox.edit("Cargo.toml", "boj-*", "*-*");
    for (problem, expected) in [
        ("boj-1", "24"),
        ("cf-1a", "34"),
        ("atcoder-a", "2"),
        ("other-1", "234"),
    ] {
        sandbox.problem(problem, "", source);
        let warnings = sandbox.judge(&format!("bundle {problem}")).stderr;
        let lines = warnings.split("main.rs:").skip(1).map(|rest| &rest[..1]);
        assert_eq!(String::from_iter(lines), expected, "{warnings}");
    }
}

#[test]
fn a_long_trace_hides_no_later_overflow() {
    let source = r#"fn main() {
        for _ in 0..2000 { if cfg!(debug_assertions) { println!("{:999}", 1); eprintln!("{}", "x".repeat(40_000)) } }
        println!("{}", std::hint::black_box(200u8) + 100);
    }"#;
    let sandbox = Sandbox::with_problem("", source);
    sandbox.case("a", "", "44");
    sandbox
        .judge("check 1")
        .gives("a", "RE")
        .says("with overflow");
}

#[test]
fn a_trace_under_debug_assertions_is_only_a_warning_and_an_assertion_counts() {
    let source = r#"fn main() {
        if cfg!(debug_assertions) { println!("trace") }
        debug_assert!(std::io::stdin().lines().count() == 0);
    }"#;
    let sandbox = Sandbox::with_problem("", source);
    sandbox.case("traced", "", "");
    sandbox.case("asserted", "1", "");
    sandbox
        .judge("check 1")
        .gives("traced", "AC")
        .gives("asserted", "RE")
        .says("trace with eprintln!");
}

#[test]
fn rustup_is_told_never_to_download() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.script(
        "bin/cargo",
        "echo \"auto-install is $RUSTUP_AUTO_INSTALL\" >&2; exit 1",
    );
    sandbox
        .shell(r#"RUSTUP_AUTO_INSTALL=1 CARGO="$PWD/bin/cargo" "$JUDGE" check"#)
        .refuses("auto-install is 0");
}

#[test]
fn a_check_without_clippy_says_so_and_names_the_exact_one() {
    let sandbox = too_new(OLD_JUDGE);
    sandbox.script("bin/clippy-driver", "exit 1");
    sandbox
        .judge("check 1")
        .exits(0)
        .says("\nbuilt by rustc 1.")
        .says("for the judge's own, type: rustup toolchain install 1.62\n")
        .says("clippy could not run");
}

#[test]
fn a_workspaces_rust_version_is_no_fact_about_a_judge() {
    let sandbox = too_new("edition = '2021'\nrust-version.workspace = true");
    let floor = "[workspace.package]\nrust-version = '1.62'\n[profile";
    sandbox.edit("Cargo.toml", "[profile", floor);
    sandbox
        .judge("check 1")
        .exits(0)
        .says("for the judge's own, set rust-version")
        .never_says("warning");
}

#[test]
fn the_judges_toolchain_is_used_unasked_where_rustup_has_it() {
    let sandbox = too_new(OLD_JUDGE);
    let rustup = r#"own=1.62.1-$("$REAL_RUSTC" -vV | sed -n 's/^host: //p')
        [ "$RUSTUP_TERM_COLOR" = always ] && colour=$(printf '\033[0m')
        [ "$1 $2" = "toolchain list" ] && exec printf '%s\n' 1.6-any 1.62.0-other-host 'stable-any (default)' "$own$colour"
        [ "$1 $2 $3" = "run $own rustc" ] || exit 1
        [ "$4" = -vV ] && exec echo rustc 1.62.1
        echo 'error: too new for 1.62.1' >&2; exit 1"#;
    sandbox.script("bin/rustup", rustup);
    for command in ["check 1", "bundle 1"] {
        let line = format!(r#"RUSTUP_TERM_COLOR=always "$JUDGE" {command}"#);
        sandbox
            .shell(&line)
            .exits(1)
            .says("too new for 1.62.1")
            .says("edit that line");
    }
    sandbox.judge("check 1 --rustc rustc").exits(0);
}

#[test]
fn a_template_does_not_overrule_the_judges_rust() {
    if !has_rust(75) {
        return;
    }
    let sandbox = Sandbox::like_repository(&[]);
    let template = package("any").replace("2021", "2024") + "rust-version = '1.85'";
    sandbox.write("scripts/template/Cargo.toml", template);
    sandbox.judge("new cses-1").exits(0);
    assert_rust(&sandbox, "cses-1", "2021", "1.75");
}

#[test]
fn the_stack_is_the_judges_and_an_overflow_names_the_remedy() {
    let sandbox = Sandbox::acting("obey", "stack-limit-mb = 8");
    sandbox.case("deep", "recurse 300000", "300000");
    sandbox.case("shallow", "recurse 10000", "10000");
    sandbox
        .judge("check 1")
        .gives("deep", "RE")
        .gives("shallow", "AC")
        .says("stack-limit-mb in Cargo.toml")
        .says("stack_size(256 << 20)");
    sandbox.set("stack-limit-mb = 256");
    sandbox
        .shell(r#"ulimit -s 8192; "$JUDGE" check 1"#)
        .says("8 MB of stack, as this machine allows no more")
        .says("this machine allows `main` only 8 MB of stack")
        .never_says("256 MB of stack");
}

#[test]
fn a_bundles_size_is_held_to_its_own_judges_limit() {
    let source = format!("fn main() {{}} // {}", "x".repeat(70_000));
    let sandbox = Sandbox::with_problem("", &source);
    sandbox.problem("cf-1a", "", &source);
    sandbox.edit("Cargo.toml", "boj-*", "*-*");
    sandbox.judge("bundle 1").exits(0).never_says("warning");
    sandbox
        .judge("bundle 1a")
        .exits(0)
        .says("over 65,536 bytes, which is more than Codeforces");
}

#[test]
fn a_toolchain_builds_the_bundle_unless_a_compiler_is_named() {
    let sandbox = Sandbox::with_problem("toolchain = '1.60'", ECHO);
    sandbox.case("a", "1", "1");
    sandbox.script("generate", "echo 1");
    // Toolchain 1.60 refuses every file, and no other is installed.
    let rustup = r#"[ "$1 $2 $3" = "run 1.60 rustc" ] || exit 1
        case $4 in -vV) exec rustc "$4" ;; esac
        echo 'error: too new for 1.60' >&2; exit 1"#;
    sandbox.script("bin/rustup", rustup);
    for command in ["check 1", "bundle 1", "stress 1 --generator generate"] {
        sandbox
            .judge(command)
            .exits(1)
            .says("too new for 1.60")
            .says("boj-1/Cargo.toml:7 sets the toolchain 1.60");
    }
    sandbox.edit("boj-1/Cargo.toml", "1.60", "1.61");
    sandbox
        .judge("check 1")
        .exits(2)
        .says("type: rustup toolchain install 1.61");
    sandbox.judge("check 1 --rustc rustc").exits(0);
}

#[test]
fn mixed_editions_get_the_line_to_change() {
    if !has_rust(88) {
        return;
    }
    let main = "fn main() { println!(\"{}\", mine::seven()) }";
    let settings = "[dependencies]\nmine = { path = '../mine' }";
    let sandbox = Sandbox::with_problem(settings, main);
    sandbox.write("mine/Cargo.toml", package("mine").replace("2021", "2024"));
    sandbox.write(
        "mine/src/lib.rs",
        "pub fn seven() -> u8 { if let Ok(n) = \"7\".parse() && n > 0 { n } else { 0 } }",
    );
    sandbox
        .judge("bundle 1")
        .exits(1)
        .says("set edition = \"2021\" at mine/Cargo.toml:4")
        .says("set that at boj-1/Cargo.toml:4");
    sandbox.edit(
        "boj-1/Cargo.toml",
        "'2021'",
        "'2024'\nrust-version = '1.70'",
    );
    sandbox
        .judge("check 1")
        .refuses("boj-1/Cargo.toml:5: edition 2024 needs a later Rust, so make this line rust-version = \"1.85\"");
}
