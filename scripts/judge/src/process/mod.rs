//! Takes a program and its limits, and gives how it ended and what it used.

pub mod child;
pub mod dialogue;
pub mod interrupt;
pub mod job;
pub mod launcher;
pub mod leftovers;
pub mod limits;
pub mod parallel;
pub mod rest;
pub mod sys;
pub mod tool;
pub mod transcript;
