//! Takes verdicts and messages, and shows them.

pub mod check;
pub mod difference;
pub mod evidence;
pub mod finding;
pub mod hunt;
