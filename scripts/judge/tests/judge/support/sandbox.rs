//! A temporary workspace.

use crate::support::ran::{run, Ran};
use judge::Scratch;
use std::ffi::OsString;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::{env, fs};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// Compiling takes most of a test's time, and optimising most of that.
pub const QUICK_BUILDS: &str = "[profile.release]\nopt-level = 0\n";

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .canonicalize()
        .unwrap()
}

pub fn real_rustc() -> PathBuf {
    Path::new(env!("CARGO")).with_file_name("rustc")
}

/// Every command asks for it, and rustc takes long to start.
fn real_version() -> &'static str {
    static VERSION: OnceLock<String> = OnceLock::new();
    VERSION.get_or_init(|| run(Command::new(real_rustc()).arg("-vV")).stdout)
}

pub struct Sandbox {
    pub root: PathBuf,
    /// What the actor does here.
    pub role: String,
    _scratch: Scratch,
}

impl Sandbox {
    /// Its path has a space and Hangul in it.
    pub fn empty() -> Self {
        let scratch = Scratch::new().unwrap();
        let root = scratch.join("작업 공간");
        fs::create_dir(&root).unwrap();
        Self {
            root,
            role: String::new(),
            _scratch: scratch,
        }
    }

    /// A workspace of `boj-*` crates, with none in it yet.
    pub fn workspace() -> Self {
        let sandbox = Self::empty();
        sandbox.write(
            "Cargo.toml",
            format!("[workspace]\nresolver = '2'\nmembers = ['boj-*']\n{QUICK_BUILDS}"),
        );
        sandbox
    }

    /// The same with `boj-1`, for a test of how that is compiled. Any other is quicker with [`Self::acting`].
    pub fn with_problem(settings: &str, source: &str) -> Self {
        let sandbox = Self::workspace();
        sandbox.problem("boj-1", settings, source);
        sandbox
    }

    /// This repository's manifest, and these of its problems. `shared-io` is built already.
    pub fn like_repository(problems: &[&str]) -> Self {
        Self::unbuilt_like_repository(problems).with_builds()
    }

    /// `shared-io` and the kit stay in the repository, so that their builds fit every sandbox.
    pub fn unbuilt_like_repository(problems: &[&str]) -> Self {
        let sandbox = Self::empty();
        let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
        let manifest = manifest
            .replace(", \"scripts/judge\", \"scripts/kit\"", "")
            .replace(
                "path = \"",
                &format!("path = \"{}/", repository().display()),
            )
            .replace(
                "[profile.test.package.judge]",
                "[profile.unused]\ninherits = 'test'",
            )
            // Optimising the library would take most of a test that calls plain cargo.
            .replace(
                "[profile.dev.package.shared-io]",
                "[profile.also-unused]\ninherits = 'dev'",
            );
        sandbox.write("Cargo.toml", manifest + QUICK_BUILDS);
        // Cargo refuses a pattern of members that matches nothing.
        sandbox.write("no-problem/Cargo.toml", package("no-problem"));
        sandbox.write("no-problem/src/lib.rs", "");
        for folder in problems {
            sandbox.copy_in(Path::new(folder));
        }
        sandbox
    }

    pub fn copy_in(&self, relative: &Path) {
        match fs::read_dir(repository().join(relative)) {
            Ok(entries) => {
                entries.for_each(|entry| self.copy_in(&relative.join(entry.unwrap().file_name())))
            }
            Err(_) => {
                fs::create_dir_all(self.root.join(relative).parent().unwrap()).unwrap();
                fs::copy(repository().join(relative), self.root.join(relative)).unwrap();
            }
        }
    }

    pub fn problem(&self, name: &str, settings: &str, source: &str) {
        let manifest = format!("{}\n[package.metadata.judge]\n{settings}\n", package(name));
        self.write(&format!("{name}/Cargo.toml"), manifest);
        self.write(&format!("{name}/src/main.rs"), source);
    }

    /// A case of `boj-1`.
    pub fn case(&self, name: &str, input: &str, answer: &str) {
        self.write(&format!("testdata/boj-1/{name}.in"), input);
        self.write(&format!("testdata/boj-1/{name}.out"), answer);
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// Writes the files of a text in which each starts with a line `=== PATH`.
    pub fn unpack(&self, files: &str) {
        for file in files.split("=== ").skip(1) {
            let (path, content) = file.split_once('\n').unwrap();
            self.write(path, content.trim_end_matches(' '));
        }
    }

    pub fn script(&self, file: &str, body: &str) {
        // Another test's child could inherit a file that is open for writing, which cannot be run. `cp` has no such child.
        self.write("script.draft", format!("#!/bin/sh\n{body}\n"));
        fs::create_dir_all(self.root.join(file).parent().unwrap()).unwrap();
        run(self.command("cp").args(["script.draft", file])).exits(0);
        fs::set_permissions(self.root.join(file), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} lacks {old:?}");
        self.write(file, text.replace(old, new));
    }

    pub fn has(&self, file: &str) -> bool {
        self.root.join(file).exists()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(&self.root)
            .stdin(Stdio::null())
            .env("PATH", self.path())
            .env("ROLE", &self.role)
            .env("REAL_RUSTC", real_rustc())
            .env("REAL_VERSION", real_version())
            .env(
                "BUNDLE_CACHE",
                concat!(env!("CARGO_TARGET_TMPDIR"), "/bundle"),
            )
            // No test uses the network, and cargo would spend a third of its start on reading certificates.
            .env("SSL_CERT_FILE", "/dev/null")
            .env_remove("RUST_BACKTRACE")
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("NO_COLOR");
        command
    }

    /// Programs in `bin/` come first, and then the toolchain's own, which start faster than rustup's.
    fn path(&self) -> OsString {
        let first = [
            self.root.join("bin"),
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/judge/quick/bin"),
            Path::new(env!("CARGO")).with_file_name(""),
        ];
        let usual = env::var_os("PATH").unwrap();
        env::join_paths(first.into_iter().chain(env::split_paths(&usual))).unwrap()
    }

    #[track_caller]
    pub fn shell(&self, line: &str) -> Ran {
        run(self.command("sh").args(["-c", line]).env("JUDGE", JUDGE))
    }

    /// The arguments are split at spaces.
    pub fn judge(&self, arguments: &str) -> Ran {
        run(self.command(JUDGE).args(arguments.split(' ')))
    }

    pub fn cargo(&self, arguments: &str) -> Ran {
        run(self.command(env!("CARGO")).args(arguments.split(' ')))
    }

    /// Runs a shell command on a terminal. Both streams come back as stdout.
    pub fn on_terminal(&self, command: &str) -> Ran {
        self.on_terminal_after("", command, "")
    }

    /// The keys are typed once the prompt shows.
    pub fn on_terminal_after(&self, prompt: &str, command: &str, keys: &str) -> Ran {
        self.write("screen", "");
        self.write("keys", keys);
        let script = match cfg!(target_os = "macos") {
            true => r#"script -q /dev/null sh -c "$0""#,
            false => r#"script -qec "$0" /dev/null"#,
        };
        // The keys' pipe stays open until the command ends, as a keyboard does.
        let typist = r#"until [ -e done ] || grep -q "$1" screen; do sleep 0.02; done; cat keys; until [ -e done ]; do sleep 0.02; done"#;
        let line =
            format!("({typist}) | ({script} > screen; s=$?; cat screen; touch done; exit $s)");
        let _ = fs::remove_file(self.root.join("done"));
        run(self
            .command("sh")
            .args(["-c", &line, command, prompt])
            .env("JUDGE", JUDGE)
            .env("TERM", "xterm")
            .env("SHELL", "/bin/sh"))
    }
}

pub fn package(name: &str) -> String {
    format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n")
}

/// Prints its input.
pub const ECHO: &str =
    "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()); }";

/// Adds two numbers.
pub const ADD: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|n| n.parse().unwrap()).collect();
    println!(\"{}\", numbers[0] + numbers[1]);
}
";

/// Says so, past the capture of a test's output.
pub fn skip(reason: &str) {
    let test = std::thread::current();
    let _ = writeln!(
        std::io::stderr(),
        "SKIPPED {}: {reason}",
        test.name().unwrap()
    );
}

pub fn is_installed(program: &str) -> bool {
    let is_there = Command::new(program).arg("--version").output().is_ok();
    if !is_there {
        skip(&format!("there is no {program}"));
    }
    is_there
}
