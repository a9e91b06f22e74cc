//! Takes Rust source, and gives token trees, the items among them, and text again.

pub mod item;
pub mod lexer;
pub mod literal;
pub mod predicate;
pub mod print;
#[cfg(test)]
mod tests;
pub mod tree;
pub mod use_tree;
