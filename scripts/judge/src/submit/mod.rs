//! Takes problems, and gives the two builds of each. It keeps `target/submit` current.

pub mod both_builds;
pub mod checked_build;
pub mod folder;
pub mod freshness;
pub mod submission;
