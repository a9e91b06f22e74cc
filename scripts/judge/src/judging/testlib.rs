//! What the ending of a checker or an interactor means, by the conventions of testlib.

use super::helper::{how_it_failed, Helper};
use super::verdict::Verdict;
use crate::base::error::Result;
use crate::base::files::read;
use crate::process::job::Job;
use crate::process::limits::Run;

const FAIL: i32 = 3;
const POINTS: i32 = 7;
const EARLY_END: i32 = 8;
const PANIC: i32 = 101;
const AS_KATTIS: &str =
    "as a Kattis validator does; those are not supported, so use testlib's call and codes";

/// Gives what a checker or an interactor made of the solution. With `may_crash`, a crash counts as a
/// rejection.
pub fn verdict(
    helper: &Helper,
    run: Run,
    job: &Job,
    said: Vec<String>,
    may_crash: bool,
) -> Result<Verdict> {
    let stderr = read(&job.errors)?;
    let stderr = String::from_utf8_lossy(&stderr);
    let says = |start| stderr.lines().any(|line| line.starts_with(start));
    let code = run.status.code();
    // Python ends with 1 after a traceback, and testlib with any code after "partially correct".
    let is_rejection = matches!(code, Some(1 | 2 | EARLY_END)) && !says("  File \"");
    let gives_points = code == Some(POINTS) || says("partially correct (");
    let fault = match code {
        _ if run.exceeded.is_some() => how_it_failed(run),
        _ if gives_points => "gives points, and only right or wrong is supported".to_owned(),
        Some(0) => return Ok(Verdict::Right),
        Some(code @ (42 | 43)) => format!("exits with {code} {AS_KATTIS}"),
        _ if is_rejection || may_crash && code != Some(FAIL) => {
            return Ok(Verdict::Rejected(helper.role, said))
        }
        Some(PANIC) => {
            "panics, which is no verdict; to reject an output, call std::process::exit(1)"
                .to_owned()
        }
        _ => how_it_failed(run),
    };
    Err(helper.failure(&fault, &said))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::files::Scratch;
    use crate::judging::helper::Role;
    use crate::process::job::Program;
    use crate::process::limits::FOREVER;
    use std::time::Duration;

    /// Runs a shell line as a helper that may crash.
    fn verdict_of(line: &str, time: Duration) -> Result<Verdict> {
        let program = Program::at("sh").with(["-c", line]);
        let checker = Helper::built(Role::Checker, "checker.sh".as_ref(), program);
        let folder = Scratch::new().unwrap();
        let job = checker.job(&[""], time, &folder);
        verdict(&checker, job.run().unwrap(), &job, Vec::new(), true)
    }

    #[test]
    fn a_checker_that_does_not_finish_gives_no_verdict() {
        let verdict = verdict_of("while :; do :; done", Duration::from_millis(20));
        assert!(matches!(verdict, Err(error) if error.message.ends_with("did not finish in time")));
    }

    #[test]
    fn a_helper_that_reports_its_own_failure_rejects_nothing() {
        assert!(matches!(
            verdict_of("exit 101", FOREVER),
            Ok(Verdict::Rejected(..))
        ));
        assert!(verdict_of("exit 3", FOREVER).is_err());
    }
}
