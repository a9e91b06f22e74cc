//! A crate that goes into a bundle.

use crate::base::package::Package;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone)]
pub struct Crate {
    pub package: Arc<Package>,
    pub name: String,
    pub source: PathBuf,
    pub edition: String,
    pub features: BTreeSet<String>,
    /// The index of each library, by the name that this crate calls it.
    pub dependencies: BTreeMap<String, usize>,
    /// A name at its root that the bundler's own text uses.
    pub entry_point: Option<&'static str>,
}

pub const SOLUTION: usize = 0;
