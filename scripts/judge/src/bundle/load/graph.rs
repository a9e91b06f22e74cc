//! Which crates go into a bundle, and with which features.
//!
//! This follows cargo's resolver 2 over `cargo metadata --no-deps`. Asking `cargo tree` instead
//! would resolve the whole workspace, and write its lock file, for every problem.

use crate::base::error::{Error, Result};
use crate::base::json::Json;
use crate::base::text::shown;
use crate::bundle::syntax::predicate::Predicate;
use crate::bundle::syntax::tree::snippet;
use crate::compile::rustc::Rustc;
use crate::problem::lookup::Problem;
use crate::problem::workspace::{Package, Target, Workspace};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Crate {
    pub package: Arc<Package>,
    pub name: String,
    pub source: PathBuf,
    pub edition: String,
    pub features: BTreeSet<String>,
    /// The index of each library, by the name that this crate calls it.
    pub dependencies: BTreeMap<String, usize>,
}

impl Crate {
    pub fn qualified_features(&self) -> impl Iterator<Item = String> + '_ {
        self.features
            .iter()
            .map(|feature| format!("{}/{feature}", self.name))
    }
}

/// The index of the solution among the crates.
pub const SOLUTION: usize = 0;

struct Node {
    package: Arc<Package>,
    /// Features, and what they list: `dep:name`, `name/feature` and `name?/feature`.
    requests: BTreeSet<String>,
    /// The new name of each dependency that is on, if it has one, and its node.
    edges: BTreeSet<(Option<String>, usize)>,
}

pub fn crates(problem: &Problem) -> Result<Vec<Crate>> {
    let mut resolver = Resolver {
        workspace: &problem.workspace,
        nodes: Vec::new(),
    };
    resolver.add(Arc::clone(&problem.package))?;
    resolver.nodes[SOLUTION]
        .requests
        .insert("default".to_owned());
    let mut settled = 0;
    while settled != resolver.size() {
        settled = resolver.size();
        for index in 0..resolver.nodes.len() {
            resolver.spread(index)?;
        }
    }
    let nodes = resolver.nodes;
    let mut crates = vec![as_crate(&nodes, SOLUTION, problem.package.binary()?)];
    for (index, node) in nodes.iter().enumerate().skip(1) {
        let missing = || {
            node.package
                .fault("[package]", "this dependency has no library")
        };
        crates.push(as_crate(
            &nodes,
            index,
            node.package.library().ok_or_else(missing)?,
        ));
    }
    if let Some(library) = problem.package.library() {
        let own = as_crate(&nodes, SOLUTION, library);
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
    }
}

struct Resolver<'a> {
    workspace: &'a Workspace,
    nodes: Vec<Node>,
}

impl Resolver<'_> {
    /// Grows with every step, so an unchanged size means that nothing is left to do.
    fn size(&self) -> usize {
        self.nodes
            .iter()
            .map(|node| 1 + node.requests.len() + node.edges.len())
            .sum()
    }

    fn add(&mut self, package: Arc<Package>) -> Result<usize> {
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
        self.nodes.push(Node {
            package,
            requests: BTreeSet::new(),
            edges: BTreeSet::new(),
        });
        Ok(self.nodes.len() - 1)
    }

    fn node_in(&mut self, folder: &Path) -> Result<usize> {
        if let Some(index) = self
            .nodes
            .iter()
            .position(|node| node.package.folder() == folder)
        {
            return Ok(index);
        }
        let package = match self.workspace.package_in(folder) {
            Some(member) => Some(member),
            None => self.workspace.of_dependency(folder)?.package_in(folder),
        };
        let package =
            package.ok_or_else(|| Error::setup(format!("no crate in {}", shown(folder))))?;
        let known = self
            .nodes
            .iter()
            .position(|node| node.package.manifest() == package.manifest());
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
            if !wanted || dependency["kind"] != Json::Null || !is_for_this_machine(dependency)? {
                continue;
            }
            let Some(folder) = dependency["path"].text() else {
                let reason = format!(
                    "cannot bundle {key}: it comes from a registry or git, and only path dependencies are inlined"
                );
                return Err(package.fault(key, reason));
            };
            let library = self.node_in(Path::new(folder))?;
            let defaults = dependency["uses_default_features"]
                .is_true()
                .then_some("default");
            let features = dependency["features"].texts().chain(defaults);
            let features = features.chain(asked_with("/")).chain(asked_with("?/"));
            self.nodes[library]
                .requests
                .extend(features.map(str::to_owned));
            self.nodes[index]
                .requests
                .extend(implied.then(|| key.to_owned()));
            self.nodes[index]
                .edges
                .insert((rename.map(str::to_owned), library));
        }
        Ok(())
    }
}

/// Decides `[target.'cfg(...)'.dependencies]` and `[target.TRIPLE.dependencies]`.
fn is_for_this_machine(dependency: &Json) -> Result<bool> {
    let Some(target) = dependency["target"].text() else {
        return Ok(true);
    };
    let Some(predicate) = target
        .strip_prefix("cfg(")
        .and_then(|rest| rest.strip_suffix(')'))
    else {
        let host = format!("host: {target}");
        return Ok(Rustc::default()
            .ask("-vV", Path::new("."))?
            .lines()
            .any(|line| line == host));
    };
    let options = Rustc::default().ask("--print=cfg", Path::new("."))?;
    let is_set = |name: &str, value: Option<&str>| {
        let option = value.map_or(name.to_owned(), |value| format!("{name}=\"{value}\""));
        Some(options.lines().any(|line| line == option))
    };
    Ok(Predicate::evaluate(&snippet(predicate)?, &is_set) == Predicate::Known(true))
}
