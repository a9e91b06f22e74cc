use super::call::{Call, Command};
use crate::base::error::{Context, Error, Result, Status};
use crate::base::files::{create_folder, folder_of, Scratch};
use crate::base::text::escape;
use crate::base::text::shown;
use crate::problem::settings::{DEFAULT_MEMORY_MB, DEFAULT_TIME_MS, MEMORY_MB, TIME_MS};
use crate::problem::workspace::Workspace;
use crate::process::interrupt::Deferral;
use crate::report::terminal::say;
use std::fs;
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "new",
    summary: "Start a problem: its crate, and a folder for its cases",
    synopsis: "NUMBER [--time-limit-ms N] [--memory-limit-mb N]",
    help: "  NUMBER               the problem's number, such as 1000
  --time-limit-ms N    its time limit (default 1000)
  --memory-limit-mb N  its memory limit (default 128)",
    operands: 1..=1,
    options: &["--time-limit-ms", "--memory-limit-mb"],
    switches: &[],
    run,
};

const TEMPLATES: [(&str, &str); 4] = [
    ("Cargo.toml", include_str!("../../templates/manifest.toml")),
    ("README.md", include_str!("../../templates/README.md")),
    ("src/main.rs", include_str!("../../templates/main.rs")),
    ("tests/stress.rs", include_str!("../../templates/stress.rs")),
];

fn run(call: &Call) -> Result<Status> {
    let number = problem_number(&call.operands[0].to_string_lossy())?;
    let time = call
        .number("--time-limit-ms", TIME_MS)?
        .unwrap_or(DEFAULT_TIME_MS);
    let memory = call
        .number("--memory-limit-mb", MEMORY_MB)?
        .unwrap_or(DEFAULT_MEMORY_MB);
    let workspace = call.workspace()?;
    let name = format!("boj-{number}");
    let (folder, testdata) = (
        workspace.root.join(&name),
        workspace.root.join("testdata").join(&name),
    );
    if folder.symlink_metadata().is_ok() || workspace.named(&name).is_some() {
        return Err(Error::setup(format!("{name} already exists")));
    }

    // A `boj-*` folder without a manifest stops cargo, so the crate appears in one rename.
    let _deferral = Deferral::new();
    let scratch = Scratch::inside(&workspace.root)?;
    let draft = scratch.join("crate");
    for (path, template) in TEMPLATES {
        let values = [("@NUMBER@", number), ("@TIME@", time), ("@MEMORY@", memory)];
        let text = values
            .iter()
            .fold(template.to_owned(), |text, (key, value)| {
                text.replace(key, &value.to_string())
            });
        create_folder(folder_of(&draft.join(path)))?;
        fs::write(draft.join(path), text).cannot("write", folder.join(path))?;
    }
    fs::rename(&draft, &folder).cannot("create", &folder)?;
    if let Err(error) =
        verify_member(&workspace.root, &name).and_then(|()| create_folder(&testdata))
    {
        fs::rename(&folder, &draft).cannot("remove", &folder)?;
        return Err(error);
    }
    say(format!(
        "Created {} and {}. Next:\n  \
         1. write the solution in {}\n  \
         2. scripts/add-case.sh {number}\n  \
         3. scripts/check.sh {number}",
        shown(&folder),
        shown(testdata),
        shown(folder.join("src/main.rs")),
    ));
    Ok(Status::Passed)
}

fn problem_number(argument: &str) -> Result<u64> {
    let digits = argument.strip_prefix("boj-").unwrap_or(argument);
    let number = digits
        .parse::<u32>()
        .ok()
        .filter(|_| !digits.starts_with(['0', '+']));
    let refusal = || {
        Error::setup(format!(
            "expected a problem number such as 1000, found \"{}\"",
            escape(argument)
        ))
    };
    number.map(u64::from).ok_or_else(refusal)
}

fn verify_member(root: &Path, name: &str) -> Result<()> {
    let workspace = Workspace::around(root)
        .map_err(|error| Error::setup(format!("this workspace cannot take {name}: {error}")))?;
    let unlisted = || {
        Error::setup(format!(
            "this workspace cannot take {name}: its `members` lack \"boj-*\""
        ))
    };
    workspace.named(name).map(drop).ok_or_else(unlisted)
}
