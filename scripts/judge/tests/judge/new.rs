use crate::support::sandbox::{package, Sandbox};

#[test]
fn three_commands_and_one_edit_lead_to_a_checked_bundle() {
    let sandbox = Sandbox::like_repository(&["boj-2579"]);
    sandbox
        .judge("new 1000 --time-limit-ms 2000 --memory-limit-mb 64")
        .exits(0)
        .says("scripts/add-case.sh 1000");
    assert!(
        sandbox.has("testdata/boj-1000")
            && sandbox
                .read("boj-1000/src/main.rs")
                .contains("acmicpc.net/problem/1000")
    );
    sandbox.unpack("=== in\n2 3 4\n=== out\n4 3\n");
    sandbox
        .judge("add-case 1000 --input in --output out")
        .exits(0);
    sandbox.judge("check 1000").exits(1).gives("sample-1", "WA");
    sandbox.edit("boj-1000/src/main.rs", "sort_unstable", "reverse");
    sandbox
        .judge("check 1000")
        .exits(0)
        .says("boj-1000: 2000 ms, 64 MB")
        .never_says("warning");
    assert!(sandbox.has("target/submit/boj-1000.rs"));
}

#[test]
fn a_new_problems_stress_test_waits_to_be_filled_in() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1000").exits(0);
    sandbox
        .judge("stress 1000")
        .refuses("fill in `generate` and `reference`, and remove the #[ignore] line");
    sandbox.script(
        "reference",
        r#"read n; set -- $(tr ' ' '\n' | sort -n); eval echo '$1' "\${$n}""#,
    );
    let hunt = "stress 1000 --reference reference --seed 1 --runs 5";
    sandbox
        .judge(hunt)
        .refuses("fill in `generate`, and remove the #[ignore] line");
    sandbox.edit("boj-1000/tests/stress.rs", "#[ignore", "// ");
    sandbox.judge(hunt).exits(0).says("no counterexample in ");
}

#[test]
fn each_setting_that_a_comment_offers_can_be_uncommented() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new cf-1a --time-limit-ms 500").exits(0);
    let manifest = sandbox.read("cf-1a/Cargo.toml");
    let uncomment = |line: &str| match line.strip_prefix("# ") {
        Some(offer) if offer.split(' ').nth(1) == Some("=") => format!("{offer}\n"),
        _ => format!("{line}\n"),
    };
    sandbox.write(
        "cf-1a/Cargo.toml",
        String::from_iter(manifest.lines().map(uncomment)),
    );
    sandbox
        .cargo("metadata --no-deps --format-version=1")
        .exits(0)
        .says("\"ignore-case\":true");
}

#[test]
fn refusals_leave_nothing_behind() {
    let sandbox = Sandbox::like_repository(&["boj-2579"]);
    let before = (sandbox.list(""), sandbox.read("boj-2579/src/main.rs"));
    sandbox.judge("new 2579").refuses("boj-2579 already exists");
    sandbox
        .judge("new 1 --time-limit-ms 0")
        .refuses("--time-limit-ms takes a whole number");
    assert_eq!(
        (sandbox.list(""), sandbox.read("boj-2579/src/main.rs")),
        before
    );
}

#[test]
fn a_failure_halfway_leaves_no_crate() {
    let sandbox = Sandbox::like_repository(&["boj-2579"]);
    sandbox.write("testdata", "a file, where a folder has to be");
    sandbox
        .judge("new 1")
        .refuses("cannot create testdata/boj-1");
    assert!(!sandbox.has("boj-1"));

    let without_shared_io = Sandbox::with_problem("", "fn main() {}");
    without_shared_io
        .judge("new 2")
        .exits(2)
        .says("this workspace cannot take boj-2");
    assert_eq!(without_shared_io.list(""), ["Cargo.toml", "boj-1"]);
}

#[test]
fn any_judges_problem_starts_from_a_name_or_a_url_and_can_be_deleted() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new cf-1900a").exits(0);
    sandbox
        .judge("new https://codeforces.com/contest/1900/problem/A")
        .refuses("cf-1900a already exists");
    sandbox
        .judge("new https://cses.fi/problemset/task/1094")
        .exits(0);
    sandbox.unpack("=== in\n2 3 4\n=== out\n7\n");
    sandbox
        .judge("add-case cses-1094 --input in --output out")
        .exits(0);
    assert!(sandbox.has("testdata/cses-1094/sample-1.in"));
    sandbox.shell("rm -r cf-1900a cses-1094").exits(0);
    sandbox
        .cargo("metadata --no-deps --format-version=1")
        .exits(0);
}

#[test]
fn the_users_template_is_the_start() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.write("mine/Cargo.toml", package("mine"));
    sandbox.write("mine/src/lib.rs", "pub const N: u8 = 7;");
    sandbox.write(
        "scripts/template/main.rs",
        "\u{feff}fn main() {\r\n    println!(\"{}\", mine::N);\r\n}",
    );
    sandbox.write(
        "scripts/template/Cargo.toml",
        package("any") + "[dependencies]\r\nmine = { path = '../mine' }",
    );
    sandbox.judge("new 1 --time-limit-ms 500").exits(0);
    sandbox.case("a", "", "7");
    sandbox
        .judge("check 1")
        .exits(0)
        .says("boj-1: 500 ms, 128 MB (default)\n");
}

#[test]
fn a_contests_address_is_refused() {
    let sandbox = Sandbox::like_repository(&[]);
    for page in [
        "codeforces.com/contest/1903",
        "codeforces.com/gym/101991/problems",
        "atcoder.jp/contests/abc096/tasks",
        "www.acmicpc.net/contest/view/1",
        "open.kattis.com/contests/x1",
        "cses.fi/problemset/",
    ] {
        sandbox
            .judge(&format!("new https://{page}"))
            .refuses("--listen");
    }
    assert!(!sandbox.has("testdata"));
}
