//! `new --listen`, over a real loopback socket.

use crate::support::processes::Background;
use crate::support::sandbox::Sandbox;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};

const JSON: &str = "Content-Type: application/json\r\n";
const PAGE: &str = "https://www.acmicpc.net/problem/1008";
const SAMPLE: &str = r#"{"input": "1 2\n", "output": "3\n"}"#;

struct Listening<'a> {
    judge: Background<'a>,
    port: u16,
}

impl<'a> Listening<'a> {
    fn start(sandbox: &'a Sandbox) -> Self {
        let mut judge = Background::start(sandbox, "new --listen --port 0");
        let greeting = judge.until("Listening on port ").stdout;
        let port = greeting.split([' ', '.']).nth(3).unwrap().parse().unwrap();
        Self { judge, port }
    }

    fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn send(&self, headers: &str, body: &str) -> u16 {
        status(self.open(&format!(
            "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        )))
    }

    #[track_caller]
    fn click(&self, body: &str) {
        assert_eq!(
            self.send(&format!("Origin: chrome-extension://abc\r\n{JSON}"), body),
            200
        );
    }
}

fn status(stream: TcpStream) -> u16 {
    io::read_to_string(stream).unwrap()[9..12].parse().unwrap()
}

/// `title` and `url` are in JSON's spelling, and `more` holds further fields.
fn problem(title: &str, url: &str, tests: &str, more: &str) -> String {
    format!(
        r#"{{"name": "{title}", "url": "{url}", "timeLimit": 2500, "memoryLimit": 512, {more} "tests": [{tests}]}}"#
    )
}

#[test]
fn a_click_gives_a_crate_with_its_limits_title_link_and_samples() {
    let sandbox = Sandbox::like_repository(&[]);
    let mut server = Listening::start(&sandbox);
    server.click(&problem(
        r"\uacc4\ub2e8",
        PAGE,
        r#"{"input": "2\r\n3\u00a04 \r\n", "output": "3 4"}"#,
        "",
    ));
    server.judge.until("boj-1008/src/main.rs  new, 1 sample");
    assert!(sandbox
        .read("boj-1008/src/main.rs")
        .starts_with(&format!("//! BOJ 1008, 계단\n//! <{PAGE}>\n")));
    assert!(sandbox
        .read("boj-1008/Cargo.toml")
        .contains("edition = \"2024\"\nrust-version = \"1."));
    assert_eq!(
        ["in", "out"].map(|end| sandbox.read(&format!("testdata/boj-1008/sample-1.{end}"))),
        ["2\n3 4 \n", "3 4\n"]
    );
    sandbox
        .judge("check 1008")
        .exits(0)
        .says("boj-1008: 2500 ms, 512 MB");
    assert_eq!(
        sandbox
            .read("boj-1008/Cargo.toml")
            .matches("limit-m")
            .count(),
        2
    );
}

#[test]
fn a_contest_arrives_as_requests_at_once() {
    let sandbox = Sandbox::like_repository(&[]);
    let server = &Listening::start(&sandbox);
    std::thread::scope(|scope| {
        for letter in ["A", "B", "C1", "C2"] {
            let url = format!("https://codeforces.com/contest/954/problem/{letter}");
            scope.spawn(move || {
                server.click(&problem(
                    letter,
                    &url,
                    SAMPLE,
                    r#""batch": {"id": "x", "size": 4},"#,
                ))
            });
        }
    });
    assert_eq!(
        sandbox.list("testdata"),
        ["cf-954a", "cf-954b", "cf-954c1", "cf-954c2"]
    );
    sandbox
        .cargo("metadata --no-deps --format-version=1")
        .exits(0)
        .says("cf-954c2");
}

#[test]
fn a_second_click_adds_only_new_samples() {
    let sandbox = Sandbox::like_repository(&[]);
    let mut server = Listening::start(&sandbox);
    server.click(&problem("A", PAGE, SAMPLE, ""));
    sandbox.write("boj-1008/src/main.rs", "mine");
    server.click(&problem(
        "A",
        "https://boj.kr/1008",
        &format!(r#"{{"input": "5", "output": "6"}}, {SAMPLE}"#),
        "",
    ));
    server.judge.until("there already, 1 new sample");
    assert_eq!(sandbox.read("boj-1008/src/main.rs"), "mine");
    assert_eq!(
        (
            sandbox.list("testdata/boj-1008").len(),
            sandbox.read("testdata/boj-1008/sample-2.in")
        ),
        (4, "5\n".into())
    );
}

#[test]
fn a_click_fills_in_what_is_missing_and_reports_what_differs() {
    let sandbox = Sandbox::like_repository(&[]);
    sandbox.judge("new 1008 --time-limit-ms 700").exits(0);
    sandbox.edit("boj-1008/Cargo.toml", "\n", "\r\n");
    let mut server = Listening::start(&sandbox);
    let file = r#""input": {"type": "file", "fileName": "a.in"},"#;
    server.click(&problem("A", PAGE, SAMPLE, file));
    server
        .judge
        .until("set input-file = \"a.in\"")
        .says("the page has time-limit-ms = 2500, and its Cargo.toml has 700, which stays")
        .says("set memory-limit-mb = 512");
    sandbox
        .judge("check 1008")
        .says("boj-1008: 700 ms, 512 MB\n")
        .says("this problem's input is the file a.in");
}

#[test]
fn the_first_click_gives_a_crate_its_title() {
    let (sandbox, page) = (Sandbox::like_repository(&[]), "https://a.org/contest/7");
    sandbox.judge(&format!("new {page}")).exits(0);
    let server = Listening::start(&sandbox);
    for (title, problems) in [("Apples", 1), ("Pears", 2), ("Apples", 2)] {
        server.click(&problem(title, page, SAMPLE, ""));
        assert_eq!(sandbox.list("testdata").len(), problems);
    }
}

#[test]
fn what_a_click_cannot_do_is_said() {
    let sandbox = Sandbox::like_repository(&[]);
    let mut server = Listening::start(&sandbox);
    server.click(&problem(
        "A",
        "https://boj.kr/1",
        SAMPLE,
        r#""interactive": true,"#,
    ));
    server
        .judge
        .until("set `interactor`")
        .says("boj-1/src/main.rs  new, 1 sample");
    assert_eq!(
        sandbox.list("boj-1/dialogues"),
        ["sample-1.in", "sample-1.out"]
    );
    assert!(sandbox.list("testdata/boj-1").is_empty());
    sandbox
        .judge("check 1")
        .exits(2)
        .says("set `interactor`")
        .says("scripts/bundle.sh boj-1 --copy");
    server.click(&problem("B", "https://boj.kr/2", "", ""));
    server
        .judge
        .until("it has no samples: add a case with scripts/add-case.sh 2");
    server.click(&problem(
        "C",
        "https://boj.kr/3",
        SAMPLE,
        r#""input": {"type": "file", "fileName": "cow.in"},"#,
    ));
    server.judge.until("it has to read the file \"cow.in\"");
    let manifest = sandbox.read("boj-3/Cargo.toml");
    assert!(
        manifest.contains("\ninput-file = \"cow.in\"\n") && !manifest.contains("\noutput-file")
    );
    let path = r#""output": {"type": "file", "fileName": "../cow.out"},"#;
    server.click(&problem("D", "https://boj.kr/4", SAMPLE, path));
    server.judge.until("set `output-file`");
    assert!(!sandbox.read("boj-4/Cargo.toml").contains("cow"));
}

#[test]
fn refusals_create_nothing_and_the_server_goes_on() {
    let sandbox = Sandbox::like_repository(&[]);
    let (server, good) = (Listening::start(&sandbox), problem("A", PAGE, SAMPLE, ""));
    for (headers, body, expected) in [
        (
            &*format!("Origin: https://example.org\r\n{JSON}"),
            &*good,
            403,
        ),
        (&format!("origin: HTTP://localhost\r\n{JSON}"), &good, 403),
        (&format!("Origin: null\r\n{JSON}"), &good, 403),
        ("Content-Type: text/plain\r\n", &good, 415),
        ("", &good, 415),
        (JSON, "{", 400),
        (JSON, &"[".repeat(100_000), 400),
        (JSON, &problem("A", "file:///a/b", SAMPLE, ""), 400),
    ] {
        assert_eq!(server.send(headers, body), expected, "{headers}");
    }
    assert_eq!(status(server.open("GET / HTTP/1.1\r\n\r\n")), 405);
    assert_eq!(
        status(server.open(&format!(
            "POST / HTTP/1.1\r\n{JSON}Content-Length: 8388609\r\n\r\n"
        ))),
        413
    );
    assert!(!sandbox.has("testdata"));
    server.click(&good);
}

#[test]
fn a_sender_that_stalls_is_dropped_and_holds_up_no_other() {
    let sandbox = Sandbox::like_repository(&[]);
    let server = Listening::start(&sandbox);
    let stalled = server.open(&format!(
        "POST / HTTP/1.1\r\n{JSON}Content-Length: 9\r\n\r\n{{"
    ));
    server.click(&problem("A", PAGE, SAMPLE, ""));
    assert_eq!(status(stalled), 408);
}

#[test]
fn hostile_titles_and_addresses_stay_text() {
    let sandbox = Sandbox::like_repository(&[]);
    let server = Listening::start(&sandbox);
    let text =
        r#"../../x\"\n[dependencies]\nevil = 1\r*/ compile_error!(); \u001b[2J\u202e$(touch run)"#;
    let file = format!(r#""input": {{"type": "file", "fileName": "{text}"}},"#);
    server.click(&problem(
        text,
        &format!("https://example.org/../../{text}"),
        SAMPLE,
        &file,
    ));
    server
        .judge
        .interrupt()
        .says("new, 1 sample")
        .never_says("\x1b")
        .never_says("\u{202e}");
    let name = &sandbox.list("testdata")[0];
    assert_eq!(
        sandbox.list(""),
        [
            ".log",
            "Cargo.toml",
            name,
            "no-problem",
            "target",
            "testdata"
        ]
    );
    assert_eq!(sandbox.list(".."), ["작업 공간"]);
    let manifest = sandbox.read(&format!("{name}/Cargo.toml"));
    let (heading, rest) = manifest.split_once('\n').unwrap();
    assert!(
        heading.starts_with("# ") && !rest.contains("evil"),
        "{manifest}"
    );
    sandbox
        .cargo(&format!("check --package {name}"))
        .exits(0)
        .never_says("warning");
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Sandbox::like_repository(&[])
        .judge(&format!("new --listen --port {port}"))
        .refuses(&format!("port {port} is taken"));
}

#[test]
fn where_the_address_tells_no_problem_the_title_does() {
    let sandbox = Sandbox::like_repository(&[]);
    let server = Listening::start(&sandbox);
    for (title, page) in [
        ("A. One", "954/problems"),
        ("B. Two", "954/problems"),
        ("A. Three", "1/problem/0"),
    ] {
        let url = format!("https://codeforces.com/contest/{page}");
        server.click(&problem(title, &url, SAMPLE, ""));
    }
    assert_eq!(sandbox.list("testdata"), ["cf-1a", "cf-954a", "cf-954b"]);
}

#[test]
fn tasks_with_different_titles_are_different_problems_on_any_host() {
    let sandbox = Sandbox::like_repository(&[]);
    let server = Listening::start(&sandbox);
    let pages = [
        "",
        "https://judge.example/round/1",
        "https://codeforc.es/contest/5/problems",
    ];
    // The second round finds each crate again, although its solution has been replaced.
    for _ in 0..2 {
        for url in pages {
            for title in ["A. 하나", "B. 둘"] {
                server.click(&problem(title, url, SAMPLE, ""));
            }
        }
        let names = sandbox.list("testdata");
        assert_eq!(
            (names.len(), &names[..2]),
            (6, &["cf-5a".to_owned(), "cf-5b".to_owned()][..])
        );
        for name in names {
            sandbox.write(&format!("{name}/src/main.rs"), "fn main() {}");
        }
    }
}
