//! All that other crates use: stress tests, and help for the tests, benchmarks and explanations
//! of solutions.

pub mod bench;
mod stress_test;
pub mod table;
pub mod testing;

pub use crate::base::files::Scratch;
pub use crate::stress::random::Random;
pub use stress_test::{hunt, some_reference};
