//! Takes problems, and gives the two builds of each. It keeps `target/submit` current.

pub mod checked_build;
pub mod folder;
pub mod submission;
