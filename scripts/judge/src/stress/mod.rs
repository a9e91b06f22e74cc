//! Takes a source of inputs and a reference, and gives the smallest counterexample.

pub mod finding;
pub mod hunt;
pub mod plan;
pub mod producer;
pub mod reference;
pub mod refine;
pub mod shrink;
pub mod suite;
