//! Which crates go into a bundle, and with which features.
//!
//! This follows cargo's resolvers over `cargo metadata --no-deps`. Asking `cargo tree` instead
//! would resolve the whole workspace, and write its lock file, for every problem.

use super::load::part::{Crate, SOLUTION};
use super::syntax::predicate::Predicate;
use super::syntax::tree::snippet;
use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::package::{Package, Target};
use crate::base::text::shown;
use crate::compile::{compiler::Compilers, rustc::Rustc};
use crate::problem::lookup::Problem;
use crate::problem::workspace::Workspace;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

struct Node {
    package: Arc<Package>,
    /// Features, and what they list: `dep:name`, `name/feature` and `name?/feature`.
    requests: BTreeSet<String>,
    /// Each dependency that is on has its new name here, if it has one, and its node.
    edges: BTreeSet<(Option<String>, usize)>,
    /// The names of the dependencies that are on, and come from a registry or from git.
    foreign: BTreeSet<String>,
}

pub struct Graph {
    /// The solution, and then its libraries.
    pub crates: Vec<Crate>,
    pub root_manifest: PathBuf,
    /// Each dependency that has no path, with the package that lists it. Unused code may name it.
    foreign: Vec<(String, Arc<Package>)>,
}

impl Graph {
    pub fn of(problem: &Problem) -> Result<Self> {
        let workspace = &*problem.workspace;
        let resolver = |follows_all, shared| Resolver {
            workspace,
            nodes: Vec::new(),
            follows_all,
            shared,
        };
        // Resolver 1 also counts the features that tests and other targets ask for.
        let mut shared = Vec::new();
        if workspace.has_first_resolver() {
            shared = resolver(true, shared).resolve(problem)?;
        }
        let nodes = resolver(false, shared).resolve(problem)?;
        let mut foreign = Vec::new();
        for node in &nodes {
            let with_package = |key: &String| (key.clone(), Arc::clone(&node.package));
            foreign.extend(node.foreign.iter().map(with_package));
        }
        Ok(Self {
            foreign,
            crates: crates(problem, &nodes)?,
            root_manifest: workspace.root.join("Cargo.toml"),
        })
    }

    /// Fails if one of the compiler's errors is that the bundle lacks a crate which has no path.
    pub fn rule_out_foreign_crates(&self, errors: &[String]) -> Result<()> {
        let is_missed = |(key, _): &&(String, _)| {
            let name = format!("`{}`", key.replace('-', "_"));
            errors.iter().any(|error| error.contains(&name))
        };
        let Some((key, package)) = self.foreign.iter().find(is_missed) else {
            return Ok(());
        };
        let reason = format!(
            "cannot bundle {key}: it comes from a registry or git, and only path dependencies are inlined; \
             put its source in a folder, and depend on that: {key} = {{ path = \"../../{key}\" }}; \
             that cannot work with procedural macros, so for proconio see `input!` in shared-io/README.md"
        );
        Err(package.fault(key, reason))
    }

    /// Gives the graph of another program with the same libraries.
    pub fn with_main(mut self, source: &Path) -> Self {
        self.crates[SOLUTION].source = source.to_owned();
        self
    }

    /// Gives the features that are on in the libraries, each with its library.
    pub fn features(&self) -> BTreeSet<(&str, &str)> {
        let mut all = BTreeSet::new();
        for Crate { name, features, .. } in &self.crates[1..] {
            all.extend(
                features
                    .iter()
                    .map(|feature| (name.as_str(), feature.as_str())),
            );
        }
        all
    }
}

fn crates(problem: &Problem, nodes: &[Node]) -> Result<Vec<Crate>> {
    let mut crates = vec![as_crate(nodes, SOLUTION, problem.binary()?)];
    for (index, Node { package, .. }) in nodes.iter().enumerate().skip(1) {
        let missing = || package.fault("[package]", "this dependency has no library");
        let library = package.library().ok_or_else(missing)?;
        crates.push(as_crate(nodes, index, library));
    }
    if let Some(library) = problem.package.library() {
        let own = as_crate(nodes, SOLUTION, library);
        let index = crates.len();
        crates[SOLUTION]
            .dependencies
            .insert(own.name.clone(), index);
        crates.push(own);
    }
    Ok(crates)
}

fn as_crate(nodes: &[Node], index: usize, target: Target) -> Crate {
    let node = &nodes[index];
    let declared = |feature: &&String| node.package.field("features")[feature] != Json::Null;
    let edges = node.edges.iter().filter_map(|(rename, index)| {
        let name = rename
            .as_deref()
            .or(Some(nodes[*index].package.library()?.name))?;
        Some((name.replace('-', "_"), *index))
    });
    Crate {
        package: Arc::clone(&node.package),
        name: target.name.replace('-', "_"),
        source: target.source.to_owned(),
        edition: target.edition.to_owned(),
        features: node.requests.iter().filter(declared).cloned().collect(),
        dependencies: edges.collect(),
        entry_point: None,
    }
}

struct Resolver<'a> {
    workspace: &'a Workspace,
    nodes: Vec<Node>,
    /// If this is set, the path dependencies that the solution is not built with are followed too.
    follows_all: bool,
    /// Packages with features that are on in any case.
    shared: Vec<Node>,
}

impl Resolver<'_> {
    fn resolve(mut self, problem: &Problem) -> Result<Vec<Node>> {
        self.add(Arc::clone(&problem.package))?;
        self.nodes[SOLUTION].requests.insert("default".to_owned());
        let mut settled = 0;
        while settled != self.size() {
            settled = self.size();
            for index in 0..self.nodes.len() {
                self.spread(index)?;
            }
        }
        Ok(self.nodes)
    }

    /// Counts the nodes, features and edges. If a round adds none, the resolver is done.
    fn size(&self) -> usize {
        self.nodes
            .iter()
            .map(|node| 1 + node.requests.len() + node.edges.len())
            .sum()
    }

    fn add(&mut self, package: Arc<Package>) -> Result<usize> {
        if !self.follows_all {
            refuse_what_needs_cargo(&package)?;
        }
        let is_same = |node: &&Node| node.package.manifest() == package.manifest();
        let known = self.shared.iter().find(is_same);
        let requests = known.map(|node| node.requests.clone()).unwrap_or_default();
        self.nodes.push(Node {
            package,
            requests,
            edges: BTreeSet::new(),
            foreign: BTreeSet::new(),
        });
        Ok(self.nodes.len() - 1)
    }

    fn node_in(&mut self, folder: &Path) -> Result<usize> {
        let is_there = |node: &Node| node.package.folder() == folder;
        if let Some(index) = self.nodes.iter().position(is_there) {
            return Ok(index);
        }
        let package = match self.workspace.package_in(folder) {
            Some(member) => Some(member),
            None => self.workspace.of_dependency(folder)?.package_in(folder),
        };
        let package =
            package.ok_or_else(|| Error::setup(format!("no crate in {}", shown(folder))))?;
        let is_same = |node: &Node| node.package.manifest() == package.manifest();
        let known = self.nodes.iter().position(is_same);
        known.map_or_else(|| self.add(package), Ok)
    }

    /// Turns on what this node's features and dependencies ask for.
    fn spread(&mut self, index: usize) -> Result<()> {
        let package = Arc::clone(&self.nodes[index].package);
        let requests = self.nodes[index].requests.clone();
        let listed = requests
            .iter()
            .flat_map(|feature| package.field("features")[feature].texts());
        self.nodes[index].requests.extend(listed.map(str::to_owned));
        for dependency in package.field("dependencies").list() {
            let rename = dependency["rename"].text();
            let key = rename.or(dependency["name"].text()).unwrap_or_default();
            let asked_with = |separator| {
                let prefix = format!("{key}{separator}");
                requests
                    .iter()
                    .filter_map(move |request| request.strip_prefix(&prefix))
            };
            let optional = dependency["optional"].is_true();
            let implied = optional && asked_with("/").next().is_some();
            let wanted = !optional || implied || requests.contains(&format!("dep:{key}"));
            let counts = wanted
                && match (self.follows_all, dependency["kind"].text()) {
                    (true, kind) => {
                        dependency["path"] != Json::Null
                            && (kind != Some("dev") || index == SOLUTION)
                    }
                    (false, kind) => {
                        kind.is_none() && is_for_this_machine(dependency, &self.workspace.root)?
                    }
                };
            if !counts {
                continue;
            }
            let Some(folder) = dependency["path"].text() else {
                self.nodes[index].foreign.insert(key.to_owned());
                continue;
            };
            let library = self.node_in(Path::new(folder))?;
            let has_defaults = dependency["uses_default_features"].is_true();
            let features = dependency["features"].texts();
            let features = features.chain(has_defaults.then_some("default"));
            let features = features.chain(asked_with("/")).chain(asked_with("?/"));
            self.nodes[library]
                .requests
                .extend(features.map(str::to_owned));
            let node = &mut self.nodes[index];
            node.requests.extend(implied.then(|| key.to_owned()));
            node.edges.insert((rename.map(str::to_owned), library));
        }
        Ok(())
    }
}

fn refuse_what_needs_cargo(package: &Package) -> Result<()> {
    if let Some(script) = package.targets(&["custom-build"]).next() {
        let script = shown(script.source);
        return Err(Error::setup(format!(
            "{script}:1: cannot bundle a build script, since the judge runs none"
        )));
    }
    if package.targets(&["proc-macro"]).next().is_some() {
        let reason = format!(
            "cannot bundle {}: a procedural macro needs a crate of its own",
            package.name()
        );
        return Err(package.fault("proc-macro", reason));
    }
    Ok(())
}

/// Decides `[target.'cfg(...)'.dependencies]` and `[target.TRIPLE.dependencies]`.
fn is_for_this_machine(dependency: &Json, root: &Path) -> Result<bool> {
    let Some(target) = dependency["target"].text() else {
        return Ok(true);
    };
    let Some(predicate) = target
        .strip_prefix("cfg(")
        .and_then(|rest| rest.strip_suffix(')'))
    else {
        return Ok(Compilers::new(Rustc::of(root), None).usual()?.host()? == target);
    };
    let options = Rustc::of(root).ask("--print=cfg")?;
    let is_set = |name: &str, value: Option<&str>| {
        let option = value.map_or(name.to_owned(), |value| format!("{name}=\"{value}\""));
        Some(options.lines().any(|line| line == option))
    };
    Ok(Predicate::evaluate(&snippet(predicate)?, &is_set) == Predicate::Known(true))
}
