//! All that other crates use: stress tests, and help for the tests and benchmarks of solutions.

pub mod bench;
pub mod testing;

pub use crate::base::files::Scratch;
pub use crate::stress::in_test::{hunt, some_reference};
pub use crate::stress::random::Random;
