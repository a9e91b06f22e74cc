//! All that other crates use: stress tests, and help for the tests, benchmarks and explanations
//! of solutions.

pub mod bench;
pub mod table;
pub mod testing;

pub use crate::base::files::Scratch;
pub use crate::stress::in_test::{hunt, some_reference};
pub use crate::stress::random::Random;
