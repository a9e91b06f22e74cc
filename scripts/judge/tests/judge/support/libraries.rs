//! Workspaces with libraries, for the bundler.

use crate::support::ran::{run, Ran};
use crate::support::sandbox::{package, Sandbox};

/// `app`, which depends on the library `tools`. A library `deep` is there for `tools` to depend on.
pub fn app_with_libraries(files: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    sandbox.write(
        "Cargo.toml",
        "[workspace]\nresolver = '2'\nmembers = ['app']\n",
    );
    sandbox.write(
        "app/Cargo.toml",
        package("app") + "[dependencies]\ntools = { path = '../tools' }\n",
    );
    sandbox.write("tools/Cargo.toml", package("tools"));
    sandbox.write("deep/Cargo.toml", package("deep"));
    sandbox.write("tools/src/lib.rs", "pub fn seven() -> u32 { 7 }\n");
    let files = files
        .replace("=== main\n", "=== app/src/main.rs\n")
        .replace("=== lib\n", "=== tools/src/lib.rs\n");
    let headed = |files: String, name| {
        files.replace(
            &format!("=== {name}.toml\n"),
            &format!("=== {name}/Cargo.toml\n{}", package(name)),
        )
    };
    sandbox.unpack(&["app", "tools", "deep"].into_iter().fold(files, headed));
    sandbox
}

/// Requires the bundle of `app` to print what cargo's build prints, and returns the bundling.
#[track_caller]
pub fn bundle_like_cargo(sandbox: &Sandbox) -> Ran {
    let expected = sandbox
        .cargo("run --quiet --offline --package app --bin app")
        .exits(0)
        .stdout;
    assert!(!expected.is_empty());
    let bundled = sandbox
        .judge("bundle app")
        .exits(0)
        .never_says("without its unused code")
        .never_says("작업 공간");
    let edition = ["2015", "2018", "2024"]
        .into_iter()
        .find(|year| sandbox.read("app/Cargo.toml").contains(year));
    let judge = Sandbox::empty();
    judge.write("Main.rs", &bundled.stdout);
    run(judge
        .command("rustc")
        .args(["--edition", edition.unwrap_or("2021"), "Main.rs"]))
    .exits(0);
    assert_eq!(
        run(&mut judge.command(judge.root.join("Main")))
            .exits(0)
            .stdout,
        expected,
        "\n{}",
        bundled.stdout
    );
    bundled
}
