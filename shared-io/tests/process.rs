//! Stdin and stdout in real processes: `examples/calculator.rs` uses `run`, and `plain.rs` does not.
//!
//! These have no shortcut. The tool's `shortcuts` tests run bundles that have them.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{mpsc, OnceLock};
use std::time::Duration;

/// The folders of the examples, built with debug assertions and without.
fn folders() -> &'static [PathBuf; 2] {
    static FOLDERS: OnceLock<[PathBuf; 2]> = OnceLock::new();
    FOLDERS.get_or_init(|| {
        [true, false].map(|has_assertions| {
            let folder =
                Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("examples-{has_assertions}"));
            // Cargo would build the dev-dependencies twice more.
            let rustc = |arguments: &str| {
                let mut rustc = Command::new("rustc");
                rustc
                    .args([
                        "--edition=2021",
                        &format!("-Cdebug-assertions={has_assertions}"),
                    ])
                    .args(cfg!(feature = "simd").then_some(r#"--cfg=feature="simd""#))
                    .args(arguments.split(' '));
                assert!(rustc
                    .arg("-L")
                    .arg(&folder)
                    .arg("--out-dir")
                    .arg(&folder)
                    .status()
                    .unwrap()
                    .success());
            };
            rustc("--crate-type=lib --crate-name=shared_io src/lib.rs");
            rustc("--extern=shared_io examples/calculator.rs");
            rustc("--extern=shared_io examples/plain.rs");
            folder
        })
    })
}

/// Both examples, which know the same commands.
fn programs(has_assertions: bool) -> [PathBuf; 2] {
    ["calculator", "plain"].map(|name| folders()[usize::from(!has_assertions)].join(name))
}

/// The status, stdout and stderr of `plain`.
fn plain(input: &str) -> (Option<i32>, String, String) {
    finish(start(&programs(false)[1], input))
}

fn ending(status: i32, stdout: &str, stderr: &str) -> (Option<i32>, String, String) {
    (Some(status), stdout.to_owned(), stderr.to_owned())
}

fn start(program: &Path, input: &str) -> Child {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    child
}

fn finish(child: Child) -> (Option<i32>, String, String) {
    let output = child.wait_with_output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn answers_line_by_line_while_the_input_stays_open() {
    for program in [true, false].map(programs).concat() {
        let mut child = start(&program, "");
        let (mut stdin, stdout) = (
            child.stdin.take().unwrap(),
            BufReader::new(child.stdout.take().unwrap()),
        );
        let (sender, replies) = mpsc::channel();
        std::thread::spawn(move || {
            stdout
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        let mut ask = |question: &str| {
            stdin.write_all(question.as_bytes()).unwrap();
            replies.recv_timeout(Duration::from_secs(60))
        };
        for count in 0..100 {
            assert_eq!(
                ask(&format!("sum {count}{}\n", " 3".repeat(count))),
                Ok(format!("= {}", 3 * count))
            );
            assert_eq!(ask("echo\r\n안녕 세상\r\n").unwrap(), "안녕 세상");
        }
        assert_eq!(ask("quit\n"), Err(mpsc::RecvTimeoutError::Disconnected));
        assert_eq!(finish(child), (Some(0), String::new(), String::new()));
    }
}

#[test]
fn an_error_gives_one_line_and_status_1_after_the_output_so_far() {
    for program in [true, false].map(programs).concat() {
        assert_eq!(
            finish(start(&program, "sum 2\n1 5x 7\n")),
            ending(1, "= ", "line 2: expected i128, found \"5x\"\n")
        );
    }
}

#[test]
fn an_exit_loses_no_output() {
    let [calculator, plain] = programs(false);
    for (program, command) in [
        (&calculator, "exit"),
        (&calculator, "std-exit"),
        (&plain, "exit"),
    ] {
        let ended = finish(start(program, &format!("{command}\ncount 3\n")));
        assert_eq!(ended, ending(0, "bye\n", ""));
    }
}

#[test]
fn only_a_debug_build_warns_of_unread_tokens() {
    let warning = "warning: line 2: expected no more input, found \"42\"\n";
    for (has_assertions, stderr) in [(true, warning), (false, "")] {
        for program in programs(has_assertions) {
            let ended = finish(start(&program, "quit\n42\n"));
            assert_eq!(ended, ending(0, "", stderr));
        }
    }
}

#[test]
fn plain_input_takes_every_kind_from_an_untidy_file() {
    assert_eq!(
        plain("\u{feff}kinds 3 0 0.5\r\n10.0.0.1\r\n\r\n2 7 8\t0\u{a0}가b #. 1.2.3.4"),
        ending(
            0,
            "2 -1 1.5 10.0.0.1 [[7, 8], []] 가-b [35, 46] 1.2.3.4\n",
            ""
        )
    );
}

#[test]
fn plain_input_names_what_it_expected() {
    for (input, message) in [
        (
            "kinds 0",
            "line 1: expected a position counted from 1, found 0",
        ),
        ("kinds 1 1 x", "line 1: expected f64, found \"x\""),
        (
            "kinds 1 1 1\n1.2",
            "line 2: expected std::net::Ipv4Addr, found \"1.2\"",
        ),
        ("sum 128", "line 1: expected i8, found \"128\""),
        ("sum -1", "line 1: expected a count that fits a usize"),
        (
            "count\n",
            "line 2: expected u64, found the end of the input",
        ),
        (
            "echo",
            "line 1: expected a line, found the end of the input",
        ),
        ("\nnonsense", "line 2: unknown command"),
        ("person nobody", "line 1: expected somebody"),
        ("person\n?", "line 2: expected Person, found \"?\""),
        ("lists 3 1 2\nx", "line 2: expected i64, found \"x\""),
        (
            "lists 0 3 1 2\n0 0",
            "line 2: expected a position counted from 1, found 0",
        ),
    ] {
        let (status, _, stderr) = plain(input);
        assert!(
            status == Some(1) && stderr.ends_with(&format!("{message}\n")),
            "{stderr}"
        );
    }
}

#[test]
fn a_from_str_may_read() {
    assert_eq!(plain("person Kim 30\n"), ending(0, "Kim is 30\n", ""));
}

#[test]
fn a_list_has_room_for_its_count_and_no_more() {
    let list = |count: usize, token: &str| format!("{count} {}\n", token.repeat(count));
    let lists = [list(9000, "-2 "), list(5000, "3\n"), list(4097, "1 a ")].concat();
    assert_eq!(
        plain(&format!("lists {lists}")),
        ending(0, "(-18000, 10000) [9000, 5000, 4097]\n", "")
    );
}

#[test]
fn a_list_of_single_digits_agrees_with_std_whatever_token_is_among_them() {
    for odd in ["7", "10", "-1", "+1", "\n2", "3\t", ":", "/", "5\0"] {
        for place in 0..9 {
            let mut tokens = Vec::from_iter("31415926535897932".split_terminator("").skip(1));
            tokens[place] = odd;
            let input = format!(
                "lists {} {} 9 1 1 1 1 1 1 1 1 2 0\n",
                tokens.len(),
                tokens.join(" ")
            );
            let sum = tokens.iter().map(|token| token.trim().parse::<i64>());
            let (status, stdout, _) = plain(&input);
            match sum.sum::<Result<i64, _>>() {
                Ok(sum) => assert_eq!(stdout, format!("({sum}, 1) [17, 9, 0]\n"), "{input:?}"),
                Err(_) => assert_eq!(status, Some(1), "{input:?}"),
            }
        }
    }
}
