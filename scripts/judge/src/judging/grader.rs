//! Holds one problem's rules: runs a program on a case, and gives the verdict.

use super::helper::{Helper, Role, JUDGING_TIME};
use super::named_files::{run_job, WithFiles};
use super::testlib;
use super::verdict::{Outcome, Printed, Verdict};
use crate::base::error::{Context, Error, Result};
use crate::base::excerpt::{block, end_of_stderr, first_panic, start_of, tail};
use crate::base::files::{check_room, create_anew, write_anew};
use crate::base::line_ends::Normalised;
use crate::base::text::labelled;
use crate::bundle::places::Places;
use crate::compare::difference::Outputs;
use crate::compile::cache::BuildCache;
use crate::problem::cases::Case;
use crate::problem::lookup::Problem;
use crate::problem::settings::Settings;
use crate::process::dialogue::Dialogue;
use crate::process::job::Job;
use crate::process::launcher::Worker;
use crate::process::limits::{Limits, FIXED_OUTPUT_LIMIT};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

const KEPT_OUTPUT_BYTES: u64 = 8192;
const DIALOGUE_LINES: usize = 10;
/// A helper is tried on the saved cases whose input has up to this many bytes.
const SMALL_INPUT: u64 = 4096;
/// The file that an interactor may write for a checker.
const INTERACTOR_OUTPUT: &str = "interactor.out";

pub struct Grader {
    problem: Problem,
    pub settings: Settings,
    checker: Option<Helper>,
    interactor: Option<Helper>,
    /// If this is set, even the judged build gets generous limits.
    pub is_generous: bool,
}

impl Grader {
    /// Compiles the problem's helpers.
    pub fn new(problem: &Problem, cache: &BuildCache) -> Result<Self> {
        let settings = problem.settings()?;
        let prepare = |role, file: &Option<PathBuf>| {
            file.as_ref()
                .map(|file| Helper::prepare(role, file, problem, cache))
                .transpose()
        };
        Ok(Self {
            checker: prepare(Role::Checker, &settings.checker)?,
            interactor: prepare(Role::Interactor, &settings.interactor)?,
            settings,
            problem: problem.clone(),
            is_generous: false,
        })
    }

    /// Says whether a helper judges, so that a case can do without an answer.
    pub fn has_helper(&self) -> bool {
        self.checker.is_some() || self.interactor.is_some()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    pub fn limits(&self, case: &Case) -> Result<Limits> {
        let mut output_bytes = 256 << 10;
        if let Some(answer) = &case.answer {
            output_bytes += 2 * fs::metadata(answer).cannot("read", answer)?.len();
        }
        // Many outputs may be right then, and some much longer than the answer.
        if case.answer.is_none() || self.has_helper() || self.settings.leniency.tolerance.is_some()
        {
            output_bytes = output_bytes.max(FIXED_OUTPUT_LIMIT);
        }
        let limits = Limits {
            output_bytes,
            ..self.settings.limits()
        };
        Ok(if self.is_generous {
            limits.generous()
        } else {
            limits
        })
    }

    /// Runs a solution on this input, which it gets on stdin or in its named file.
    pub fn run_solution<T>(
        &self,
        mut job: Job,
        input: &Path,
        run: impl FnOnce(&Job) -> Result<T>,
    ) -> Result<WithFiles<T>> {
        if self.settings.files.input.is_none() {
            job.input = input.to_owned();
        }
        run_job(&self.settings.files, input, &job, run)
    }

    /// The job's output file gets the output, or the dialogue. `places` map the program's lines.
    pub fn grade(
        &self,
        job: &Job,
        places: &Places,
        case: &Case,
        worker: &mut Worker,
    ) -> Result<Outcome> {
        let interactor = self.interactor_job(case, &job.folder)?;
        let ((run, dialogue), missing_file) =
            self.run_solution(job.clone(), &case.input, |job| {
                let Some(interactor) = &interactor else {
                    return Ok((worker.run(job)?, None));
                };
                let dialogue = worker.converse(job, interactor)?;
                Ok((dialogue.solution, Some(dialogue)))
            })?;
        let stderr = places.locate_all(&end_of_stderr(&job.errors).cannot("read", &job.errors)?);
        let failure =
            Verdict::of_failed(run, job.limits, &stderr).or(missing_file.map(Verdict::NoFile));
        let last_words = || tail(&job.output, DIALOGUE_LINES).unwrap_or_default();
        let verdict = match (dialogue.as_ref().zip(interactor.as_ref()), failure) {
            (Some((dialogue, interactor)), failure) => self
                .settle(dialogue, interactor, failure, case, worker)
                .map_err(|error| error.with_notes(labelled("dialogue", &last_words())))?,
            (None, Some(failure)) => failure,
            (None, None) => self.judge_output(&job.output, case, worker)?,
        };
        if !verdict.passes() {
            check_room(&job.folder, 1 << 14)?;
        }
        let printed = match dialogue {
            _ if verdict.passes() => Printed::NotNeeded,
            Some(_) => Printed::EndOfDialogue(last_words()),
            None => Printed::Output {
                start: start_of(&job.output, KEPT_OUTPUT_BYTES).cannot("read", &job.output)?,
                bytes: job.output.metadata().cannot("read", &job.output)?.len(),
            },
        };
        let mut survived_panic = None;
        if run.ended_well() && !stderr.is_empty() {
            let panic = first_panic(&job.errors).cannot("read", &job.errors)?;
            survived_panic = panic.map(|lines| places.locate_all(&lines));
        }
        Ok(Outcome {
            survived_panic,
            verdict,
            run,
            limits: job.limits,
            stderr,
            printed,
        })
    }

    /// Judges an output file by the checker, or else by the answer.
    pub fn judge_output(&self, output: &Path, case: &Case, worker: &mut Worker) -> Result<Verdict> {
        // No trial can show that a checker never reads the answer, so it is not asked without one.
        if case.is_unanswered {
            return Ok(Verdict::Unjudged);
        }
        let answer = match (&self.checker, &case.answer) {
            (Some(checker), _) => return ask(checker, output, case, worker),
            (None, Some(answer)) => answer,
            (None, None) => return Ok(Verdict::Unjudged),
        };
        let outputs = Outputs { answer, output };
        let difference = outputs
            .difference(self.settings.leniency)
            .cannot("read", answer)?;
        Ok(difference.map_or(Verdict::Right, |found| Verdict::Differs(found.into())))
    }

    /// Gives the job `interactor INPUT OUTPUT [ANSWER]`, with its files in `folder`.
    pub fn interactor_job(&self, case: &Case, folder: &Path) -> Result<Option<Job>> {
        let Some(interactor) = &self.interactor else {
            return Ok(None);
        };
        let output = folder.join(INTERACTOR_OUTPUT);
        write_anew(&output, b"")?;
        let files = helper_files(case, &output)?;
        let count = if case.answer.is_some() { 3 } else { 2 };
        Ok(Some(interactor.job(&files[..count], JUDGING_TIME, folder)))
    }

    /// Gives the verdict of a dialogue. `failure` is how the solution's own run failed, if it did.
    pub fn settle(
        &self,
        dialogue: &Dialogue,
        job: &Job,
        failure: Option<Verdict>,
        case: &Case,
        worker: &mut Worker,
    ) -> Result<Verdict> {
        let interactor = self
            .interactor
            .as_ref()
            .expect("only an interactor holds a dialogue");
        // If the solution has failed first, the interactor only reacts to that, so its
        // verdict does not count.
        let is_aftermath = dialogue.has_solution_ended_it();
        let said = interactor.said(job);
        let verdict = testlib::verdict(interactor, dialogue.interactor, job, said, is_aftermath);
        let output = job.folder.join(INTERACTOR_OUTPUT);
        let has_written = || output.metadata().is_ok_and(|file| file.len() > 0);
        match (verdict, failure, &self.checker) {
            (Ok(Verdict::Right), Some(failure), _) => Ok(failure),
            (_, Some(failure), _) if is_aftermath => Ok(failure),
            (Ok(Verdict::Right), None, Some(_)) => self.judge_output(&output, case, worker),
            (Ok(Verdict::Right), None, None) if has_written() => Err(Error::setup(format!(
                "{} writes OUTPUT for a checker, and nothing judges that; set `checker` too, or write nothing there",
                interactor.name()
            ))),
            (verdict, ..) => verdict.map_err(|error| error.with_notes(answer_note(case))),
        }
    }

    /// Gives the saved cases that are quick to try a helper on, the smallest first.
    pub fn small_cases(&self) -> Vec<Case> {
        let mut cases = self.problem.inputs(&[]).unwrap_or_default();
        cases.retain(|case| case.input_bytes() <= SMALL_INPUT && !self.is_interactive());
        cases.sort_by_cached_key(Case::input_bytes);
        cases
    }

    /// Says whether the checker takes some case's answer only together with that answer's file. It
    /// gives `None` if there is no checker, or no case to try it on.
    pub fn checker_needs_answer(&self, worker: &mut Worker) -> Option<bool> {
        let needs_answer = |case: Case| {
            let alone = Case {
                answer: None,
                ..case.clone()
            };
            let mut takes = |asked| self.takes_answer(&case, asked, worker);
            Some(!takes(&alone)? && takes(&case)?)
        };
        let tried = self.small_cases().into_iter().filter_map(needs_answer);
        tried.take(5).max()
    }

    /// Says whether the checker takes an output once that is given as the answer too.
    pub fn takes_as_own_answer(&self, output: &Path, case: &Case, worker: &mut Worker) -> bool {
        let answered = Case {
            answer: Some(output.to_owned()),
            ..case.clone()
        };
        self.takes_answer(&answered, &answered, worker) == Some(true)
    }

    /// Says whether the checker takes a case's own answer as the output for `asked`. It gives `None`
    /// if there is no checker or no answer.
    pub fn takes_answer(&self, case: &Case, asked: &Case, worker: &mut Worker) -> Option<bool> {
        let (Some(checker), None) = (&self.checker, &self.interactor) else {
            return None;
        };
        let answer =
            normalised_copy(case.answer.as_ref()?, worker.folder.join("answer.out")).ok()?;
        let is_empty = answer.metadata().ok()?.len() == 0;
        (!is_empty).then(|| matches!(ask(checker, &answer, asked, worker), Ok(Verdict::Right)))
    }
}

/// Gives `INPUT OUTPUT ANSWER`, all in the output's folder. A case without an answer gets an empty
/// one.
fn helper_files(case: &Case, output: &Path) -> Result<[PathBuf; 3]> {
    let answer = case.answer.as_deref().unwrap_or(Path::new("/dev/null"));
    Ok([
        normalised_copy(&case.input, output.with_file_name("helper.in"))?,
        output.to_owned(),
        normalised_copy(answer, output.with_file_name("helper.ans"))?,
    ])
}

fn ask(checker: &Helper, output: &Path, case: &Case, worker: &mut Worker) -> Result<Verdict> {
    let files = helper_files(case, output)?;
    let job = checker.job(&files, JUDGING_TIME, &worker.folder);
    let run = worker.run(&job)?;
    let mut said = end_of_stderr(&job.output).unwrap_or_default();
    said.extend(checker.said(&job));
    testlib::verdict(checker, run, &job, said, false).map_err(|error| {
        let start = |file| start_of(file, KEPT_OUTPUT_BYTES).unwrap_or_default();
        let mut lines = block("input", &start(&files[0]));
        lines.extend(block("output", &start(&files[1])));
        lines.extend(answer_note(case));
        error.with_notes(lines)
    })
}

/// Gives a note for a helper that does not accept, since it may have needed an answer.
pub fn answer_note(case: &Case) -> Vec<String> {
    let note = "note      this case has no answer file, or an empty one";
    Vec::from_iter((!case.has_answer()).then(|| note.to_owned()))
}

pub fn normalised_copy(source: &Path, copy: PathBuf) -> Result<PathBuf> {
    let mut file = create_anew(&copy)?;
    Normalised::open(source)
        .and_then(|mut source| io::copy(&mut source, &mut file))
        .cannot("read", source)?;
    Ok(copy)
}
