//! `run` in a real process: `examples/calculator.rs`.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{mpsc, OnceLock};
use std::time::Duration;

/// The example, built with debug assertions and without.
fn programs() -> &'static [PathBuf; 2] {
    static PROGRAMS: OnceLock<[PathBuf; 2]> = OnceLock::new();
    PROGRAMS.get_or_init(|| {
        [true, false].map(|has_assertions| {
            let folder =
                Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("calculator-{has_assertions}"));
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
            folder.join("calculator")
        })
    })
}

fn start(program: &Path, stdout: impl Into<Stdio>, input: &str) -> Child {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(stdout)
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
    for program in programs() {
        let mut child = start(program, Stdio::piped(), "");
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
    let ended = finish(start(&programs()[1], Stdio::piped(), "sum 2\n1 5x\n"));
    assert_eq!(
        ended,
        (
            Some(1),
            "= ".to_owned(),
            "line 2: expected i128, found \"5x\"\n".to_owned()
        )
    );
}

#[test]
fn exit_flushes_and_ends_the_program() {
    let ended = finish(start(&programs()[1], Stdio::piped(), "exit\ncount 3\n"));
    assert_eq!(ended, (Some(0), "bye\n".to_owned(), String::new()));
}

#[test]
fn only_a_debug_build_warns_of_unread_tokens() {
    let [debug, release] =
        [0, 1].map(|index| finish(start(&programs()[index], Stdio::piped(), "quit\n42\n")));
    assert_eq!(
        debug,
        (
            Some(0),
            String::new(),
            "warning: line 2: expected no more input, found \"42\"\n".to_owned()
        )
    );
    assert_eq!(release, (Some(0), String::new(), String::new()));
}

#[test]
fn a_closed_pipe_ends_an_endless_print_quietly() {
    let mut child = start(
        &programs()[1],
        Stdio::piped(),
        &format!("count {}\n", u64::MAX),
    );
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 10])
        .unwrap();
    assert_eq!(finish(child), (Some(0), String::new(), String::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_gives_a_message_and_status_1() {
    let full_disk = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let (status, _, stderr) = finish(start(&programs()[1], full_disk, "count 3\n"));
    assert_eq!((status, stderr.lines().count()), (Some(1), 1));
    assert!(stderr.starts_with("cannot write the output: "), "{stderr}");
}
