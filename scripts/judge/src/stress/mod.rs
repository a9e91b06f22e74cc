//! Takes a generator and a reference, and gives the smallest counterexample.

pub mod answers;
pub mod confirm;
#[cfg(test)]
mod fakes;
pub mod finding;
pub mod hunt;
pub mod plan;
pub mod processes;
pub mod producer;
pub mod reference;
pub mod refine;
pub mod runner;
pub mod schedule;
pub mod search;
pub mod shrink;
pub mod suite;
pub mod summary;
