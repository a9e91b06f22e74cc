//! A bundle that is known to compile.

use crate::base::error::{Error, Result};
use crate::base::files::Scratch;
use crate::bundle::load::graph::Graph;
use crate::bundle::steps::{Bundle, Unused};
use crate::compile::cache::Builds;
use crate::compile::rustc::Rustc;
use crate::problem::lookup::Problem;
use crate::process::interrupt::Deferral;
use crate::process::job::Abandoned;
use std::path::PathBuf;

/// CodeChef's limit, the lowest among the common judges.
const SIZE_WARNING: usize = 50_000;

/// What is tried if the tight bundle does not compile, with its name in the cache and its warning.
const FALLBACKS: [(Unused, &str, &str); 1] = [(Unused::Keep, "whole", "this is the whole one")];

pub struct Submission {
    pub bundle: Bundle,
    pub program: PathBuf,
}

/// What another build of the same sources knows.
pub struct Twin<'a> {
    /// Whether it has met a compile error so far.
    pub has_failed: Abandoned<'a>,
    pub await_end: &'a dyn Fn(),
}

impl Twin<'_> {
    pub const NONE: Twin<'static> = Twin {
        has_failed: &|| false,
        await_end: &|| {},
    };
}

impl Submission {
    /// Falls back on looser bundles if the first does not compile, unless the sources are at fault.
    pub fn build(
        name: &str,
        graph: &Graph,
        unused: Unused,
        builds: &Builds,
        twin: &Twin,
    ) -> Result<Self> {
        let mut last = Bundle::of(graph, unused)?;
        let fallbacks = if unused == Unused::Keep {
            &[][..]
        } else {
            &FALLBACKS
        };
        // A fallback is in the cache only if the bundles before it have failed.
        for &(unused, suffix, warning) in fallbacks {
            let name = format!("{name}.{suffix}");
            if let Some(Ok(bundle)) = builds.has_any(&name).then(|| Bundle::of(graph, unused)) {
                if let Some(program) = builds.cached_rust(&name, &bundle.text, &bundle.edition)? {
                    return Ok(Self::new(bundle, program, Some(warning)));
                }
            }
        }
        let mut errors = match builds.rust(name, &last.text, &last.edition, twin.has_failed)? {
            Ok(program) => return Ok(Self::new(last, program, None)),
            Err(errors) => errors,
        };
        (twin.await_end)();
        for &(unused, suffix, warning) in fallbacks.iter().take_while(|_| !(twin.has_failed)()) {
            // Code that a tighter bundle leaves out may be impossible to bundle.
            let Some(looser) = Bundle::of(graph, unused)
                .ok()
                .filter(|looser| looser.text != last.text)
            else {
                continue;
            };
            match builds.rust(
                &format!("{name}.{suffix}"),
                &looser.text,
                &looser.edition,
                twin.has_failed,
            )? {
                Ok(program) => return Ok(Self::new(looser, program, Some(warning))),
                Err(its_errors) => (last, errors) = (looser, its_errors),
            }
        }
        Err(Error::solution("")
            .with_compiler_errors(errors.iter().map(|error| last.locate(error)).collect()))
    }

    fn new(mut bundle: Bundle, program: PathBuf, fallback: Option<&str>) -> Self {
        bundle.warnings.extend(
            fallback.map(|what| {
                format!("the bundle does not compile without its unused code, so {what}")
            }),
        );
        if bundle.text.len() > SIZE_WARNING {
            let warning = "the bundle is over 50,000 bytes, which is more than CodeChef takes; `scripts/bundle.sh --sizes` shows why";
            bundle.warnings.push(warning.to_owned());
        }
        Self { bundle, program }
    }
}

/// Compiles in the temporary folder, so that nothing is written into the crate's workspace.
pub fn compiled_bundle(problem: &Problem, unused: Unused) -> Result<Bundle> {
    let (graph, _deferral) = (Graph::of(problem)?, Deferral::new());
    let scratch = Scratch::new()?;
    let builds = Builds::new(Rustc::of(&problem.workspace.root).pinned()?, &scratch, drop)?;
    Ok(Submission::build(problem.name(), &graph, unused, &builds, &Twin::NONE)?.bundle)
}
