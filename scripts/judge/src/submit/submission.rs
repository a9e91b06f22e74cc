//! A bundle that is known to compile.

use crate::base::error::{Error, Result};
use crate::base::files::folder_of;
use crate::base::package::Package;
use crate::base::text::{shown, with_commas};
use crate::bundle::graph::Graph;
use crate::bundle::load::part::{Crate, SOLUTION};
use crate::bundle::steps::{Bundle, Unused};
use crate::bundle::syntax::tree::Token;
use crate::compile::cache::BuildCache;
use crate::compile::clippy::NewerApi;
use crate::compile::compiler::{Compiler, Fit, Source};
use crate::compile::rustc::Compiled;
use crate::problem::judges::Judge;
use crate::problem::lookup::Problem;
use std::path::PathBuf;
use std::thread;

pub struct Submission {
    pub bundle: Bundle,
    pub program: PathBuf,
    pub compiler: Compiler,
}

impl Submission {
    /// Builds a problem's bundle outside a check.
    pub fn of(problem: &Problem, unused: Unused, cache: &BuildCache) -> Result<Self> {
        let graph = Graph::of(problem)?.with_main(problem.source()?);
        let compiler = cache.compilers.for_problem(&problem.package)?;
        Attempt::new(problem.label(), &graph, unused, compiler, cache)?.finish()
    }

    /// Gives the language to choose, such as `Rust 2024`, if the problem's judge has several.
    pub fn language_for(&self, problem: &Problem) -> Option<String> {
        let judge = Judge::of(problem.name())?;
        (judge.offers_editions).then(|| format!("Rust {}", self.bundle.edition))
    }
}

/// A bundle that has been given to the compiler, which may have refused it.
pub struct Attempt<'a> {
    /// The program goes by this name in the cache.
    name: String,
    graph: &'a Graph,
    compiler: Compiler,
    cache: &'a BuildCache,
    bundle: Bundle,
    compiled: Compiled,
    /// The errors that the judge would give, and this compiler has not.
    errors_on_judge: Vec<String>,
}

impl<'a> Attempt<'a> {
    pub fn new(
        mut name: String,
        graph: &'a Graph,
        unused: Unused,
        compiler: Compiler,
        cache: &'a BuildCache,
    ) -> Result<Self> {
        if unused == Unused::Keep {
            name += ".whole";
        }
        let mut bundle = Bundle::of(graph, unused)?;
        let (compiled, errors_on_judge) = compile(&name, &mut bundle, &compiler, cache)?;
        Ok(Self {
            name,
            graph,
            compiler,
            cache,
            bundle,
            compiled,
            errors_on_judge,
        })
    }

    /// Falls back on whole libraries if the bundle does not compile without their unused code.
    pub fn finish(mut self) -> Result<Submission> {
        if let Err(errors) = &self.compiled {
            self.graph.rule_out_foreign_crates(errors)?;
            // Code that the pruned bundle leaves out may be impossible to bundle.
            let whole = Bundle::of(self.graph, Unused::Keep).ok();
            if let Some(mut whole) = whole.filter(|whole| whole.text != self.bundle.text) {
                let first = errors.first().and_then(|error| error.lines().next());
                whole.warnings.push(format!(
                    "the bundle does not compile without its unused code, so this is the whole one; \
                     for a short one, import by its path what this error misses: {}",
                    self.bundle.places.locate(first.unwrap_or_default())
                ));
                let name = format!("{}.whole", self.name);
                let (compiled, errors_on_judge) =
                    compile(&name, &mut whole, &self.compiler, self.cache)?;
                let errors = compiled.as_ref().err().map_or(&[][..], Vec::as_slice);
                if self.graph.rule_out_foreign_crates(errors).is_ok() {
                    (self.bundle, self.compiled, self.errors_on_judge) =
                        (whole, compiled, errors_on_judge);
                }
            }
        }
        let program = match &self.compiled {
            Ok(program) if self.errors_on_judge.is_empty() => program.clone(),
            Ok(_) => return Err(self.refusal(&self.errors_on_judge)?),
            Err(errors) => return Err(self.refusal(errors)?),
        };
        let judge = Judge::of(self.graph.crates[SOLUTION].package.name());
        let too_long = size_warning(&self.bundle.text, judge);
        self.bundle.warnings.extend(too_long);
        Ok(Submission {
            bundle: self.bundle,
            program,
            compiler: self.compiler,
        })
    }

    /// Gives the errors at their real places, with advice if an edition or a version is the cause.
    fn refusal(&self, errors: &[String]) -> Result<Error> {
        let (bundle, solution) = (&self.bundle, &self.graph.crates[SOLUTION]);
        let errors = bundle.places.locate_all(errors);
        let mut notes = edition_advice(self.graph, &errors);
        let advice = version_advice(&solution.package, &self.compiler.fit);
        if let Some(advice) =
            advice.filter(|_| errors_on_windows(bundle, &self.compiler).is_empty())
        {
            // The version is the cause only if the usual Rust takes the same file.
            let usual = Compiler {
                flags: self.compiler.flags.clone(),
                ..self.cache.compilers.usual()?
            };
            let compiled = self.cache.rust(&self.name, source_of(bundle, &usual))?;
            notes.extend(compiled.ok().map(|_| advice));
        }
        Ok(Error::of_compiler(shown(&solution.source), errors).with_notes(notes))
    }
}

/// Also gives an error for each use of what the judge lacks. If the compiler is newer than the
/// judge's, clippy looks for those during the build.
fn compile(
    name: &str,
    bundle: &mut Bundle,
    compiler: &Compiler,
    cache: &BuildCache,
) -> Result<(Compiled, Vec<String>)> {
    let mut errors = errors_on_windows(bundle, compiler);
    let source = source_of(bundle, compiler);
    let build = || cache.rust(name, source);
    let Fit::NewerThanJudge(minor) = compiler.fit else {
        return Ok((build()?, errors));
    };
    let (compiled, newer_apis) = thread::scope(|scope| {
        let lint = scope.spawn(|| cache.newer_apis(name, source, minor));
        (build(), lint.join().expect("no build panics"))
    });
    if newer_apis.is_none() {
        bundle.warnings.push(format!(
            "clippy could not run, so nothing looked for std that the judge's Rust 1.{minor} lacks; \
             type: rustup toolchain install 1.{minor}"
        ));
    }
    let lacks = |what: &str, since| {
        format!("error: {what} needs Rust 1.{since}, and the judge has 1.{minor}")
    };
    for syntax in bundle
        .novelties
        .syntax
        .iter()
        .filter(|syntax| syntax.since > minor)
    {
        errors.push(
            syntax
                .token
                .describe(lacks(syntax.description, syntax.since)),
        );
    }
    for NewerApi { path, place, since } in newer_apis.unwrap_or_default() {
        errors.push(format!(
            "{place}: {}; if you mean a trait's method of yours, call it by its path, or type: rustup toolchain install 1.{minor}",
            lacks(&format!("`{path}`"), since)
        ));
    }
    Ok((compiled?, errors))
}

fn errors_on_windows(bundle: &Bundle, compiler: &Compiler) -> Vec<String> {
    let Some(judge) = compiler.windows_judge else {
        return Vec::new();
    };
    let error = |(token, module): &(Token, String)| {
        token.describe(format!(
            "error: {judge} compiles on Windows, which has no `std::os::{module}`; use `std::io` or `std::fs`"
        ))
    };
    bundle.novelties.unix_paths.iter().map(error).collect()
}

fn source_of<'a>(bundle: &'a Bundle, compiler: &'a Compiler) -> Source<'a> {
    Source {
        text: &bundle.text,
        edition: &bundle.edition,
        compiler,
    }
}

fn size_warning(text: &str, judge: Option<Judge>) -> Option<String> {
    let (judge, limit) = (judge?.name, judge?.max_source_bytes?);
    (text.len() > limit).then(|| format!(
        "the bundle is over {} bytes, which is more than {judge} is reported to take; `scripts/bundle.sh --sizes` shows why",
        with_commas(limit as u64)
    ))
}

/// Gives advice for each library of another edition in which there is an error.
fn edition_advice(graph: &Graph, errors: &[String]) -> Vec<String> {
    let solution = &graph.crates[SOLUTION];
    let (edition, package) = (&solution.edition, &solution.package);
    let is_suspect = |library: &&Crate| {
        let folder = shown(folder_of(&library.source));
        library.edition != *edition && errors.iter().any(|error| error.starts_with(&folder))
    };
    let advice = |library: &Crate| {
        let (name, theirs) = (&library.name, &library.edition);
        format!(
            "{name} is edition {theirs}, and the bundle is all {edition}: set edition = \"{edition}\" at {}, \
             or, if the judge has {theirs}, set that at {}",
            library.package.place_of("edition"),
            package.place_of("edition")
        )
    };
    graph.crates.iter().filter(is_suspect).map(advice).collect()
}

/// Names the line where the problem asks for a Rust that may be older than the usual one.
fn version_advice(package: &Package, fit: &Fit) -> Option<String> {
    match fit {
        Fit::Toolchain(name) => Some(format!("{} sets the toolchain {name}", package.place_of("toolchain"))),
        Fit::SameAsJudge(minor) | Fit::NewerThanJudge(minor) => Some(format!(
            "{} says that the judge has Rust 1.{minor}; if it has a newer one by now, edit that line",
            package.place_of("rust-version")
        )),
        Fit::Given | Fit::OlderThanJudge(_) | Fit::JudgeUnknown => None,
    }
}
