//! What `check` compiles, when, and what it leaves in `target/submit`.

use crate::support::libraries::bundle_of;
use crate::support::sandbox::{Sandbox, ECHO};
use judge::Unused;

fn two_problems() -> Sandbox {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox.case("a", "1", "1");
    sandbox.problem("boj-2", "", ECHO);
    sandbox.unpack("=== testdata/boj-2/a.in\n2\n=== testdata/boj-2/a.out\n2\n");
    sandbox
}

#[test]
fn a_compile_error_stops_only_its_problem_and_withdraws_its_bundle() {
    let sandbox = two_problems();
    sandbox
        .judge("check")
        .exits(0)
        .gives("boj-1", "AC")
        .gives("boj-2", "AC");
    assert_eq!(
        sandbox.read("target/submit/boj-1.rs"),
        format!("{ECHO}\n// End of the bundle.\n")
    );
    sandbox.write("boj-1/src/main.rs", "fn main() {\n    oops\n}\n");
    let checked = sandbox
        .judge("check")
        .exits(1)
        .gives("boj-1", "CE")
        .gives("boj-2", "AC");
    checked
        .says("--> boj-1/src/main.rs:2:5")
        .says("1 passed, 1 failed");
    assert_eq!(sandbox.list("target/submit"), ["boj-2.rs"]);
}

#[test]
fn checking_one_problem_removes_the_stale_bundle_of_another() {
    let sandbox = two_problems();
    sandbox.judge("check").exits(0);
    sandbox.judge("check 1").exits(0);
    assert_eq!(sandbox.list("target/submit"), ["boj-1.rs", "boj-2.rs"]);
    sandbox.write("boj-2/src/main.rs", "fn main() {}");
    sandbox.judge("check 1").exits(0);
    assert_eq!(sandbox.list("target/submit"), ["boj-1.rs"]);
}

#[test]
fn only_bundles_are_removed_or_replaced_in_the_submit_folder() {
    let sandbox = two_problems();
    sandbox.judge("check 1").exits(0);
    sandbox.write(
        "target/submit/copy.rs",
        sandbox.read("target/submit/boj-1.rs"),
    );
    for file in ["notes.rs", "boj-2.rs"] {
        sandbox.write(&format!("target/submit/{file}"), "// Mine.");
    }
    sandbox.shell("rm -r target/judge").exits(0);
    sandbox
        .judge("check 2")
        .exits(2)
        .says("boj-2.rs does not end as a bundle does");
    assert_eq!(
        sandbox.list("target/submit"),
        ["boj-2.rs", "copy.rs", "notes.rs"]
    );
    assert_eq!(sandbox.read("target/submit/boj-2.rs"), "// Mine.");
}

#[test]
fn only_a_new_bundle_or_compiler_is_compiled() {
    let sandbox = two_problems();
    let compiler = |version| {
        format!(
            r#"[ "$1" = -vV ] && echo {version} && exit; echo "$@" >> "${{0%/*}}/log"; exec rustc "$@""#
        )
    };
    let compilations = || {
        sandbox.judge("check 1 --rustc ./rustc.sh").exits(0);
        sandbox.read("log").lines().count()
    };
    sandbox.script("rustc.sh", &compiler(1));
    assert_eq!([compilations(), compilations()], [1, 1]);
    assert!(sandbox
        .read("log")
        .starts_with("--edition 2021 -O -o Main Main.rs"));
    sandbox.write("boj-1/src/main.rs", ECHO);
    assert_eq!(compilations(), 1);
    sandbox.write("boj-1/src/main.rs", format!("{ECHO} // changed"));
    assert_eq!(compilations(), 2);
    sandbox.script("rustc.sh", &compiler(2));
    assert_eq!(compilations(), 3);
    sandbox.edit("boj-1/Cargo.toml", "2021", "2018");
    assert_eq!(compilations(), 4);
}

#[test]
fn runs_at_once_do_not_disturb_each_other() {
    let sandbox = two_problems();
    (0..10).for_each(|number| {
        sandbox.case(
            &number.to_string(),
            &number.to_string(),
            &number.to_string(),
        )
    });
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| sandbox.judge("check").exits(0).says("12 passed, 0 failed"));
        }
    });
    assert_eq!(sandbox.list("target/submit"), ["boj-1.rs", "boj-2.rs"]);
}

#[test]
fn one_problems_simd_reaches_no_other_bundle() {
    let sandbox = Sandbox::like_repository(&["boj-2579", "boj-11062"]);
    let simd = "shared-io = { workspace = true, features = ['simd'] }";
    sandbox.edit("boj-11062/Cargo.toml", "shared-io.workspace = true", simd);
    let has_scanner = |problem| {
        bundle_of(&sandbox, problem, Unused::Drop)
            .text
            .contains("avx2")
    };
    assert!(has_scanner("boj-11062") && !has_scanner("boj-2579"));
}

#[test]
fn a_lint_that_the_workspace_denies_is_no_compile_error() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1").exits(0);
    sandbox.write(
        "boj-1/src/main.rs",
        "fn main() { print!(\"{}\", unsafe { [7].get_unchecked(0) }) }",
    );
    sandbox.case("a", "", "7");
    sandbox.cargo("check -p boj-1").exits(0);
    let manifest = sandbox.read("boj-1/Cargo.toml");
    sandbox.write("boj-1/Cargo.toml", manifest + "[lints]\nworkspace = true\n");
    sandbox.judge("check 1").exits(0);
}

#[test]
fn a_path_to_another_binary_means_that_binary() {
    let sandbox = Sandbox::with_problem("", "fn main() { println!(\"fast\") }");
    sandbox.write(
        "boj-1/src/bin/brute.rs",
        "fn main() { println!(\"brute\") }",
    );
    sandbox.case("a", "", "fast");
    sandbox.judge("check 1").exits(0);
    for command in ["run", "bundle"] {
        let ran = sandbox.judge(&format!("{command} boj-1/src/bin/brute.rs"));
        assert!(ran.exits(0).stdout.contains("brute"));
    }
    sandbox
        .judge("check boj-1/src/bin/brute.rs")
        .gives("a", "WA");
    assert_eq!(sandbox.list("target/submit"), ["boj-1.rs"]);
    assert!(sandbox.read("target/submit/boj-1.rs").contains("fast"));
}

#[test]
fn a_bundle_whose_source_is_saved_during_the_check_is_not_published() {
    let sandbox = Sandbox::with_problem("", "fn main() {}");
    sandbox.case("a", "", "");
    let source = sandbox.root.join("boj-1/src/main.rs");
    let saves = format!("[ $1 = -vV ] || echo '// newer' >> '{}'", source.display());
    sandbox.script("bin/slow", &format!("{saves}\nexec rustc \"$@\""));
    sandbox
        .judge("check --rustc slow")
        .says("a source has changed during this check");
    assert!(!sandbox.has("target/submit/boj-1.rs"));
}
