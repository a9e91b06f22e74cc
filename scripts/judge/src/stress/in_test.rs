//! Stress tests: generated inputs, a reference, and the smallest counterexample.

use super::hunt;
use super::random::Random;
use super::request::{Finding, Request};
use crate::base::error::Result;
use crate::base::files::Scratch;
use crate::compile::rustc::{Builds, Rustc};
use crate::judging::verdict::Grader;
use crate::problem::lookup::Problem;
use crate::problem::workspace::Workspace;
use crate::report::terminal::Progress;
use std::path::Path;
use std::thread;

/// What plain `cargo test` uses.
const QUICK_SEED: u64 = 1;
const QUICK_RUNS: u64 = 150;
/// A brute force may recurse as deep as a solution. Only the part that is used takes memory.
const STACK_BYTES: usize = 1 << 30;

/// Holds this crate's solution against a reference. Call it in a `#[test]` of `tests/stress.rs`.
///
/// The generator is a `Fn(&mut Random) -> String` that makes one input. The reference is a
/// `Fn(&str) -> String` that gives its answer. `cargo test` makes a short hunt from a fixed seed.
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
    ($generate:expr, $reference:expr $(,)?) => {
        $crate::kit::stress(
            env!("CARGO_MANIFEST_DIR"),
            env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))),
            $generate,
            $reference,
        )
    };
}

#[track_caller]
pub fn stress(
    crate_folder: &str,
    program: &str,
    generate: impl Fn(&mut Random) -> String + Send,
    reference: impl Fn(&str) -> String + Send,
) {
    let request = Request::received();
    if request
        .as_ref()
        .is_some_and(|request| request.error().is_some() || request.finding().is_some())
    {
        return;
    }
    let name = thread::current()
        .name()
        .unwrap_or("the stress test")
        .to_owned();
    let requested = request.as_ref();
    let work = move || {
        hunt(
            &name,
            Path::new(crate_folder),
            Path::new(program),
            &generate,
            &reference,
            requested,
        )
    };
    let result = thread::scope(|scope| {
        let builder = thread::Builder::new()
            .name("generator or reference".to_owned())
            .stack_size(STACK_BYTES);
        let hunter = builder
            .spawn_scoped(scope, work)
            .expect("cannot start a thread");
        hunter
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    let result = match request {
        Some(request) => request.reply(result).map(|()| None),
        None => result,
    };
    match result {
        Ok(None) => {}
        Ok(Some(finding)) => {
            let problem =
                crate::base::text::shown(Path::new(crate_folder).file_name().unwrap_or_default());
            let repeat =
                format!("scripts/stress.sh {problem} --runs {QUICK_RUNS} --seed {QUICK_SEED}");
            panic!("{}\nrepeat    {repeat}", finding.description)
        }
        Err(error) => panic!("{error}"),
    }
}

fn hunt(
    name: &str,
    crate_folder: &Path,
    program: &Path,
    generate: &dyn Fn(&mut Random) -> String,
    reference: &dyn Fn(&str) -> String,
    request: Option<&Request>,
) -> Result<Option<Finding>> {
    let problem = Problem::find(&Workspace::around(crate_folder), crate_folder)?;
    // The script removes its own folder, also when the test is killed.
    let scratch = request.map_or_else(Scratch::new, |request| Scratch::inside(&request.folder))?;
    let builds = Builds::new(Rustc::default(), &scratch)?;
    let hunt = hunt::Hunt {
        name,
        program,
        generate,
        reference,
        grader: Grader::new(&problem, &builds)?,
        is_optimised: request.is_some(),
        folder: &scratch,
        progress: request.map(|_| Progress::new()),
    };
    let (seed, runs) = request.map_or((QUICK_SEED, QUICK_RUNS), |request| {
        (request.seed, request.runs)
    });
    hunt.run(seed, runs)
}
