//! What a command did, and assertions about it.

use std::process::Command;

pub fn run(command: &mut Command) -> Ran {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        code: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    fn all(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}", self.all());
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.all().contains(text),
            "expected {text:?} in\n{}",
            self.all()
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(
            !self.all().contains(text),
            "unexpected {text:?} in\n{}",
            self.all()
        );
        self
    }

    /// Status 2, nothing on stdout, and one line on stderr.
    #[track_caller]
    pub fn refuses(self, reason: &str) -> Self {
        assert_eq!(
            (&*self.stdout, self.stderr.lines().count()),
            ("", 1),
            "\n{}",
            self.all()
        );
        self.exits(2).says(reason)
    }

    /// The words of the report's row for a case or a problem.
    #[track_caller]
    pub fn row(&self, name: &str) -> Vec<&str> {
        let mut rows = self
            .stdout
            .lines()
            .map(|line| Vec::from_iter(line.split_whitespace()));
        let is_row = |words: &Vec<&str>| {
            words.get(1) == Some(&name)
                && (words[0] == "ran" || words[0].chars().all(|c| c.is_ascii_uppercase()))
        };
        rows.find(is_row)
            .unwrap_or_else(|| panic!("no row for {name} in\n{}", self.all()))
    }

    #[track_caller]
    pub fn gives(self, name: &str, verdict: &str) -> Self {
        assert_eq!(self.row(name)[0], verdict, "for {name} in\n{}", self.all());
        self
    }
}
