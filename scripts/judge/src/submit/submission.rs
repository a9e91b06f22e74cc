//! A bundle that is known to compile.

use crate::base::error::{Error, Result};
use crate::base::files::Scratch;
use crate::base::text::{shown, with_commas};
use crate::bundle::load::graph::{Crate, Graph, SOLUTION};
use crate::bundle::steps::{Bundle, Unused};
use crate::compile::cache::BuildCache;
use crate::compile::compiler::{Compiler, Compilers, Fit};
use crate::compile::rustc::{Compiled, Rustc};
use crate::problem::judges::Judge;
use crate::problem::lookup::Problem;
use crate::process::interrupt::Deferral;
use crate::process::job::Abandoned;
use std::path::PathBuf;
use std::thread;

const WHOLE_WARNING: &str =
    "the bundle does not compile without its unused code, so this is the whole one";

pub struct Submission {
    pub bundle: Bundle,
    pub program: PathBuf,
    pub compiler: Compiler,
}

impl Submission {
    /// Falls back on whole libraries if the bundle does not compile without their unused code.
    /// `name` is its name in the cache.
    pub fn build(
        name: &str,
        graph: &Graph,
        unused: Unused,
        compiler: Compiler,
        cache: &BuildCache,
        abandoned: Abandoned,
    ) -> Result<Self> {
        let compile =
            |name: &str, bundle: &mut Bundle| compile(name, bundle, &compiler, cache, abandoned);
        let mut bundle = Bundle::of(graph, unused)?;
        let mut compiled = compile(name, &mut bundle)?;
        if let Err(errors) = &compiled {
            // Code that the tight bundle leaves out may be impossible to bundle.
            let whole = Bundle::of(graph, Unused::Keep).ok();
            if let Some(mut whole) = whole.filter(|whole| whole.text != bundle.text) {
                let first = errors.first().and_then(|error| error.lines().next());
                let cause = bundle.locate(first.unwrap_or_default());
                compiled = compile(&format!("{name}.whole"), &mut whole)?;
                whole
                    .warnings
                    .push(format!("{WHOLE_WARNING}; the first error was {cause}"));
                bundle = whole;
            }
        }
        let solution = &graph.crates[SOLUTION];
        let judge = Judge::of(solution.package.name());
        bundle.warnings.extend(size_warning(&bundle.text, judge));
        let program = compiled.map_err(|errors| {
            let errors = errors.iter().map(|error| bundle.locate(error)).collect();
            Error::of_compiler(shown(&solution.source), errors).with_notes(advice(graph, &compiler))
        })?;
        Ok(Self {
            bundle,
            program,
            compiler,
        })
    }
}

/// Where the compiler is newer than the judge's, clippy runs meanwhile, and what it finds is an error.
fn compile(
    name: &str,
    bundle: &mut Bundle,
    compiler: &Compiler,
    cache: &BuildCache,
    abandoned: Abandoned,
) -> Result<Compiled> {
    let (text, edition) = (&bundle.text, &bundle.edition);
    let build = || cache.rust(name, text, edition, compiler, abandoned);
    let Fit::NewerThanJudge(minor) = compiler.fit else {
        return build();
    };
    let (compiled, newer_apis) = thread::scope(|scope| {
        let lint = scope.spawn(|| cache.newer_apis(name, text, edition, minor, abandoned));
        (build(), lint.join().expect("no build panics"))
    });
    match newer_apis {
        None => bundle.warnings.push(format!(
            "clippy could not run, so nothing looked for std that the judge's Rust 1.{minor} lacks; \
             type: rustup toolchain install 1.{minor}"
        )),
        Some(errors) if errors.is_empty() => {}
        Some(errors) => return Ok(compiled?.and(Err(errors.lines().map(Into::into).collect()))),
    }
    compiled
}

fn size_warning(text: &str, judge: Option<Judge>) -> Option<String> {
    let (judge, limit) = (judge?.name, judge?.max_source_bytes?);
    (text.len() > limit).then(|| format!(
        "the bundle is over {} bytes, which is more than {judge} is reported to take; `scripts/bundle.sh --sizes` shows why",
        with_commas(limit as u64)
    ))
}

/// Why a bundle may fail to compile although its crates do.
fn advice(graph: &Graph, compiler: &Compiler) -> Vec<String> {
    let Crate {
        edition, package, ..
    } = &graph.crates[SOLUTION];
    // `shared-io` is written for all editions.
    let differs = |library: &&Crate| library.edition != *edition && library.name != "shared_io";
    let of_library = |library: &Crate| {
        let (name, theirs) = (&library.name, &library.edition);
        format!(
            "{name} is edition {theirs}, and the bundle is all {edition}: set edition = \"{edition}\" at {}, \
             or, if the judge has {theirs}, set that at {}",
            library.package.place_of("edition"),
            package.place_of("edition")
        )
    };
    let mut lines = Vec::from_iter(graph.crates.iter().filter(differs).map(of_library));
    match &compiler.fit {
        Fit::Toolchain(name) => {
            let place = package.place_of("toolchain");
            lines.push(format!("{place} sets the toolchain {name}"));
        }
        Fit::SameAsJudge(minor) | Fit::NewerThanJudge(minor) => lines.push(format!(
            "{} says that the judge has Rust 1.{minor}; if it has a newer one by now, edit that line",
            package.place_of("rust-version")
        )),
        Fit::Given | Fit::OlderThanJudge(_) | Fit::JudgeUnknown => {}
    }
    lines
}

/// Compiles in the temporary folder, so that nothing is written into the crate's workspace.
pub fn compiled_bundle(problem: &Problem, unused: Unused) -> Result<Bundle> {
    let graph = Graph::of(problem)?;
    let _deferral = Deferral::new();
    let scratch = Scratch::new()?;
    let compilers = Compilers::new(Rustc::of(&problem.workspace.root).pinned()?);
    let compiler = compilers.for_problem(&problem.package)?;
    let cache = BuildCache::new(compilers, &scratch)?;
    Ok(Submission::build(problem.name(), &graph, unused, compiler, &cache, &|| false)?.bundle)
}
