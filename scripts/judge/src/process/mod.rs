//! Takes a program and its limits, and gives how it ended and what it used.

pub mod interrupt;
pub mod job;
pub mod launcher;
pub mod parallel;
pub mod sys;
