//! What a problem's tests and explanations use, under the name `judge`.
//!
//! It is small, since every `tests/stress.rs` waits for it to compile. The hunt itself, with its
//! verdicts and its shrinking, runs in the tool, which this crate only answers.

mod choices;
mod dice;
mod random;
#[doc(hidden)]
pub mod serve;
#[doc(hidden)]
pub mod stress;
pub mod table;
pub mod testing;
#[doc(hidden)]
pub mod wire;

pub use random::Random;
