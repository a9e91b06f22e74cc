//! Takes a generator and a reference, and gives the smallest counterexample.

pub mod choices;
pub mod examiner;
pub mod finding;
pub mod guard;
pub mod hunt;
pub mod in_test;
pub mod outside;
pub mod random;
pub mod reference;
pub mod request;
pub mod session;
pub mod shrink;
