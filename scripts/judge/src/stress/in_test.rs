//! The part of a hunt that runs inside a problem's `tests/stress.rs`.

use super::examiner::{Examiner, Rigour};
use super::finding::Ending;
use super::hunt::{Generator, Hunt};
use super::random::Random;
use super::reference::{Doubt, Reference, ANSWER_FILE};
use super::request::Request;
use crate::base::error::Result;
use crate::base::files::Scratch;
use crate::base::text::shown;
use crate::compile::cache::Builds;
use crate::judging::grader::Grader;
use crate::judging::helper::Helper;
use crate::judging::trial::{BuiltSolution, Worker};
use crate::problem::lookup::Problem;
use crate::problem::workspace::Workspace;
use crate::process::job::Program;
use crate::process::launcher::{this_program, Launcher};
use crate::report::terminal::{note, Progress};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, io, thread};

/// With this and a number among its arguments, a test only gives the answer of that hunt's
/// reference. To the test harness it is one more name to look for.
const ANSWER_ONLY: &str = "answer-of-hunt-";
/// What plain `cargo test` uses.
const QUICK_SEED: u64 = 1;
const QUICK_RUNS: u64 = 150;
/// A brute force may recurse as deep as a solution. Only the part that is used takes memory.
const STACK_BYTES: usize = 1 << 30;

/// Holds this crate's solution against a reference. Call it in a `#[test]` of `tests/stress.rs`.
///
/// The generator is a `Fn(&mut Random) -> String` that makes one input. The reference is a
/// `Fn(&str) -> String` that gives its answer. Without one, the problem's checker judges alone, and
/// without a checker only crashes and limits count. `cargo test` makes a short hunt from a fixed seed.
/// `scripts/stress.sh` makes a longer one, and saves the counterexample as a case.
///
/// ```text
/// #[test]
/// fn matches_addition() {
///     judge::stress!(
///         |random| format!("{} {}\n", random.int(1..=9), random.int(1..=9)),
///         |input| input.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>().to_string(),
///     );
/// }
/// ```
#[macro_export]
macro_rules! stress {
    ($generate:expr $(,)?) => {
        $crate::stress!(@hunt $generate, None::<fn(&str) -> String>)
    };
    ($generate:expr, $reference:expr $(,)?) => {
        $crate::stress!(@hunt $generate, $crate::kit::some_reference($reference))
    };
    (@hunt $generate:expr, $reference:expr) => {
        $crate::kit::hunt(
            env!("CARGO_MANIFEST_DIR"),
            env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
            $generate,
            $reference,
        )
    };
}

/// Lets [`stress!`] take a closure whose parameter has no type.
pub fn some_reference<F: Fn(&str) -> String>(reference: F) -> Option<F> {
    Some(reference)
}

/// What [`stress!`] calls, with the crate's folder and the solution's program.
#[track_caller]
pub fn hunt(
    crate_folder: &str,
    program: &str,
    generate: impl Fn(&mut Random) -> String + Send,
    reference: Option<impl Fn(&str) -> String + Send>,
) {
    static HUNTS: AtomicUsize = AtomicUsize::new(0);
    let marker = format!("{ANSWER_ONLY}{}", HUNTS.fetch_add(1, Ordering::Relaxed));
    if let Some(asked) = env::args().find(|argument| argument.starts_with(ANSWER_ONLY)) {
        if let Some(reference) = reference.filter(|_| asked == marker) {
            let input = io::read_to_string(io::stdin()).expect("cannot read the input");
            fs::write(ANSWER_FILE, on_large_stack(move || reference(&input)))
                .expect("cannot write the answer");
            std::process::exit(0);
        }
        return;
    }
    let request = Request::received();
    if matches!(
        request.as_ref().and_then(Request::reply),
        Some(Err(_) | Ok(Ending::Found(_)))
    ) {
        return;
    }
    let thread = thread::current();
    let name = request
        .as_ref()
        .map_or(thread.name().unwrap_or("the stress test"), |request| {
            &request.test
        })
        .to_owned();
    let (crate_folder, requested) = (Path::new(crate_folder), request.as_ref());
    let result = on_large_stack(move || {
        let reference = reference
            .as_ref()
            .map(|reference| reference as &dyn Fn(&str) -> String);
        let test = Test {
            name: &name,
            marker,
            generate: &generate,
            reference,
        };
        test.hunt(
            &Problem::find(&Workspace::around(crate_folder), crate_folder)?,
            Path::new(program),
            requested,
        )
    });
    match (request, result) {
        (Some(request), result) => request
            .send_reply(result)
            .unwrap_or_else(|error| panic!("{error}")),
        (None, Ok(Ending::Clean(_))) => {}
        (None, Ok(Ending::Found(finding))) => {
            let problem = shown(crate_folder.file_name().unwrap_or_default());
            let repeat =
                format!("scripts/stress.sh {problem} --runs {QUICK_RUNS} --seed {QUICK_SEED}");
            panic!("{}\nrepeat    {repeat}", finding.description)
        }
        (None, Err(error)) => panic!("{error}\n{}", error.compiler_errors.join("\n")),
    }
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new()
            .name("generator or reference".to_owned())
            .stack_size(STACK_BYTES);
        let worker = builder
            .spawn_scoped(scope, work)
            .expect("cannot start a thread");
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

struct Test<'a> {
    name: &'a str,
    marker: String,
    generate: &'a dyn Fn(&mut Random) -> String,
    reference: Option<&'a dyn Fn(&str) -> String>,
}

impl Test<'_> {
    fn hunt(&self, problem: &Problem, program: &Path, request: Option<&Request>) -> Result<Ending> {
        let mut builds = Builds::of(&problem.workspace, note)?;
        let (mut launcher, mut bundle, mut checked) =
            (Launcher::in_this_process(), program, program);
        if let Some(request) = request {
            builds.scratch = Scratch::inside(&request.folder)?;
            (launcher, bundle, checked) = (
                Launcher::start(&request.launcher)?,
                &request.bundle,
                &request.checked,
            );
        }
        let solution = BuiltSolution {
            bundle: bundle.into(),
            checked: checked.into(),
            grader: Grader::new(problem, &builds)?,
        };
        let outside = request.and_then(|request| request.reference.as_ref());
        let outside = outside
            .map(|file| Helper::prepare("reference", file, problem, &builds))
            .transpose()?;
        let this_test = Program::at(this_program()?).with([
            "--include-ignored",
            "--exact",
            self.name,
            &self.marker,
        ]);
        let reference = match (&outside, self.reference) {
            (Some(helper), _) => Reference::Helper(helper),
            (None, Some(function)) => Reference::Function(function, this_test),
            (None, None) => Reference::None,
        };
        let mut worker = Worker::new(launcher, &builds.scratch)?;
        let (doubt, rigour, seed, runs) = match request {
            Some(request) => (
                reference.check(problem, &solution.grader, &mut worker)?,
                Rigour::Usual,
                request.seed,
                request.runs,
            ),
            None => (Doubt::NONE, Rigour::Lenient, QUICK_SEED, QUICK_RUNS),
        };
        let hunt = Hunt {
            name: self.name,
            generator: Generator::new(self.generate),
            reference,
            doubt,
            examiner: Examiner {
                solution: &solution,
                worker,
                rigour,
            },
            progress: request.map(|_| Progress::new()),
        };
        hunt.run(seed, runs)
    }
}
