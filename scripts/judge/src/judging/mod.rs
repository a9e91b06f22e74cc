//! Takes problems and their cases, and gives verdicts with the evidence for them.

pub mod compare;
pub mod trial;
pub mod verdict;
