//! Builds that are made once, and copied into each sandbox that needs them.

use super::ran::run;
use super::sandbox::Sandbox;
use std::path::Path;
use std::sync::Once;

/// A folder of `target/`. Its sources have to lie outside the sandboxes, so that a copy is up to date in each.
pub struct SharedBuild {
    folder: &'static str,
    built: Once,
}

impl SharedBuild {
    pub const fn new(folder: &'static str) -> Self {
        Self {
            folder,
            built: Once::new(),
        }
    }

    /// Only the first call runs `build`, which gives a sandbox that has the folder.
    pub fn copy_into(&self, sandbox: &Sandbox, build: fn() -> Sandbox) {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(self.folder);
        self.built.call_once(|| {
            let first = build();
            let _ = std::fs::remove_dir_all(&kept);
            let built = Path::new("target").join(self.folder);
            run(first.command("cp").arg("-Rp").arg(built).arg(&kept)).exits(0);
        });
        std::fs::create_dir_all(sandbox.root.join("target")).unwrap();
        run(sandbox.command("cp").arg("-Rp").arg(kept).arg("target")).exits(0);
    }
}
