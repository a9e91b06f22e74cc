//! A bundle that is known to compile.

use crate::bundle::{Bundle, Unused};
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::rustc::Builds;
use std::path::PathBuf;

/// Codeforces' limit, the lowest among the common judges.
const SIZE_WARNING: usize = 64 << 10;

pub struct Submission {
    pub bundle: Bundle,
    pub program: PathBuf,
}

impl Submission {
    /// Falls back on the whole bundle if the pruned one does not compile.
    pub fn build(problem: &Problem, unused: Unused, builds: &Builds) -> Result<Self> {
        let name = problem.name();
        let compile = |bundle: &Bundle| builds.program(name, &bundle.text, &bundle.edition);
        let cached = |bundle: &Bundle| builds.cached(name, &bundle.text, &bundle.edition);
        let first = Bundle::of(problem, unused)?;
        if let Some(program) = cached(&first)? {
            return Ok(Self::new(first, program));
        }
        // Code that the first bundle leaves out may be impossible to bundle.
        let whole = Bundle::of(problem, Unused::Keep).ok().filter(|whole| whole.text != first.text);
        // The whole bundle is in the cache only if the pruned one has failed before.
        let mut failure = None;
        if whole.as_ref().map(cached).transpose()?.flatten().is_none() {
            match compile(&first)? {
                Ok(program) => return Ok(Self::new(first, program)),
                Err(errors) => failure = Some(first.locate(&errors)),
            }
        }
        if let Some(mut whole) = whole {
            match compile(&whole)? {
                Ok(program) => {
                    let warning = "the bundle does not compile without its unused code, so this is the whole one";
                    whole.warnings.push(warning.to_owned());
                    return Ok(Self::new(whole, program));
                }
                Err(errors) => failure = Some(whole.locate(&errors)),
            }
        }
        Err(Error::solution(failure.unwrap_or_default()))
    }

    fn new(mut bundle: Bundle, program: PathBuf) -> Self {
        if bundle.text.len() > SIZE_WARNING {
            bundle.warnings.push("the bundle is over 64 KB, which is more than Codeforces takes".to_owned());
        }
        Self { bundle, program }
    }
}
