//! Workspaces whose `boj-1` is built already, so that a test compiles nothing.
//!
//! Its solution is `programs/actor.rs`, and its stress test is `programs/hunts.rs`. They lie outside
//! the workspace, and so a copy of their builds is up to date wherever it is.

use super::ran::Ran;
use super::sandbox::{package, repository, Sandbox};
use super::shared_build::SharedBuild;

impl Sandbox {
    /// The role is a list of the actor's steps.
    pub fn acting(role: &str, settings: &str) -> Self {
        Self::with_actor(role, settings).with_builds()
    }

    /// It sums a list after its count, and first commits this fault.
    pub fn summing(fault: &str, settings: &str) -> Self {
        Self::acting(&format!("read skip-count {fault} sum"), settings)
    }

    fn with_actor(role: &str, settings: &str) -> Self {
        let mut sandbox = Self::workspace();
        sandbox.role = role.to_owned();
        sandbox.set(settings);
        sandbox
    }

    /// Replaces the settings of the actor's problem.
    pub fn set(&self, settings: &str) {
        let programs = repository().join("scripts/judge/tests/judge/programs");
        let targets = format!(
            "[[bin]]\nname = 'boj-1'\npath = {:?}\n[[test]]\nname = 'stress'\npath = {:?}\n{}",
            programs.join("actor.rs"),
            programs.join("hunts.rs"),
            kit_dependency()
        );
        let manifest = format!(
            "{}\n[package.metadata.judge]\n{settings}\n{targets}",
            package("boj-1")
        );
        self.write("boj-1/Cargo.toml", manifest);
    }

    /// Copies in the builds of the actor, the kit and `shared-io`.
    pub fn with_builds(self) -> Self {
        static BUILD: SharedBuild = SharedBuild::new("judge");
        BUILD.copy_into(&self, || {
            let mut first = Self::unbuilt_like_repository(&[]);
            first.role = "read skip-count sum".to_owned();
            first.set("");
            first.judge("stress 1 --seed 1 --runs 2").exits(0);
            // Codeforces' `cfg` has a build of its own.
            first.judge("new 2 cf-2a").exits(0);
            first.judge("check 2 2a").says("no cases").never_says("CE");
            first
        });
        self
    }

    /// Hunts in `boj-1` on these inputs. That is much quicker than a test's hunt, which shrinks.
    pub fn hunt_on(&self, inputs: &[&str], more_arguments: &str) -> Ran {
        self.write("inputs", inputs.join("\n") + "\n");
        self.script("generator", r#"sed -n "$1p" "${0%/*}/inputs""#);
        let runs = inputs.len();
        self.judge(
            format!("stress 1 --generator generator --seed 1 --runs {runs} {more_arguments}")
                .trim_end(),
        )
    }

    /// Hunts in `boj-1` with this test.
    pub fn hunt(&self, test: &str) -> Ran {
        self.judge(&format!("stress 1 --seed 1 --runs 40 --test {test}"))
    }
}

pub fn kit_dependency() -> String {
    let kit = repository().join("scripts/kit");
    format!("[dev-dependencies]\njudge = {{ package = 'judge-kit', path = {kit:?} }}\n")
}
