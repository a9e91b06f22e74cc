use crate::support::sandbox::{Sandbox, ECHO};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_problem("checker = 'not written yet.rs'", ECHO);
    sandbox.write("in", "\u{feff}1 2\r\n\r\n 3");
    sandbox.write("out", "6\n");
    sandbox
}

fn saved(sandbox: &Sandbox, name: &str) -> [String; 2] {
    ["in", "out"].map(|extension| sandbox.read(&format!("testdata/boj-1/{name}.{extension}")))
}

#[test]
fn files_are_saved_clean_under_the_given_name_or_the_next_free_one() {
    let sandbox = sandbox();
    sandbox.write("testdata/boj-1/sample-2.ans", "taken");
    for (name, saved_as) in [
        ("", "sample-1"),
        ("", "sample-3"),
        (" 큰-입력.v2", "큰-입력.v2"),
    ] {
        sandbox
            .judge(&format!("add-case 1{name} --input in --output out"))
            .exits(0)
            .says(saved_as);
        assert_eq!(saved(&sandbox, saved_as), ["1 2\n\n 3\n", "6\n"]);
    }
}

#[test]
fn refusals_save_nothing() {
    let sandbox = sandbox();
    sandbox.problem("boj-1", "", ECHO);
    sandbox.write("testdata/boj-1/half.out", "kept");
    sandbox
        .judge("add-case 1 half --input in --output out")
        .refuses("testdata/boj-1/half already exists");
    for name in ["../escape", "/absolute", "a/b", "..", ".hidden", "a\nb"] {
        sandbox
            .judge(&format!("add-case 1 {name} --input in --output out"))
            .refuses("is no name for a case");
    }
    // Only the longer of the two file names is too long.
    sandbox
        .judge(&format!(
            "add-case 1 {} --input in --output out",
            "n".repeat(252)
        ))
        .refuses("cannot write");
    sandbox
        .judge("add-case 1 --input in --output missing")
        .refuses("cannot read missing");
    sandbox
        .judge("add-case 1 --output out")
        .refuses("give --input, with at most one of");
    sandbox
        .judge("add-case 1")
        .refuses("pasting needs a terminal");
    sandbox
        .judge("add-case 9 --input in --output out")
        .refuses("unknown problem");
    assert_eq!(
        (sandbox.list("testdata"), sandbox.list("testdata/boj-1")),
        (vec!["boj-1".into()], vec!["half.out".into()])
    );
    assert_eq!(sandbox.read("testdata/boj-1/half.out"), "kept");
}

#[test]
fn both_are_pasted_at_prompts_on_a_terminal() {
    let sandbox = Sandbox::with_problem("", ECHO);
    sandbox
        .on_terminal_after("Paste the input", r#""$JUDGE" add-case 1"#, "1 2\n\x04\x04")
        .exits(2)
        .says("the answer is empty");
    sandbox
        .on_terminal_after(
            "Paste the input",
            r#""$JUDGE" add-case 1"#,
            "가\u{a0}2\n\n3\n\x046\n\x04",
        )
        .exits(0)
        .says("Paste the input")
        .says("Paste the answer");
    assert_eq!(saved(&sandbox, "sample-1"), ["가 2\n\n3\n", "6\n"]);
}

#[test]
fn a_pasted_line_may_be_longer_than_a_terminal_edits() {
    let (sandbox, line) = (sandbox(), "123456789 ".repeat(1000) + "\n");
    sandbox
        .on_terminal_after(
            "Paste the input",
            r#""$JUDGE" add-case 1"#,
            &format!("{line}\x046\n\x04"),
        )
        .exits(0);
    assert_eq!(saved(&sandbox, "sample-1"), [&line, "6\n"]);
}

#[test]
fn with_a_checker_the_answer_is_optional() {
    let sandbox = sandbox();
    sandbox.judge("add-case 1 --input in").exits(0);
    assert_eq!(saved(&sandbox, "sample-1"), ["1 2\n\n 3\n", ""]);
}

#[test]
fn a_reference_gives_the_answer_unless_it_fails() {
    let sandbox = sandbox();
    sandbox.script("reference", "echo broken >&2; exit 1");
    sandbox
        .judge("add-case 1 --input in --reference reference")
        .exits(2)
        .says("broken");
    sandbox
        .judge("add-case 1 --input in --reference boj-1/src/main.rs")
        .refuses("the reference is the solution itself");
    sandbox.script("reference", "read a b; echo $((a + b))");
    sandbox
        .judge("add-case 1 --input in --reference reference")
        .exits(0);
    assert_eq!(saved(&sandbox, "sample-1"), ["1 2\n\n 3\n", "3\n"]);
}

#[test]
fn a_case_that_cannot_be_written_whole_leaves_nothing() {
    let sandbox = sandbox();
    sandbox.write("out", "7\n".repeat(100_000));
    sandbox
        .shell(r#"ulimit -f 100; "$JUDGE" add-case 1 big --input in --output out"#)
        .refuses("cannot write testdata/boj-1/big.out");
    assert!(sandbox.list("testdata/boj-1").is_empty());
}

#[test]
fn an_empty_answer_is_taken_from_a_reference_that_can_print() {
    let sandbox = sandbox();
    sandbox.script("reference", "grep 9 || true");
    let call = "add-case 1 empty --input in --reference reference";
    sandbox
        .judge(call)
        .refuses("the reference reference prints nothing");
    assert!(!sandbox.has("testdata"));
    sandbox.case("nine", "9\n", "9\n");
    sandbox.judge(call).exits(0);
    assert_eq!(saved(&sandbox, "empty")[1], "");
}

#[test]
fn a_dash_stands_for_stdin() {
    let sandbox = sandbox();
    sandbox
        .shell(r#""$JUDGE" add-case 1 --input - --output out < in"#)
        .exits(0);
    assert_eq!(saved(&sandbox, "sample-1"), ["1 2\n\n 3\n", "6\n"]);
    sandbox
        .judge("add-case 1 --input - --output -")
        .refuses("and not both");
}
