//! How `bundle` hands over, and what it refuses.

use crate::support::libraries::{app_with_libraries, bundle_prints};
use crate::support::processes::Background;
use crate::support::ran::run;
use crate::support::sandbox::{is_installed, package, Sandbox, JUDGE};
use judge::Scratch;

const MAIN: &str = "=== main\nfn main() { println!(\"한글 {}\", tools::seven()); }\n";

#[track_caller]
fn assert_refused(files: &str, code: i32, message: &str) {
    let sandbox = app_with_libraries(&format!("{MAIN}{files}"));
    let earlier = "// End of the bundle.\n";
    sandbox.write("old.rs", earlier);
    for arguments in ["bundle app", "bundle app -o old.rs"] {
        let refused = sandbox.judge(arguments).exits(code).says(message);
        // A compiler's error comes under a headline.
        let is_reason = |line: &&str| !line.ends_with("does not compile");
        assert_eq!(
            (
                &*refused.stdout,
                refused.stderr.lines().filter(is_reason).count()
            ),
            ("", 1),
            "{}",
            refused.stderr
        );
    }
    assert_eq!(sandbox.read("old.rs"), earlier);
}

#[test]
fn what_needs_cargo_is_refused() {
    assert_refused(
        "=== tools.toml\n[dependencies]\nrand = '0.8'\n=== lib\npub fn seven() -> u32 { rand::random() }\n",
        2,
        "tools/Cargo.toml:6: cannot bundle rand: it comes from a registry or git, and only path dependencies are inlined; \
        put its source in a folder, and depend on that: rand = { path = \"../../rand\" }; that cannot work with procedural macros",
    );
    assert_refused(
        "=== tools/build.rs\nfn main() {}\n",
        2,
        "tools/build.rs:1: cannot bundle a build script",
    );
    assert_refused(
        "=== tools.toml\n[lib]\nproc-macro = true\n",
        2,
        "tools/Cargo.toml:6: cannot bundle tools: a procedural macro",
    );
    assert_refused(
        "=== lib\n\npub const A: &str = env!(\"HOME\");\n",
        1,
        "tools/src/lib.rs:2: cannot bundle env!(\"HOME\")",
    );
}

#[test]
fn a_crate_from_git_that_only_unused_code_names_is_no_obstacle() {
    if !is_installed("git") {
        return;
    }
    let (sandbox, remote) = (
        Sandbox::with_problem(
            "[dependencies]\ntools.path = '../tools'",
            "fn main() { print!(\"{}\", tools::seven()) }",
        ),
        Scratch::new().unwrap(),
    );
    let from_git = format!(
        "[dependencies]\ndice.git = 'file://{}/dice'",
        remote.display()
    );
    sandbox.write("tools/Cargo.toml", package("tools") + &from_git);
    sandbox.write("dice/Cargo.toml", package("dice"));
    sandbox.unpack(
        "=== dice/src/lib.rs
        pub trait Roll { fn roll(self) -> u8; } impl Roll for u8 { fn roll(self) -> u8 { 4 } }
        === tools/src/lib.rs
        pub fn seven() -> u8 { let dice = 7; dice }
        pub mod random { use dice::Roll; pub fn any() -> u8 { 6.roll() } }",
    );
    sandbox.case("a", "", "7");
    let commit =
        "git init -q && git add . && git -c user.name=a -c user.email=a@localhost commit -qm a";
    sandbox
        .shell(&format!(
            "mv dice '{0}' && cd '{0}/dice' && {commit}",
            remote.display()
        ))
        .exits(0);
    let judge =
        |command| sandbox.shell(&format!(r#"CARGO_HOME="$PWD/.home" "$JUDGE" {command} 1"#));
    judge("check").exits(0).never_says("warning");
    sandbox.edit("boj-1/src/main.rs", "seven", "sevn");
    judge("bundle").exits(1).says("sevn").never_says("dice");
    sandbox.edit("boj-1/src/main.rs", "sevn", "random::any");
    judge("check")
        .exits(2)
        .says("tools/Cargo.toml:6: cannot bundle dice");
}

#[test]
fn broken_modules_are_refused() {
    assert_refused(
        "=== lib\n\nmod gone;\n",
        1,
        "tools/src/lib.rs:2: module `gone` is missing",
    );
    assert_refused(
        "=== lib\nmod a;\n=== tools/src/a.rs\n#[path = \"lib.rs\"] mod b;\n",
        1,
        "tools/src/a.rs:1: circular module",
    );
    assert_refused(
        "=== lib\nmod a;\n=== tools/src/a.rs\n=== tools/src/a/mod.rs\n",
        1,
        "lib.rs:1: module `a` is both",
    );
    assert_refused(
        "=== lib\n\n\nconst A: &str = \"open;\n",
        1,
        "tools/src/lib.rs:3: this string never ends",
    );
    assert_refused(
        "=== lib\nfn a() {\n(}\n",
        1,
        "tools/src/lib.rs:2: this `}` has no opening bracket",
    );
}

#[test]
fn a_stray_last_token_is_named_in_its_own_file() {
    assert_refused(
        "=== main\nfn main() { tools::seven(); }\nw\n",
        1,
        "app/src/main.rs:2: the file ends in the middle of an item",
    );
    assert_refused(
        "=== lib\nmod a;\n=== tools/src/a.rs\n\n#[inline]",
        1,
        "tools/src/a.rs:2: the file ends in",
    );
}

#[test]
fn check_copies_only_a_bundle_that_passes_all_its_cases() {
    let sandbox = Sandbox::acting("echo", "");
    sandbox.script("bin/pbcopy", "cat > copied");
    sandbox.case("a", "1", "1");
    sandbox.case("b", "1", "2");
    sandbox
        .judge("check --copy")
        .exits(1)
        .says("nothing was copied");
    sandbox
        .judge("check --copy --case a")
        .refuses("cannot go with --case");
    sandbox.unpack("=== other/1.in\n1\n=== other/1.out\n1\n");
    sandbox
        .judge("check --copy --cases other")
        .refuses("cannot go with --case or --cases");
    assert!(!sandbox.has("copied"));
    sandbox.case("b", "2", "2");
    Background::start(&sandbox, "check 1 --copy --watch").until("copied boj-1 with pbcopy");
    assert_eq!(
        sandbox.read("copied"),
        sandbox.read("target/submit/boj-1.rs")
    );
    for program in ["clip.exe", "xclip", "wl-copy", "pbcopy"] {
        sandbox.script(&format!("bin/{program}"), "exit 1");
    }
    sandbox
        .judge("check --copy")
        .exits(2)
        .says("or paste target/submit/boj-1.rs\n");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| {
        format!(
            "=== lib\npub fn seven() -> u32 {{ {}7{} }}\n",
            "(".repeat(depth),
            ")".repeat(depth)
        )
    };
    app_with_libraries(&format!("{MAIN}{}", nested(255)))
        .judge("bundle app")
        .exits(0);
    assert_refused(
        &nested(256),
        1,
        "tools/src/lib.rs:1: brackets and modules nest more than 256 deep",
    );
    assert_refused(&nested(100_000), 1, "nest more than 256 deep");
}

#[test]
fn modules_that_multiply_meet_the_size_limit() {
    let level = |n| {
        format!(
            "=== tools/src/m{n}.rs\n#[path = \"m{0}.rs\"] mod a;\n#[path = \"m{0}.rs\"] mod b;\n",
            n + 1
        )
    };
    let files = format!(
        "=== lib\nmod m0;\n{}=== tools/src/m40.rs\n",
        String::from_iter((0..40).map(level))
    );
    app_with_libraries(&format!("{MAIN}{files}"))
        .judge("bundle app")
        .exits(1)
        .says("past the limit of 32 MiB");
}

#[test]
fn a_compile_error_shows_its_real_file_and_line() {
    assert_refused(
        "=== lib\n// A comment.\n\n/// More.\npub fn seven() -> u32 {\n    \"7\"\n}\n",
        1,
        "tools/src/lib.rs:5:",
    );
    let in_module = "=== main\nmod a;\nfn main() {}\n=== app/src/a.rs\n#[test]\nfn t() {\n}\nfn f() { missing() }\n";
    assert_refused(in_module, 1, "app/src/a.rs:4:10: error[E0425]");
}

#[test]
fn output_goes_to_stdout_or_to_a_file_and_the_size_to_stderr() {
    let sandbox = app_with_libraries(MAIN);
    let printed = sandbox.judge("bundle app").exits(0);
    assert_eq!(
        printed.stderr,
        format!("app: {} bytes\n", printed.stdout.len())
    );
    assert_eq!(sandbox.judge("bundle ./app/ -o out.rs").exits(0).stdout, "");
    assert_eq!(sandbox.read("out.rs"), printed.stdout);
    sandbox
        .judge("bundle app -o app/src/main.rs")
        .refuses("is one of the bundle's own sources");
    sandbox
        .judge("bundle app -o missing/out.rs")
        .refuses("cannot write in missing");
    assert_eq!(
        sandbox.list(""),
        ["Cargo.toml", "app", "deep", "out.rs", "target", "tools"]
    );
}

#[test]
fn a_path_may_name_a_crate_of_another_workspace() {
    let (home, other) = (app_with_libraries(MAIN), Sandbox::empty());
    other.write("Cargo.toml", package("alone"));
    other.write("src/main.rs", "fn main() {}\n");
    assert_eq!(
        run(home.command(JUDGE).arg("bundle").arg(&other.root))
            .exits(0)
            .stdout,
        "fn main() {}\n// End of the bundle.\n"
    );
}

#[test]
fn a_library_outside_the_workspace_brings_no_settings_of_its_own() {
    let (sandbox, outside) = (app_with_libraries(MAIN), Sandbox::empty());
    outside.write("Cargo.toml", package("tools"));
    outside.unpack(
        "=== src/lib.rs\npub fn seven() -> u32 { 8 }\n=== .cargo/config.toml\nunreadable\n",
    );
    sandbox.edit("app/Cargo.toml", "../tools", outside.root.to_str().unwrap());
    bundle_prints(&sandbox, "한글 8\n");
}

#[test]
fn copy_uses_the_first_clipboard_program_that_works() {
    let sandbox = app_with_libraries(MAIN);
    let bundle = sandbox.judge("bundle app").stdout;
    let copy = || sandbox.judge("bundle app --copy");
    // All four are stand-ins, so that the real clipboard stays as it is.
    let programs = ["clip.exe", "xclip", "wl-copy", "pbcopy"];
    programs
        .iter()
        .for_each(|program| sandbox.script(&format!("bin/{program}"), "exit 1"));
    copy().refuses("install wl-clipboard (Wayland) or xclip (X11)");
    for program in programs {
        sandbox.script(
            &format!("bin/{program}"),
            r#"cat > copied; echo "$@" > arguments"#,
        );
        assert_eq!(
            copy()
                .exits(0)
                .says(&format!("copied with {program}"))
                .stdout,
            ""
        );
        assert_eq!(
            sandbox.read("arguments") == "--type text/plain\n",
            program == "wl-copy"
        );
        let utf_16 = || {
            format!("\u{feff}{bundle}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        };
        let expected: Vec<u8> = if program == "clip.exe" {
            utf_16()
        } else {
            bundle.clone().into()
        };
        assert_eq!(
            std::fs::read(sandbox.root.join("copied")).unwrap(),
            expected
        );
    }
}

#[test]
fn only_an_empty_file_or_an_earlier_bundle_is_replaced() {
    let sandbox = app_with_libraries(&format!(
        "{MAIN}=== other/src/main.rs\nfn main() {{}}\n=== testdata/app/1.in\n1\n=== empty.rs\n"
    ));
    for file in ["other/src/main.rs", "testdata/app/1.in", "deep/Cargo.toml"] {
        let before = sandbox.read(file);
        sandbox
            .judge(&format!("bundle app -o {file}"))
            .refuses(&format!("{file} exists, and does not end as a bundle does"));
        assert_eq!(sandbox.read(file), before);
    }
    sandbox.judge("bundle app -o empty.rs").exits(0);
    sandbox.edit("empty.rs", "\n", "\r\n");
    sandbox.judge("bundle app -o empty.rs").exits(0);
    let appended =
        sandbox.shell(r#"echo 1 > log; "$JUDGE" bundle app -o /dev/stdout >> log; cat log"#);
    assert_eq!(appended.stdout, format!("1\n{}", sandbox.read("empty.rs")));
}

#[test]
fn windows_gets_an_ascii_bundle_as_it_is() {
    let sandbox = app_with_libraries("=== main\nfn main() {}\n");
    for program in ["xclip", "wl-copy", "pbcopy"] {
        sandbox.script(&format!("bin/{program}"), "exit 1");
    }
    sandbox.script("bin/clip.exe", "cat > copied");
    sandbox.judge("bundle app --copy").exits(0);
    assert_eq!(sandbox.read("copied"), sandbox.judge("bundle app").stdout);
}

#[test]
fn sizes_lists_each_kept_module_on_stderr() {
    let sandbox = app_with_libraries(&format!(
        "{MAIN}=== lib\nmod kept {{ pub fn seven() -> u32 {{ 7 }} }}\nmod gone {{ pub fn f() {{}} }}\npub use kept::seven;"
    ));
    let listed = sandbox
        .judge("bundle app --sizes")
        .exits(0)
        .never_says("gone");
    assert!(listed.stderr.lines().any(|line| matches!(line.trim().split_once("  "), Some((bytes, "tools::kept")) if bytes.parse::<u8>().is_ok())), "{}", listed.stderr);
    assert_eq!(listed.stdout, sandbox.judge("bundle app").stdout);
}
