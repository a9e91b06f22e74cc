//! Takes the crates' trees, and removes the library code that the solution cannot reach.
//!
//! `index` lists the items, `resolve` finds what a path names, `reach` follows the paths in kept
//! code, and `cut` removes the rest. `globs` follows glob imports, and `traits` finds the traits in
//! scope. `outline` tells what a macro call makes, and `impls` when an impl can matter. `arms`
//! removes the rules of a macro that no call can match.

pub mod arms;
pub mod cut;
pub mod globs;
pub mod impls;
pub mod index;
pub mod outline;
pub mod reach;
pub mod resolve;
pub mod rules;
pub mod traits;
