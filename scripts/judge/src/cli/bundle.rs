use super::call::{Call, Command};
use super::clipboard;
use crate::base::error::{Context, Error, Result, Status};
use crate::base::files::{self, is_same_file};
use crate::base::terminal::note;
use crate::base::text::{shown, with_commas};
use crate::bundle::steps::{is_bundle, Bundle, Unused};
use crate::compile::cache::BuildCache;
use crate::process::interrupt;
use crate::submit::submission::Submission;
use std::io::{self, Write};
use std::path::Path;

pub const COMMAND: Command = Command {
    name: "bundle",
    summary: "Print a solution and its libraries as one file that compiles",
    synopsis: "[PROBLEM] [-o FILE] [--copy] [--keep-unused] [--sizes]",
    help: "  PROBLEM        2579, 1903a, cf-1903a, or a path into a crate of any workspace (default: the current folder)
  -o FILE        write it to FILE instead, which has to be new, empty or an earlier bundle
  --copy         put it on the clipboard instead
  --keep-unused  keep the library code that the solution cannot reach
  --sizes        list the bytes of each library module that is kept, on stderr",
    max_operands: 1,
    options: &["-o"],
    switches: &["--copy", "--keep-unused", "--sizes"],
    run,
};

fn run(call: &Call) -> Result<Status> {
    let problem = call.problem()?;
    if let Some(file) = problem
        .solution_file
        .as_ref()
        .filter(|file| file.extension() != Some("rs".as_ref()))
    {
        return Err(Error::setup(format!(
            "{} is no Rust file, so it has no bundle; paste it as it is",
            shown(file)
        )));
    }
    let unused = if call.has("--keep-unused") {
        Unused::Keep
    } else {
        Unused::Drop
    };
    let submission = Submission::of(&problem, unused, &BuildCache::of(&problem.workspace)?)?;
    let bundle = &submission.bundle;
    let mut summary = format!(
        "{}: {} bytes",
        problem.label(),
        with_commas(bundle.text.len() as u64)
    );
    // Copying comes first, so that its failure leaves the file as it was.
    if call.has("--copy") {
        summary += &format!(
            ", copied with {}",
            clipboard::copy(&bundle.text, "use -o FILE")?
        );
    }
    let is_stdout = |file: &Path| is_same_file(file, Path::new("/dev/stdout"));
    if let Some(file) = call.path("-o").filter(|file| !is_stdout(file)) {
        write_file(file, bundle)?;
        summary += &format!(", written to {}", shown(file));
    } else if call.has("-o") || !call.has("--copy") {
        match io::stdout().write_all(bundle.text.as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            written => written.cannot("write", "the bundle")?,
        }
    }
    bundle
        .warnings
        .iter()
        .for_each(|warning| note(format!("warning: {warning}")));
    bundle.shortcuts.note.iter().for_each(note);
    if call.has("--sizes") {
        for (bytes, module) in &bundle.sizes {
            note(format!("{:>9}  {module}", with_commas(*bytes as u64)));
        }
    }
    if let Some(language) = submission.language_for(&problem) {
        note(format!("submit as {language}"));
    }
    note(summary);
    Ok(Status::Passed)
}

fn write_file(file: &Path, bundle: &Bundle) -> Result<()> {
    let refusal = |why| Err(Error::setup(format!("{} {why}", shown(file))));
    if bundle.inputs.files().any(|input| is_same_file(input, file)) {
        return refusal("is one of the bundle's own sources; name another file");
    }
    // A pipe or a device has to be written to, and not replaced.
    if file.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(file, &bundle.text).cannot("write", file);
    }
    if file.exists() {
        let old = files::read(file)?;
        if !old.is_empty() && !is_bundle(&old) {
            return refusal(
                "exists, and does not end as a bundle does; name another file, or delete it first",
            );
        }
    }
    let _uninterrupted = interrupt::postpone();
    let real = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    files::replace(&real, bundle.text.as_bytes())
}
