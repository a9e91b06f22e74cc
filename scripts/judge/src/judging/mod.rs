//! Takes problems and their cases, and gives verdicts with the evidence for them.

pub mod cause;
pub mod check;
pub mod culprit;
pub mod grader;
pub mod helper;
pub mod named_files;
pub mod prefixes;
pub mod testlib;
pub mod trial;
pub mod try_out;
pub mod verdict;
