//! Takes a source of inputs and a reference, and gives the smallest counterexample.

pub mod choices;
pub mod finding;
pub mod hunt;
pub mod producer;
pub mod reference;
pub mod shrink;
pub mod source;
pub mod suite;
