//! The tool behind `scripts/`: it bundles solutions, judges them, and hunts for counterexamples.
//!
//! It is a library only for its own tests and benchmarks. A problem's tests use `scripts/kit`.

#[cfg(bulk_apart)]
use bulk::{base, compare};

#[cfg(not(bulk_apart))]
mod base;
mod bundle;
mod cli;
#[cfg(not(bulk_apart))]
mod compare;
mod compile;
mod judging;
mod problem;
mod process;
mod report;
mod stress;
mod submit;

pub use base::files::Scratch;
pub use base::terminal::{say, say_coloured, Colour};
pub use bundle::graph::Graph;
pub use bundle::steps::{Bundle, Unused};
pub use compile::rustc::Rustc;
pub use problem::{lookup::Problem, workspace::Workspace};
pub use process::job::{Job, Program};
pub use process::launcher::{serve_if_asked, Worker};
pub use process::limits::{Limits, MB};

pub fn main() -> std::process::ExitCode {
    serve_if_asked();
    // Without this, rustup would download a toolchain that `rust-toolchain.toml` names.
    std::env::set_var("RUSTUP_AUTO_INSTALL", "0");
    process::interrupt::handle_signals().expect("cannot start a thread");
    let status = cli::dispatch::dispatch(std::env::args_os().skip(1).collect());
    let status = status.unwrap_or_else(|error| {
        base::terminal::note_error("", &error);
        error.status
    });
    (status as u8).into()
}
