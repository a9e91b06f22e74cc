//! The short ways to name a problem.

use crate::support::processes::Background;
use crate::support::sandbox::{package, Sandbox, ECHO, QUICK_BUILDS};

/// Each problem prints its name.
fn with_problems(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "Cargo.toml",
        format!("[workspace]\nresolver = '2'\nmembers = ['*-*']\n{QUICK_BUILDS}"),
    );
    for name in names {
        sandbox.problem(name, "", &format!("fn main() {{ print!(\"{name}\") }}"));
    }
    sandbox
}

#[test]
fn an_id_names_the_one_problem_that_has_it() {
    let sandbox = with_problems(&[
        "cf-1903a",
        "cf-7",
        "cses-7",
        "boj-8",
        "cses-8",
        "atcoder-abc168-c",
    ]);
    for (id, name) in [
        ("1903A", "cf-1903a"),
        ("8", "boj-8"),
        ("abc168_c", "atcoder-abc168-c"),
    ] {
        assert_eq!(sandbox.judge(&format!("run {id}")).exits(0).stdout, name);
    }
    sandbox
        .judge("run 7")
        .refuses("name one in full: cf-7, cses-7");
    sandbox
        .judge("check 190")
        .refuses("it is only a part of cf-1903a\n");
}

#[test]
fn without_a_name_the_current_folder_is_the_problem() {
    let sandbox = with_problems(&["boj-2"]);
    sandbox.problem("boj-1", "", ECHO);
    sandbox.write("seven", "7\n");
    sandbox.script("generator", "echo $1");
    let inside =
        |arguments: &str| sandbox.shell(&format!(r#"cd boj-1/src && "$JUDGE" {arguments}"#));
    inside("add-case lucky --input ../../seven --output ../../seven").exits(0);
    assert_eq!(sandbox.read("testdata/boj-1/lucky.in"), "7\n");
    assert_eq!(inside("run lucky").exits(0).stdout, "7\n");
    inside("bundle").exits(0).says(ECHO);
    inside("stress --generator ../../generator --seed 1 --runs 2").exits(0);
    inside("check").gives("lucky", "AC").never_says("boj-2");
}

#[test]
fn in_a_solution_that_cannot_be_judged_no_other_problem_is() {
    let sandbox = with_problems(&["boj-1", "boj-777", "cf-1a"]);
    sandbox.case("a", "", "boj-1");
    sandbox.write("cf-1a/Cargo.toml", package("cf-1a"));
    sandbox.write("testdata/boj-777/a.in", "");
    sandbox
        .shell("mkdir archive && mv boj-777 archive")
        .exits(0);
    for (folder, cause) in [
        (
            "archive/boj-777/src",
            "archive/boj-777 belongs to no crate of the workspace",
        ),
        (
            "testdata/boj-777",
            "testdata/boj-777 belongs to no crate of the workspace",
        ),
        ("cf-1a", "it has no [package.metadata.judge] table"),
    ] {
        for flag in ["", "--watch"] {
            let line = format!(r#"cd {folder} && "$JUDGE" --workspace "$OLDPWD" check {flag}"#);
            sandbox
                .shell(&line)
                .exits(2)
                .says(cause)
                .never_says("1 passed");
        }
    }
}

#[test]
fn a_crate_without_the_table_is_reported_unless_it_is_no_solution() {
    let sandbox = with_problems(&["cf-19a", "cf-19b", "other-1", "my-tool"]);
    sandbox.unpack("=== testdata/cf-19a/a.in\n=== testdata/cf-19a/a.out\ncf-19a\n=== testdata/other-1/a.in\n=== cf-library/src/lib.rs\n");
    for name in ["cf-19b", "other-1", "my-tool", "cf-library"] {
        sandbox.write(&format!("{name}/Cargo.toml"), package(name));
    }
    let lacks_table = |name| format!("{name}/Cargo.toml:1: this crate is no problem");
    sandbox
        .judge("check cf-19")
        .exits(2)
        .says(&lacks_table("cf-19b"))
        .says("submit/cf-19a.rs as Rust 2021\n");
    sandbox
        .judge("check")
        .says(&lacks_table("other-1"))
        .never_says("my-tool")
        .never_says("cf-library");
}

#[test]
fn a_problem_in_the_archive_is_named_and_gets_no_twin() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 7").exits(0);
    sandbox.shell("mkdir archive && mv boj-7 archive").exits(0);
    let remedy = "boj-7 is in the archive; to bring it back, type: mv archive/boj-7 .\n";
    for command in [
        "check 7",
        "run boj-7",
        "bundle archive/boj-7/src",
        "new 8 7",
    ] {
        sandbox.judge(command).refuses(remedy);
    }
    assert!(!sandbox.has("boj-7") && !sandbox.has("boj-8"));
    sandbox.judge("check 77").refuses("unknown problem");
    sandbox.judge("new cf-7").exits(0);
}

#[test]
fn a_contests_name_means_its_problems_and_an_untouched_one_gets_one_row() {
    let sandbox = Sandbox::like_repository(&[]);
    let names = [
        "cf-18a",
        "cf-18c1",
        "cf-180a",
        "contest-abc3-a",
        "contest-abc30-a",
    ];
    sandbox.judge(&format!("new {}", names.join(" "))).exits(0);
    for name in names {
        sandbox.unpack(&format!(
            "=== testdata/{name}/a.in\n1 2\n=== testdata/{name}/a.out\n3\n"
        ));
    }
    sandbox.write("cf-18a/src/main.rs", "fn main() { print!(\"3\") }");
    let checked = sandbox.judge("check cf-18").exits(1).gives("cf-18a", "AC");
    assert!(
        checked
            .stdout
            .ends_with("\n       cf-18c1  not started\n1 passed, 1 failed\n"),
        "{}",
        checked.stdout
    );
    assert_eq!(checked.stdout.lines().count(), 3);
    sandbox
        .judge("check abc3")
        .says("contest-abc3-a: ")
        .gives("a", "WA");
    Background::start(&sandbox, "check 18 --watch").until("1 passed, 1 failed");
    sandbox.judge("new qoj-18a").exits(0);
    sandbox
        .judge("check 18")
        .refuses("name one in full: cf-18, qoj-18\n");
    sandbox.judge("new cf-18").exits(0);
    sandbox
        .judge("check 18 --case a")
        .refuses("no cases in testdata/cf-18:");
}
