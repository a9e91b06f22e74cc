//! Takes the crates' trees, and gives one file in which every path and macro means what it did.

pub mod assemble;
pub mod export;
pub mod layout;
pub mod linker;
pub mod macros;
pub mod settings;
