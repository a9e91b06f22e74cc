//! The modules that go through bytes in bulk. `judge.sh` optimises only these, as a crate of their own.
//!
//! Under cargo this file is not used, and they are plain modules of `lib.rs`.

pub mod base;
pub mod compare;
pub mod bundle {
    pub mod load;
    pub mod prune;
    pub mod syntax;
}
