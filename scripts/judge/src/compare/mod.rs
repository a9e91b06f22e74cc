//! Takes an output and an answer, and says whether and where they differ.

pub mod difference;
pub mod leniency;
pub mod streams;
