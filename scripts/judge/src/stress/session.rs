//! All that `stress.sh` does for one problem: builds, hunts, and saves what is found.

use super::finding::{Ending, Example, Finding, Records};
use super::outside::OutsideHunt;
use super::request::Request;
use crate::base::error::{Context, Error, Result, Status};
use crate::base::files::{absolute, create_folder, folder_of, write_anew, Scratch};
use crate::base::text::{shell_word, shown, with_commas};
use crate::bundle::load::graph::Graph;
use crate::bundle::steps::Unused;
use crate::compile::cache::Builds;
use crate::judging::grader::Grader;
use crate::judging::helper::Helper;
use crate::judging::trial::BuiltSolution;
use crate::problem::cases;
use crate::problem::lookup::Problem;
use crate::process::launcher::this_program;
use crate::process::limits::{ending, MB, TICK};
use crate::process::{interrupt, sys, tool};
use crate::report::terminal::{note, say, say_coloured, Colour, Progress};
use crate::submit::checked_build::Cargo;
use crate::submit::submission::{Submission, Twin};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub struct Session<'a> {
    pub problem: &'a Problem,
    pub seed: u64,
    pub runs: u64,
    pub test: Option<&'a str>,
    pub generator: Option<&'a Path>,
    pub reference: Option<&'a Path>,
    /// The command that makes the same hunt again.
    pub repeat: String,
}

impl Session<'_> {
    pub fn run(&self) -> Result<Status> {
        let (problem, workspace) = (self.problem, &self.problem.workspace);
        problem.settings()?;
        problem.testdata_for_saving()?;
        let test_source = self
            .generator
            .is_none()
            .then(|| self.test_source())
            .transpose()?;
        let builds = Builds::of(workspace, note)?;
        let prepare = |role, file: Option<&Path>| {
            file.map(|file| Helper::prepare(role, file, problem, &builds))
                .transpose()
        };
        let (generator, reference) = (
            prepare("generator", self.generator)?,
            prepare("reference", self.reference)?,
        );
        let mut grader = Grader::new(problem, &builds)?;
        if generator.is_some() && reference.is_none() {
            grader = grader.without_checker();
        }
        let mut progress = Progress::new();
        progress.show("building");
        let mut cargo = Cargo::new(workspace, &builds.scratch)?;
        let checked = cargo.program(problem)?.path;
        let tests = test_source
            .map(|source| cargo.test(problem, "stress", source))
            .transpose()?;
        drop(cargo);
        let solution = BuiltSolution {
            bundle: self.bundle(&builds)?.unwrap_or_else(|| checked.clone()),
            checked,
            grader,
        };
        drop(progress);

        let hunted = match (&generator, tests.zip(test_source)) {
            (Some(generator), _) => {
                self.hunt_outside(&solution, generator, reference.as_ref(), &builds.scratch)
            }
            (None, tests) => tests.map_or(Ok(None), |(program, source)| {
                self.run_tests(&program, source, &solution, &builds.scratch)
            }),
        };
        let repeat = format!("repeat    {}", self.repeat);
        if interrupt::is_pending() {
            note(format!("\ninterrupted (seed {})\n{repeat}", self.seed));
        }
        let Some(finding) = hunted? else {
            return Ok(Status::Passed);
        };
        say(&finding.description);
        if let Some(example) = &finding.example {
            say(self.save(example, &solution.grader)?);
        }
        say(repeat);
        Ok(Status::SolutionFailed)
    }

    fn test_source(&self) -> Result<&Path> {
        let package = &self.problem.package;
        package.targets(&["test"]).find(|test| test.name == "stress").map(|test| test.source).ok_or_else(|| {
            let file = shown(package.folder().join("tests/stress.rs"));
            Error::setup(format!("there is no {file}: write a generator there, as scripts/README.md shows, or give --generator"))
        })
    }

    /// A crate that cannot be bundled can still be hunted, on cargo's build alone.
    fn bundle(&self, builds: &Builds) -> Result<Option<PathBuf>> {
        let built = Graph::of(self.problem).and_then(|graph| {
            Submission::build(
                self.problem.name(),
                &graph,
                Unused::Drop,
                builds,
                &Twin::NONE,
            )
        });
        interrupt::check()?;
        if built.is_err() {
            note("warning: this crate gives no bundle, so findings are confirmed on cargo's build alone");
        }
        Ok(built.ok().map(|submission| submission.program))
    }

    fn hunt_outside(
        &self,
        solution: &BuiltSolution,
        generator: &Helper,
        reference: Option<&Helper>,
        folder: &Path,
    ) -> Result<Option<Finding>> {
        let hunt = OutsideHunt {
            solution,
            generator,
            reference,
            first_seed: self.seed,
            runs: self.runs,
            folder,
        };
        match hunt
            .run(self.problem)
            .map_err(|error| self.with_repeat(error))?
        {
            (Ending::Found(finding), _) => return Ok(Some(finding)),
            (Ending::Clean(records), slowest_seed) => {
                say(format!(
                    "{} (seed {slowest_seed}), peak memory {:.1} MB",
                    extremes(records),
                    records.peak_bytes as f64 / MB as f64
                ));
                self.say_clean(
                    if reference.is_some() {
                        "no counterexample"
                    } else {
                        "no crash and no limit passed"
                    },
                    records.runs,
                );
            }
        }
        Ok(None)
    }

    /// Each test gets a process of its own, and a line.
    fn run_tests(
        &self,
        program: &Path,
        source: &Path,
        solution: &BuiltSolution,
        scratch: &Path,
    ) -> Result<Option<Finding>> {
        let (file, mut names, ignored) = (
            shown(source),
            list_tests(program, &[])?,
            list_tests(program, &["--ignored"])?,
        );
        if let Some(wanted) = self.test {
            if !names.iter().any(|name| name == wanted) {
                return Err(Error::setup(format!(
                    "{file} has no test \"{wanted}\"; its tests are {}",
                    names.join(", ")
                )));
            }
            names = vec![wanted.to_owned()];
        }
        // The template's test is ignored until it has a reference of its own.
        let runs_ignored = self.test.is_some() || self.reference.is_some() && names == ignored;
        let (mut runs, mut skipped) = (0, Vec::new());
        for test in names {
            if ignored.contains(&test) && !runs_ignored {
                skipped.push(test);
                continue;
            }
            let folder = Scratch::inside(scratch)?;
            let request = Request {
                test,
                seed: self.seed,
                runs: self.runs,
                folder: folder.to_owned(),
                launcher: this_program()?,
                bundle: solution.bundle.clone(),
                checked: solution.checked.clone(),
                reference: self.reference.map(absolute).transpose()?,
            };
            match self
                .run_test(program, &file, &request)
                .map_err(|error| self.with_repeat(error))?
            {
                Some(Ending::Found(finding)) => return Ok(Some(finding)),
                Some(Ending::Clean(records)) => {
                    say(format!(
                        "{}: {} runs, {}",
                        request.test,
                        with_commas(records.runs),
                        extremes(records)
                    ));
                    runs += records.runs;
                }
                None => say(format!("{}: passed, with no hunt", request.test)),
            }
        }
        if runs == 0 {
            return Err(Error::setup(format!("no stress test ran: in {file}, fill in `generate` and `reference`, and remove the #[ignore] line")));
        }
        skipped
            .iter()
            .for_each(|test| say(format!("{test}: ignored")));
        self.say_clean("no counterexample", runs);
        Ok(None)
    }

    fn run_test(&self, program: &Path, file: &str, request: &Request) -> Result<Option<Ending>> {
        let mut command = Command::new(program);
        command.args(["--include-ignored", "--nocapture", "--exact", &request.test]);
        request.pass_to(command.current_dir(self.problem.package.folder()));
        let mut test = command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .spawn()
            .cannot("run", program)?;
        let status = loop {
            if let Some(status) = test.try_wait().cannot("wait for", program)? {
                break status;
            }
            if interrupt::is_pending() {
                sys::send(test.id(), sys::SIGTERM);
            }
            std::thread::sleep(TICK);
        };
        interrupt::check()?;
        match request.reply().transpose()? {
            None | Some(Ending::Clean(_)) if !status.success() => Err(Error::setup(format!(
                "{file} itself failed with {}",
                ending(status)
            ))),
            ending => Ok(ending),
        }
    }

    fn say_clean(&self, result: &str, runs: u64) {
        say_coloured(
            "",
            Colour::Green,
            result,
            &format!(" in {} runs (seed {})", with_commas(runs), self.seed),
        );
    }

    fn with_repeat(&self, error: Error) -> Error {
        Error {
            message: format!("{error}\nrepeat    {}", self.repeat),
            ..error
        }
    }

    /// Returns the line that says where. Repeating a hunt finds the same case, and that is not saved twice.
    fn save(&self, example: &Example, grader: &Grader) -> Result<String> {
        let (problem, input) = (self.problem, &example.input);
        let Some(answer) = example
            .answer
            .as_deref()
            .or(grader.has_helper().then_some(&[]))
        else {
            let file = problem
                .workspace
                .judge_folder()
                .join(format!("found/{}.in", problem.name()));
            create_folder(folder_of(&file))?;
            write_anew(&file, input)?;
            let (name, file) = (problem.name(), shell_word(&shown(&file)));
            return Ok(format!(
                "kept      with no answer it is no case yet; try scripts/run.sh {name} < {file}"
            ));
        };
        let folder = problem.testdata()?;
        let name = match cases::holding(&folder, "stress-", input, Some(answer)) {
            Some(name) => name,
            None => cases::save_numbered(&folder, "stress", input, answer)?,
        };
        Ok(format!(
            "saved     {}.in and .out",
            shown(folder.join(name))
        ))
    }
}

fn extremes(records: Records) -> String {
    format!(
        "largest input {} bytes, slowest run {} ms",
        with_commas(records.largest_input),
        records.slowest.as_millis()
    )
}

fn list_tests(program: &Path, filter: &[&str]) -> Result<Vec<String>> {
    let listed = tool::output(
        Command::new(program)
            .args(["--list", "--format=terse"])
            .args(filter),
        &|| false,
    )
    .cannot("run", program)?;
    let listed = String::from_utf8_lossy(&listed.stdout);
    Ok(listed
        .lines()
        .filter_map(|line| line.strip_suffix(": test"))
        .map(str::to_owned)
        .collect())
}
