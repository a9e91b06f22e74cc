//! The files of a new problem, from our templates or from the user's in `scripts/template/`.

use super::judges::{Judge, Stack, FIRST_TO_CHECK_CFG, FIRST_WITH_2024};
use super::lookup::Problem;
use super::manifest::{Manifest, JUDGE_TABLE};
use super::name::Name;
use crate::base::error::{Context, Result};
use crate::base::text::{escape, shorten};
use std::io::ErrorKind;
use std::path::Path;

/// What Linux gives a program unless the judge asks for more.
const USUAL_STACK_MB: &str = "8";
const MAIN: &str = include_str!("../../templates/main.rs");

/// What is known of a problem that is about to be started.
pub struct Description {
    pub name: Name,
    pub title: Option<String>,
    pub url: Option<String>,
    /// The limits and file names that were given, each with its key and its value in TOML.
    pub settings: Vec<(&'static str, String)>,
}

impl Description {
    /// Gives the first line of its files. The title is escaped, so that a line end in it cannot end the
    /// comment.
    pub fn heading(&self) -> String {
        match &self.title {
            Some(title) => format!("{}, {}", self.name.label(), one_line(title)),
            None => self.name.label(),
        }
    }
}

pub struct Draft {
    /// Each file's path in the crate, and its content.
    pub files: [(&'static str, String); 3],
    /// This says why the problem is not built as its judge builds it.
    pub warning: Option<String>,
}

/// `installed` is the N of this machine's Rust 1.N.
pub fn draft(workspace_root: &Path, problem: &Description, installed: u32) -> Result<Draft> {
    let ours = include_str!("../../templates/manifest.toml");
    let mut manifest = Manifest::parse(&template(workspace_root, "Cargo.toml", ours)?);
    manifest.set("package", "name", &format!("\"{}\"", problem.name.as_str()));
    manifest.add_table(JUDGE_TABLE);
    let judge = Judge::of(problem.name.as_str());
    match judge.map_or(Stack::Unknown, |judge| judge.stack) {
        Stack::AllMemory => manifest.remove("stack-limit-mb"),
        Stack::Megabytes(size) => manifest.set(JUDGE_TABLE, "stack-limit-mb", &size.to_string()),
        Stack::Unknown if manifest.has_key("stack-limit-mb") => {}
        Stack::Unknown => manifest.set(JUDGE_TABLE, "stack-limit-mb", USUAL_STACK_MB),
    }
    if judge.is_some_and(|judge| judge.compares_tokens) && !manifest.has_key("compare") {
        manifest.set(JUDGE_TABLE, "compare", "\"tokens\"");
    }
    for (key, value) in problem.settings.iter().rev() {
        manifest.set(JUDGE_TABLE, key, value);
    }
    manifest.set("dev-dependencies", "judge", "{ workspace = true }");
    if !manifest.has_key("shared-io") {
        // The stress test uses `shared_io::join`.
        manifest.set("dev-dependencies", "shared-io", "{ workspace = true }");
    }
    let has_lints = manifest
        .lines
        .iter()
        .any(|line| line.starts_with("[lints") || line.starts_with("lints"));
    if let Some(cfg) = judge.and_then(|judge| judge.cfg) {
        if !has_lints && installed >= FIRST_TO_CHECK_CFG {
            let known = format!(r#"{{ level = "warn", check-cfg = ["cfg({cfg})"] }}"#);
            manifest.set("lints.rust", "unexpected_cfgs", &known);
        }
    }
    let warning = judge.and_then(|judge| set_rust(&mut manifest, judge, installed));

    let (title, boj_number) = (problem.heading(), problem.name.boj_number());
    let url = problem
        .url
        .as_deref()
        .map(percent_encoded)
        .or(boj_number.map(|number| format!("https://www.acmicpc.net/problem/{number}")));
    let link = url.map_or(String::new(), |url| format!("//! <{url}>\n"));
    let main = template(workspace_root, "main.rs", MAIN)?;
    let stress = include_str!("../../templates/stress.rs").replace("@NAME@", problem.name.short());
    let files = [
        ("Cargo.toml", format!("# {title}\n{}", manifest.text())),
        ("src/main.rs", format!("//! {title}\n{link}\n{main}")),
        ("tests/stress.rs", stress),
    ];
    Ok(Draft { files, warning })
}

/// Gives the user's template of this name, or else ours.
fn template(workspace_root: &Path, name: &str, ours: &str) -> Result<String> {
    let file = workspace_root.join("scripts/template").join(name);
    match std::fs::read_to_string(&file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(ours.to_owned()),
        text => Ok(text
            .cannot("read", file)?
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")),
    }
}

/// Says whether the solution is still the template, but for its heading and its white space.
pub fn is_untouched(problem: &Problem) -> bool {
    let code = |text: String| {
        let lines = text.lines().filter(|line| !line.contains("//!"));
        String::from_iter(lines.flat_map(str::split_whitespace))
    };
    let source = std::fs::read_to_string(problem.package.folder().join("src/main.rs"));
    let template = template(&problem.workspace.root, "main.rs", MAIN);
    problem.is_main() && source.is_ok_and(|source| template.map(code).ok() == Some(code(source)))
}

/// Gives a warning if the installed Rust is too old for the judge's own values.
fn set_rust(manifest: &mut Manifest, judge: Judge, installed: u32) -> Option<String> {
    let edition = match installed < FIRST_WITH_2024 {
        true => "2021",
        false => judge.edition,
    };
    manifest.remove("edition");
    manifest.remove("rust-version");
    if let Some(minor) = judge.rust {
        let version = format!("\"1.{}\"", minor.min(installed));
        manifest.set("package", "rust-version", &version);
    }
    manifest.set("package", "edition", &format!("\"{edition}\""));
    let rust = judge.rust.map(|minor| format!("Rust 1.{minor} and "));
    (edition != judge.edition || judge.rust > Some(installed)).then(|| format!(
        "its judge has {}edition {}, but yours is older, so it has what yours can build; update Rust, and then its Cargo.toml",
        rust.unwrap_or_default(),
        judge.edition
    ))
}

pub fn one_line(title: &str) -> String {
    escape(&shorten(title, 200)).trim().to_owned()
}

/// Gives the title that the crate in `folder` was started for, going by its files' first lines.
pub fn title_in(folder: &Path, name: &Name) -> Option<String> {
    let of_file = |(file, comment): (&str, &str)| {
        let text = std::fs::read_to_string(folder.join(file)).ok()?;
        let heading = text.trim_start_matches('\u{feff}').lines().next()?;
        let title = heading.strip_prefix(&format!("{comment} {}, ", name.label()))?;
        Some(title.trim().to_owned())
    };
    let mut files = [("Cargo.toml", "#"), ("src/main.rs", "//!")].into_iter();
    files.find_map(of_file)
}

fn percent_encoded(url: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_graphic() && !b"<>\"`\\".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    url.bytes().map(encode).collect()
}
