//! Takes a crate, and gives its tree, with files inlined and features decided.

pub mod builtin;
pub mod configure;
pub mod loader;
pub mod notice;
pub mod part;
pub mod scope;
pub mod sources;
