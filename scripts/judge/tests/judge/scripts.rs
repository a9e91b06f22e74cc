//! The shell scripts, in a copy of the repository.

use crate::ran::run;
use crate::sandbox::{package, Sandbox};
use std::path::Path;

#[test]
fn they_work_from_any_folder_and_take_paths_from_there() {
    let (copy, elsewhere) = (Sandbox::empty(), Sandbox::empty());
    for part in [
        "Cargo.toml",
        "scripts",
        "shared-io",
        "boj-2579",
        "testdata/boj-2579",
    ] {
        copy.copy_in(Path::new(part));
    }
    let script = |name, arguments: &[&str]| {
        run(elsewhere
            .command(copy.root.join(format!("scripts/{name}.sh")))
            .args(arguments))
    };
    script("check", &[]).exits(0).says(" passed, 0 failed");
    script("check", &["404"]).refuses("unknown problem");
    script("bundle", &["2579", "-o", "my file.rs"]).exits(0);
    assert_eq!(
        elsewhere.read("my file.rs"),
        copy.read("target/submit/boj-2579.rs")
    );
    script("new", &["1000"]).exits(0);
    elsewhere.unpack("=== in\n1 5\n=== out\n6\n");
    script("add-case", &["1000", "--input", "in", "--output", "out"]).exits(0);
    script("check", &["1000"]).exits(1).gives("sample-1", "WA");
    for name in ["check", "bundle", "new", "add-case", "stress", "bench"] {
        script(name, &["--help"])
            .exits(0)
            .says(&format!("Usage: scripts/{name}.sh"));
    }

    // A dependency that cargo cannot resolve is the tool's to explain.
    copy.edit(
        "boj-1000/Cargo.toml",
        "[dependencies]",
        "[dependencies]\nrand = { git = 'file:///missing' }",
    );
    script("bundle", &["1000"]).refuses("cannot bundle rand");
    copy.write("boj-1000/Cargo.toml", package("boj-1000"));
    copy.write(
        "scripts/judge/src/main.rs",
        "fn main() { println!(\"rebuilt\") }",
    );
    script("check", &[]).exits(0).says("rebuilt");
}
