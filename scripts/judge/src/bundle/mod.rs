//! Takes a crate, and gives one file with the crate and the library code that it uses.
//!
//! The folders are the steps, and `steps.rs` runs them: `syntax`, `load`, `prune`, `link`.

pub mod link;
pub mod load;
pub mod places;
pub mod prune;
pub mod shortcuts;
pub mod steps;
pub mod syntax;
pub mod traps;
