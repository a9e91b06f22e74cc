//! Workspaces with libraries, for the bundler.

use crate::support::ran::{run, Ran};
use crate::support::sandbox::{package, repository, Sandbox};
use crate::support::shared_build::SharedBuild;
use judge::{Bundle, Graph, Problem, Unused, Workspace};
use std::path::PathBuf;

/// With this set, cargo's build stands in for each bundle. So `.ci/run` vouches for the expected outputs.
const BY_CARGO: &str = "FIXTURES_BY_CARGO";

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

/// The bundle of the crate in this folder. It is made in this process, and nothing compiles it.
pub fn bundle_of(sandbox: &Sandbox, folder: &str, unused: Unused) -> Bundle {
    let problem = Problem::find(
        &Workspace::around(&sandbox.root),
        &sandbox.root.join(folder),
    );
    let bundle = problem.and_then(|problem| Bundle::of(&Graph::of(&problem)?, unused));
    bundle.unwrap_or_else(|error| panic!("{error}"))
}

/// Compiles the bundle of `app`, where no other file is.
#[track_caller]
pub fn program_of(sandbox: &Sandbox, bundle: &Bundle) -> PathBuf {
    if std::env::var_os(BY_CARGO).is_some() {
        return built_by_cargo(sandbox);
    }
    sandbox.write("judge/Main.rs", &bundle.text);
    let mut rustc = sandbox.command("rustc");
    rustc.args(["--edition", &bundle.edition, "-Cstrip=debuginfo", "Main.rs"]);
    let compiled = run(rustc.current_dir(sandbox.root.join("judge")));
    assert_eq!(compiled.code, Some(0), "{}{}", compiled.stderr, bundle.text);
    sandbox.root.join("judge/Main")
}

#[track_caller]
fn built_by_cargo(sandbox: &Sandbox) -> PathBuf {
    static SHARED_IO: SharedBuild = SharedBuild::new("debug");
    SHARED_IO.copy_into(sandbox, || {
        let path = repository().join("shared-io");
        let first = app_with_libraries(&format!(
            "=== main\n=== app.toml\n[dependencies]\nshared-io.path = {path:?}"
        ));
        first.cargo("build --offline -p shared-io").exits(0);
        first
    });
    let build = "build --quiet --offline --manifest-path app/Cargo.toml --bin app";
    sandbox.cargo(build).exits(0);
    sandbox.root.join("target/debug/app")
}

/// Requires the bundle of `app` to print this. Gives its text as stdout, as `bundle.sh` would.
#[track_caller]
pub fn bundle_prints(sandbox: &Sandbox, expected: &str) -> Ran {
    let bundle = bundle_of(sandbox, "app", Unused::Drop);
    let printed = run(&mut sandbox.command(program_of(sandbox, &bundle))).exits(0);
    assert_eq!(printed.stdout, expected, "\n{}", bundle.text);
    let bundled = Ran {
        code: Some(0),
        stdout: bundle.text,
        stderr: String::new(),
    };
    bundled.never_says("작업 공간")
}

/// The same for a workspace that has its output in the file `expected`.
#[track_caller]
pub fn bundle_prints_expected(sandbox: &Sandbox) -> Ran {
    bundle_prints(sandbox, &sandbox.read("expected"))
}
