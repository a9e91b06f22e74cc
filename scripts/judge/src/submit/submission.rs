//! A bundle that is known to compile.

use crate::base::error::{Error, Result};
use crate::bundle::steps::{Bundle, Unused};
use crate::compile::rustc::Builds;
use crate::problem::lookup::Problem;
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
        let (name, whole_name) = (problem.name(), format!("{}.whole", problem.name()));
        let first = Bundle::of(problem, unused)?;
        // Code that the first bundle leaves out may be impossible to bundle.
        let whole = || {
            Bundle::of(problem, Unused::Keep)
                .ok()
                .filter(|whole| whole.text != first.text)
        };
        // A whole bundle is in the cache only if its pruned one has failed before.
        if let Some(whole) = builds.has_any(&whole_name).then(whole).flatten() {
            if let Some(program) = builds.cached(&whole_name, &whole.text, &whole.edition)? {
                return Ok(Self::fallback(whole, program));
            }
        }
        let errors = match builds.program(name, &first.text, &first.edition)? {
            Ok(program) => return Ok(Self::new(first, program)),
            Err(errors) => errors,
        };
        let whole = whole().ok_or_else(|| Error::solution(first.locate(&errors)))?;
        match builds.program(&whole_name, &whole.text, &whole.edition)? {
            Ok(program) => Ok(Self::fallback(whole, program)),
            Err(errors) => Err(Error::solution(whole.locate(&errors))),
        }
    }

    fn fallback(mut whole: Bundle, program: PathBuf) -> Self {
        whole.warnings.push(
            "the bundle does not compile without its unused code, so this is the whole one"
                .to_owned(),
        );
        Self::new(whole, program)
    }

    fn new(mut bundle: Bundle, program: PathBuf) -> Self {
        if bundle.text.len() > SIZE_WARNING {
            bundle
                .warnings
                .push("the bundle is over 64 KB, which is more than Codeforces takes".to_owned());
        }
        Self { bundle, program }
    }
}
