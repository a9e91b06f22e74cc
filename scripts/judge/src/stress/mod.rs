//! Takes a generator and a reference, and gives the smallest counterexample.

pub mod guard;
pub mod hunt;
pub mod in_test;
pub mod random;
pub mod request;
pub mod shrink;
