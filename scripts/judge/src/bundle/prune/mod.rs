//! Takes the crates' trees, and removes the library code that the solution cannot reach.

pub mod cut;
pub mod reach;
pub mod rules;
pub mod survey;
