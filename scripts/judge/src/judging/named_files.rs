//! Runs for a problem that has files in place of stdin or stdout.

use crate::base::error::{Context, Result};
use crate::base::files::{folder_of, Scratch};
use crate::problem::settings::NamedFiles;
use crate::process::job::Job;
use std::fs;
use std::path::Path;

/// What a run gave, and the name of the output file if it should have written one, and did not.
pub type WithFiles<T> = (T, Option<String>);

/// If there are named files, `run` gets a new folder with the input in it, and its output file
/// then moves to `output`. So no earlier run's output can pass for this one's.
pub fn run_among<T>(
    files: &NamedFiles,
    input: &Path,
    output: &Path,
    run: impl FnOnce(Option<&Path>) -> Result<T>,
) -> Result<WithFiles<T>> {
    if !files.has_any() {
        return Ok((run(None)?, None));
    }
    let folder = Scratch::inside(folder_of(output))?;
    if let Some(name) = &files.input {
        fs::copy(input, folder.join(name)).cannot("copy", input)?;
    }
    let result = run(Some(&folder))?;
    let is_taken = |file: &Path| file.is_file() && fs::rename(file, output).is_ok();
    let name = files.output.clone();
    Ok((result, name.filter(|name| !is_taken(&folder.join(name)))))
}

/// Does what [`run_among`] does for a job, whose stdin is left as it is.
pub fn run_job<T>(
    files: &NamedFiles,
    input: &Path,
    job: &Job,
    run: impl FnOnce(&Job) -> Result<T>,
) -> Result<WithFiles<T>> {
    run_among(files, input, &job.output, |folder| {
        run(&Job {
            folder: folder.unwrap_or(&job.folder).to_owned(),
            ..job.clone()
        })
    })
}
