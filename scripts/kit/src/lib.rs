//! What a problem's tests and explanations use, under the name `judge`.
//!
//! It is small, since every `tests/stress.rs` waits for it to compile. The hunt itself, with its
//! verdicts and its shrinking, runs in the tool.

#[doc(hidden)]
pub mod call;
#[doc(hidden)]
pub mod choice;
mod dice;
mod random;
mod replay;
mod shapes;
#[doc(hidden)]
pub mod stress;
pub mod table;
pub mod testing;
mod tool;

pub use random::Random;
