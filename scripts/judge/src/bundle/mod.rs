//! Takes a crate, and gives one file with the crate and the library code that it uses.
//!
//! The folders are the steps, and `steps.rs` runs them: `syntax`, `load`, `prune`, `link`.

#[cfg(bulk_apart)]
pub use bulk::bundle::{load, prune, syntax};

pub mod graph;
pub mod link;
#[cfg(not(bulk_apart))]
pub mod load;
pub mod novelties;
pub mod places;
#[cfg(not(bulk_apart))]
pub mod prune;
pub mod shortcuts;
pub mod steps;
#[cfg(not(bulk_apart))]
pub mod syntax;
pub mod traps;
