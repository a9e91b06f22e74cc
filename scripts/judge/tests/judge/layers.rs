//! The folders of `src/` are layers, and no import points upward or closes a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. `bundle` itself stands above its steps.
const LAYERS: [&str; 15] = [
    "base",
    "compare",
    "bundle::syntax",
    "bundle::load",
    "bundle::prune",
    "process",
    "problem",
    "compile",
    "bundle::link",
    "bundle",
    "submit",
    "judging",
    "stress",
    "report",
    "cli",
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Adds the text of each module under `folder`, by its path such as `base::files`.
fn read_modules(folder: &Path, prefix: &str, modules: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let name = format!("{prefix}{}", path.file_stem().unwrap().to_str().unwrap());
        if path.is_dir() {
            read_modules(&path, &format!("{name}::"), modules);
        } else if !prefix.is_empty() {
            modules.insert(
                name.trim_end_matches("::mod").to_owned(),
                fs::read_to_string(path).unwrap(),
            );
        }
    }
}

/// The other modules that each one names in a path that starts with `crate` or `super`.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut modules = BTreeMap::new();
    read_modules(&source_folder(), "", &mut modules);
    let of_module = |(name, text): (&String, &String)| {
        let parent = name.rsplit_once("::").map_or("", |(parent, _)| parent);
        let (code, tests) = text
            .split_once("#[cfg(test)]\nmod tests {")
            .unwrap_or((text, ""));
        let text = code.replace("super::", &format!("crate::{parent}::")) + tests;
        let mut named = BTreeSet::new();
        for rest in text
            .replace("$crate", "")
            .split(" crate::")
            .chain(text.split("(crate::").skip(1))
            .skip(1)
        {
            let is_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
            let after = rest.trim_start_matches(is_path);
            let list = after
                .strip_prefix('{')
                .map_or("", |list| list.split(';').next().unwrap());
            for end in list.split(|c| !is_path(c)) {
                let path = format!("{}{end}::", &rest[..rest.len() - after.len()]);
                let holders = modules
                    .keys()
                    .filter(|module| path.starts_with(&format!("{module}::")));
                named.extend(
                    holders
                        .max_by_key(|module| module.len())
                        .filter(|&module| module != name)
                        .cloned(),
                );
            }
        }
        (name.clone(), named)
    };
    modules.iter().map(of_module).collect()
}

fn layer_of(module: &str) -> usize {
    let layer = LAYERS
        .iter()
        .position(|layer| format!("{module}::").starts_with(&format!("{layer}::")));
    layer.unwrap_or_else(|| panic!("{module} is in no layer"))
}

#[test]
fn no_import_points_upward() {
    let imports = imports();
    assert!(
        imports["cli::check"].contains("judging::check")
            && imports["process::job"].contains("process::child")
    );
    for (module, named) in &imports {
        for other in named {
            assert!(
                layer_of(other) <= layer_of(module),
                "{module} imports {other}"
            );
        }
    }
}

#[test]
fn no_files_need_one_another() {
    let mut left = imports();
    while let Some(free) = left
        .keys()
        .find(|&module| left[module].iter().all(|other| !left.contains_key(other)))
        .cloned()
    {
        left.remove(&free);
    }
    assert!(left.is_empty(), "a cycle is among {:?}", left.keys());
}

#[test]
fn only_the_roots_stand_loose() {
    let entries = fs::read_dir(source_folder())
        .unwrap()
        .map(|entry| entry.unwrap());
    let loose: BTreeSet<_> = entries
        .filter(|entry| entry.path().is_file())
        .map(|entry| entry.file_name())
        .collect();
    assert_eq!(Vec::from_iter(loose), ["bulk.rs", "lib.rs", "main.rs"]);
}
