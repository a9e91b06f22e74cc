//! A bundle that is known to compile.

use crate::base::error::{Error, Result};
use crate::base::files::Scratch;
use crate::base::text::shown;
use crate::bundle::load::graph::{Graph, SOLUTION};
use crate::bundle::steps::{Bundle, Unused};
use crate::compile::cache::Builds;
use crate::compile::rustc::Rustc;
use crate::problem::lookup::Problem;
use crate::process::interrupt::Deferral;
use crate::process::job::Abandoned;
use std::path::PathBuf;

/// CodeChef's limit, the lowest among the common judges.
const SIZE_WARNING: usize = 50_000;

pub struct Submission {
    pub bundle: Bundle,
    pub program: PathBuf,
}

impl Submission {
    /// Falls back on whole libraries if the bundle does not compile without their unused code.
    /// `name` is its name in the cache.
    pub fn build(
        name: &str,
        graph: &Graph,
        unused: Unused,
        builds: &Builds,
        abandoned: Abandoned,
    ) -> Result<Self> {
        let bundle = Bundle::of(graph, unused)?;
        let whole_name = format!("{name}.whole");
        // Code that the tight bundle leaves out may be impossible to bundle.
        let whole = || {
            Bundle::of(graph, Unused::Keep)
                .ok()
                .filter(|whole| whole.text != bundle.text)
        };
        // The whole one is in the cache only if the tight one has failed.
        if let Some(whole) = builds.has_any(&whole_name).then(whole).flatten() {
            if let Some(program) = builds.cached_rust(&whole_name, &whole.text, &whole.edition)? {
                return Ok(Self::new(whole, program).marked_whole());
            }
        }
        let compile =
            |name, bundle: &Bundle| builds.rust(name, &bundle.text, &bundle.edition, abandoned);
        let (bundle, errors) = match compile(name, &bundle)? {
            Ok(program) => return Ok(Self::new(bundle, program)),
            Err(errors) => match whole() {
                None => (bundle, errors),
                Some(whole) => match compile(&whole_name, &whole)? {
                    Ok(program) => return Ok(Self::new(whole, program).marked_whole()),
                    Err(errors) => (whole, errors),
                },
            },
        };
        let errors = errors.iter().map(|error| bundle.locate(error)).collect();
        Err(Error::of_compiler(
            shown(&graph.crates[SOLUTION].source),
            errors,
        ))
    }

    fn new(mut bundle: Bundle, program: PathBuf) -> Self {
        if bundle.text.len() > SIZE_WARNING {
            let warning = "the bundle is over 50,000 bytes, which is more than CodeChef takes; `scripts/bundle.sh --sizes` shows why";
            bundle.warnings.push(warning.to_owned());
        }
        Self { bundle, program }
    }

    fn marked_whole(mut self) -> Self {
        let warning =
            "the bundle does not compile without its unused code, so this is the whole one";
        self.bundle.warnings.push(warning.to_owned());
        self
    }
}

/// Compiles in the temporary folder, so that nothing is written into the crate's workspace.
pub fn compiled_bundle(problem: &Problem, unused: Unused) -> Result<Bundle> {
    let graph = Graph::of(problem)?;
    let _deferral = Deferral::new();
    let scratch = Scratch::new()?;
    let builds = Builds::new(Rustc::of(&problem.workspace.root).pinned()?, &scratch, drop)?;
    Ok(Submission::build(problem.name(), &graph, unused, &builds, &|| false)?.bundle)
}
